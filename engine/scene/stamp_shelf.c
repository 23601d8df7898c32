#include "engine/scene/stamp_shelf.h"

#include <stdlib.h>
#include <string.h>

// Of the box round one: 8 MB. A larger one takes about as long to stamp as to read.
#define MOST_CELLS 0x1p22

const FormatModel *engine_shelf_find(const EngineStampShelf *shelf, const char *path) {
    for (int i = 0; shelf && i < ENGINE_SHELF_STAMPS; i++)
        if (shelf->at[i].path && strcmp(shelf->at[i].path, path) == 0) return shelf->at[i].model;
    return NULL;
}

static void replace(EngineStampShelf *shelf, int index, char *path, FormatModel *model) {
    free(shelf->at[index].path);
    format_model_destroy(shelf->at[index].model);
    shelf->at[index].path = path;
    shelf->at[index].model = model;
}

static bool is_small(const FormatModel *model) {
    return !model->lazy && core_box_volume(core_box_align(format_model_source(model).extent,
                                                          CORE_BLOCK_LEVEL)) <= MOST_CELLS;
}

void engine_shelf_put(EngineStampShelf *shelf, const char *path, FormatModel *model) {
    char *copy = shelf && model && is_small(model) ? strdup(path) : NULL;
    if (!copy) {
        format_model_destroy(model);
        return;
    }
    replace(shelf, shelf->next, copy, model);
    shelf->next = (shelf->next + 1) % ENGINE_SHELF_STAMPS;
}

void engine_shelf_clear(EngineStampShelf *shelf) {
    for (int i = 0; i < ENGINE_SHELF_STAMPS; i++) replace(shelf, i, NULL, NULL);
}
