// Objects that stand still among a tree's cells, and keep out daylight and lamplight as cells do.
// Only svo/light sees them.
#ifndef SVO_TREE_WALLS_H
#define SVO_TREE_WALLS_H
#include "core/cells/instance.h"

typedef struct {
    CoreInstance instance;
    CoreBox box;
    uint64_t hash;
} SvoWall;

// Starts as {0}, and its owner frees `at`.
typedef struct {
    SvoWall *at; // In the order of their hashes.
    int count;
    CoreBox bounds;
    uint64_t hash;
} SvoWalls;

// Holds all the cells that it may close. Empty if it has no sane place or size.
CoreBox svo_wall_box(const CoreInstance *instance);
// Changes when any of them does. 0 for none.
uint64_t svo_hash_walls(const CoreInstance *instances, int count);
// Notes where they differ from the earlier ones. False, with nothing done, when out of memory.
bool svo_replace_walls(SvoWalls *walls, const CoreInstance *instances, int count,
                       CoreChanges *changes);

// Is the cell's centre in the wall, or is this the cell to close so that no light passes a thin
// part of it between two centres?
bool svo_wall_closes(const SvoWall *wall, CoreCell cell);
#endif
