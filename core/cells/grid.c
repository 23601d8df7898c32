#include "core/cells/grid.h"

#include <stdlib.h>
#include <string.h>

bool core_grid_create(CoreGrid *grid, CoreBox box, CoreError *error) {
    double volume = core_box_volume(box);
    if (volume > CORE_GRID_MAX_CELLS)
        return core_fail(error, "its box holds %.0f cells, and the limit is %d", volume,
                         CORE_GRID_MAX_CELLS);
    *grid = (CoreGrid){.box = box, .cells = calloc((size_t)volume + 1, sizeof *grid->cells)};
    return grid->cells || core_fail_out_of_memory(error);
}

void core_grid_free(CoreGrid *grid) {
    free(grid->cells);
    *grid = (CoreGrid){0};
}

void core_grid_fill(CoreGrid *grid, CoreBox box, CoreMaterialId material) {
    box = core_box_intersect(box, grid->box);
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++)
                grid->cells[core_grid_index(grid, core_cell(x, y, z))] = material;
}

// A whole row has a constant size, and so takes no call.
static void copy_row(CoreMaterialId *to, const CoreMaterialId *from, int32_t count) {
    if (count == CORE_BLOCK_SIDE)
        memcpy(to, from, CORE_BLOCK_SIDE * sizeof *to);
    else
        memcpy(to, from, (size_t)count * sizeof *to);
}

bool core_grid_take_part(void *grid, const CoreBlockPart *part) {
    const CoreGrid *to = grid;
    const CoreBox box = part->box;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++) {
            const CoreCell row = core_cell(box.low.x, y, z);
            copy_row(&to->cells[core_grid_index(to, row)],
                     &part->block->cells[core_block_index_of(row)], box.high.x - box.low.x);
        }
    return true;
}

// Reading needs no scratch space, so the grid is its own reader.
static void *open_reader(const void *self) { return (void *)self; }
static void close_reader(void *reader) { (void)reader; }

static CoreMaterialId read_cell(void *reader, CoreCell cell) { return core_grid_get(reader, cell); }

static void copy_block(const CoreGrid *grid, CoreCell origin, CoreBlock *block) {
    const CoreBox cube = core_box_cube(origin, CORE_BLOCK_LEVEL),
                  box = core_box_intersect(grid->box, cube);
    if (!core_box_equal(box, cube)) *block = (CoreBlock){0};
    if (core_box_is_empty(box)) return;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++) {
            const CoreCell row = core_cell(box.low.x, y, z);
            copy_row(&block->cells[core_block_index_of(row)],
                     &grid->cells[core_grid_index(grid, row)], box.high.x - box.low.x);
        }
}

static void read_block(void *reader, CoreCell origin, int detail, CoreBlock *block) {
    if (detail == 0) {
        copy_block(reader, origin, block);
        return;
    }
    int32_t side = 1 << detail, half = side / 2;
    for (int y = 0; y < CORE_BLOCK_SIDE; y++)
        for (int z = 0; z < CORE_BLOCK_SIDE; z++)
            for (int x = 0; x < CORE_BLOCK_SIDE; x++) {
                CoreCell centre = core_cell(origin.x + x * side + half, origin.y + y * side + half,
                                            origin.z + z * side + half);
                block->cells[core_block_index(x, y, z)] = core_grid_get(reader, centre);
            }
}

static CoreBound bound(void *reader, CoreCell origin, int level, int coarsest) {
    const CoreGrid *grid = reader;
    CoreBox box = core_box_intersect(grid->box, core_box_cube(origin, level));
    return (CoreBound){.box = core_box_is_empty(box) ? box : core_box_align(box, coarsest)};
}

CoreSource core_grid_source(const CoreGrid *grid, const CorePalette *palette) {
    static const CoreSourceType type = {open_reader, close_reader, read_cell, read_block, bound};
    return (CoreSource){.type = &type, .self = grid, .palette = palette, .extent = grid->box};
}
