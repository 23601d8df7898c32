// A source as it is drawn and felt. Each fence, wall and pane has the id for the neighbours that it
// joins, and shapes are only in blocks of full detail: coarse cells are cubes, and no bound is
// filled with a shape. Every tree reads through one.
#ifndef CORE_CELLS_JOINS_H
#define CORE_CELLS_JOINS_H
#include "core/cells/source.h"

// `*loose` must outlive it, and not move. Its changes must reach a cell further: see below.
CoreSource core_joined_source(const CoreSource *loose);

// All that may look different once the cells of the box have changed.
static inline CoreBox core_box_with_joins(const CorePalette *palette, CoreBox box) {
    if (!palette->has_joins || core_box_is_empty(box)) return box;
    const CoreCell step = core_cell(1, 0, 1);
    return core_box_intersect(
        (CoreBox){core_cell_subtract(box.low, step), core_cell_add(box.high, step)},
        core_box_world());
}

extern const CoreCell core_turn_steps[CORE_TURNS]; // To the north, east, south and west.

// The id for a cell with these neighbours to its north, east, south and west.
CoreMaterialId core_material_joined(const CorePalette *palette, CoreMaterialId id,
                                    const CoreMaterialId neighbours[CORE_TURNS]);
#endif
