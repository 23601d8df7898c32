// Visits the cells of a box at full detail, passing over what the source can prove empty.
#ifndef CORE_CELLS_CELL_WALK_H
#define CORE_CELLS_CELL_WALK_H
#include "core/cells/source.h"

// Holds all of its cells. It is tighter than the extent of one that can be edited, which is all
// space.
CoreBox core_source_bounds(const CoreSource *source, void *reader);

// Part of one aligned cube.
typedef struct {
    CoreBox box;
    CoreCell origin;      // Of the cube.
    double start, length; // Its stretch of the walk, as fractions of the whole.
} CoreCubePart;

typedef struct {
    int level;        // Of the cubes: CORE_BLOCK_LEVEL or more.
    uint8_t order[8]; // Of each cube's children, whose bits are x, y and z from the lowest.
    bool (*wants)(void *context, CoreBox box);              // Optional. False passes over the box.
    bool (*visit)(void *context, const CoreCubePart *part); // False ends the walk.
    void *context;
} CoreCubeVisitor;

// Reads no cells, only bounds. False if the visitor ended the walk.
bool core_walk_cubes(const CoreSource *source, void *reader, CoreBox box,
                     const CoreCubeVisitor *visitor);

// Part of one block.
typedef struct {
    CoreBox box;
    CoreCell origin; // Of the block.
    const CoreBlock *block;
    double progress; // The fraction of the walk that lies behind it.
} CoreBlockPart;

static inline CoreMaterialId core_block_part_cell(const CoreBlockPart *part, int32_t x, int32_t y,
                                                  int32_t z) {
    CoreCell origin = part->origin;
    return part->block->cells[core_block_index(x - origin.x, y - origin.y, z - origin.z)];
}

typedef struct {
    bool (*wants)(void *context, CoreBox box);               // Optional. False passes over the box.
    bool (*visit)(void *context, const CoreBlockPart *part); // False ends the walk.
    void *context;
} CoreCellVisitor;

// Of two parts in one column, the upper comes first. False when out of memory.
bool core_walk_cells(CoreSource source, CoreBox box, CoreCellVisitor visitor);
#endif
