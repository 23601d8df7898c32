// A dense array of cells: small models, and the plainest possible world for tests.
#ifndef CORE_CELLS_GRID_H
#define CORE_CELLS_GRID_H
#include "core/cells/cell_walk.h"

enum { CORE_GRID_MAX_CELLS = 1 << 27 }; // 256 MB

typedef struct {
    CoreBox box;
    CoreMaterialId *cells;
} CoreGrid;

// All air. Fails past CORE_GRID_MAX_CELLS or when out of memory. The box may be empty.
bool core_grid_create(CoreGrid *grid, CoreBox box, CoreError *error);
void core_grid_free(CoreGrid *grid);

static inline size_t core_grid_index(const CoreGrid *grid, CoreCell cell) {
    CoreCell low = grid->box.low, high = grid->box.high;
    size_t row = (size_t)(cell.y - low.y) * (size_t)(high.z - low.z) + (size_t)(cell.z - low.z);
    return row * (size_t)(high.x - low.x) + (size_t)(cell.x - low.x);
}
// Air outside the box.
static inline CoreMaterialId core_grid_get(const CoreGrid *grid, CoreCell cell) {
    return core_box_contains(grid->box, cell) ? grid->cells[core_grid_index(grid, cell)] : CORE_AIR;
}
// Fills the part of `box` that lies in the grid.
void core_grid_fill(CoreGrid *grid, CoreBox box, CoreMaterialId material);
// A visitor for core_walk_cells within the grid's box, which copies each part into the grid.
bool core_grid_take_part(void *grid, const CoreBlockPart *part);

// A coarse cell takes the value at its centre. The grid and palette must outlive the source.
CoreSource core_grid_source(const CoreGrid *grid, const CorePalette *palette);
#endif
