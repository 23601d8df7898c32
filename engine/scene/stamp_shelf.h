// The small models that a script has lately stamped, so that a forest reads each of its trees once.
#ifndef ENGINE_SCENE_STAMP_SHELF_H
#define ENGINE_SCENE_STAMP_SHELF_H
#include "formats/common/model.h"

enum { ENGINE_SHELF_STAMPS = 16 };

// Starts as {0}. It goes by their paths alone, so clear it wherever a file may have changed.
typedef struct {
    struct {
        char *path;
        FormatModel *model;
    } at[ENGINE_SHELF_STAMPS];
    int next;
} EngineStampShelf;

const FormatModel *engine_shelf_find(const EngineStampShelf *shelf, const char *path); // Or NULL.
// Keeps the model or destroys it. Accepts NULL for either.
void engine_shelf_put(EngineStampShelf *shelf, const char *path, FormatModel *model);
void engine_shelf_clear(EngineStampShelf *shelf);
#endif
