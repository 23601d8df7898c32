#include "gdl/landscape/program.h"

#include "core/base/list.h"

#include <stdlib.h>

bool gdl_list_add(GdlList *list, void *item) {
    if (!CORE_RESERVE(list->items, list->capacity, list->count + 1)) return false;
    list->items[list->count++] = item;
    return true;
}

void *gdl_landscape_allocate(GdlLandscape *landscape, size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (memory && gdl_list_add(&landscape->memory, memory)) return memory;
    free(memory);
    return NULL;
}
