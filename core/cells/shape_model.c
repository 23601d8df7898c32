#include "core/cells/shape_model.h"

#include <stdlib.h>

static bool is_all(const CoreGrid *grid, CoreBox box, CoreMaterialId material) {
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++)
                if (core_grid_get(grid, core_cell(x, y, z)) != material) return false;
    return true;
}

// Along x, then z, then y, for as long as the material lasts.
static CoreBox grow_box(const CoreGrid *grid, CoreCell corner, CoreMaterialId material) {
    static const int axes[] = {0, 2, 1};
    CoreBox box = core_box_cube(corner, 0);
    for (int i = 0; i < 3; i++)
        for (;;) {
            CoreBox next = box;
            next.low.at[axes[i]] = next.high.at[axes[i]]++;
            if (!is_all(grid, next, material)) break;
            box.high = next.high;
        }
    return box;
}

static CorePiece place_box(CoreBox box, CoreBox whole, int side, CoreMaterialId material) {
    CorePiece piece = {.material = material};
    for (int axis = 0; axis < 3; axis++) {
        const int size = whole.high.at[axis] - whole.low.at[axis];
        const double start = (axis == 1 ? 0 : (side - size) / 2.0) - whole.low.at[axis];
        const double scale = (double)CORE_SHAPE_LATTICE / side;
        piece.low[axis] = (float)round((start + box.low.at[axis]) * scale) / CORE_SHAPE_LATTICE;
        piece.high[axis] = (float)round((start + box.high.at[axis]) * scale) / CORE_SHAPE_LATTICE;
    }
    return piece;
}

// Empties the grid. Counts the pieces that do not fit, too.
static int take_pieces(CoreGrid *left, int side, CoreMaterialId own, CorePiece *pieces) {
    const CoreBox whole = left->box;
    int count = 0;
    for (int32_t y = whole.low.y; y < whole.high.y; y++)
        for (int32_t z = whole.low.z; z < whole.high.z; z++)
            for (int32_t x = whole.low.x; x < whole.high.x; x++) {
                const CoreMaterialId material = core_grid_get(left, core_cell(x, y, z));
                if (material == CORE_AIR) continue;
                const CoreBox box = grow_box(left, core_cell(x, y, z), material);
                core_grid_fill(left, box, CORE_AIR);
                if (count < CORE_MAX_PIECES)
                    pieces[count] = place_box(box, whole, side, material == own ? 0 : material);
                count++;
            }
    return count;
}

CoreGeometry *core_geometry_from_model(const CoreGrid *model, CoreMaterialId own,
                                       CoreError *error) {
    const CoreCell size = core_cell_subtract(model->box.high, model->box.low);
    const int side = core_max(size.x, core_max(size.y, size.z));
    if (side > CORE_MAX_SHAPE_SIDE) {
        core_fail(error, "a shape's model is at most %d cells each way, and this is %dx%dx%d",
                  CORE_MAX_SHAPE_SIDE, size.x, size.y, size.z);
        return NULL;
    }
    CoreGrid left;
    if (!core_grid_create(&left, model->box, error)) return NULL;
    if (!core_box_is_empty(left.box))
        memcpy(left.cells, model->cells, (size_t)core_box_volume(left.box) * sizeof *left.cells);
    CorePiece pieces[CORE_MAX_PIECES];
    const int count = take_pieces(&left, side, own, pieces);
    core_grid_free(&left);
    CoreGeometry *geometry = NULL;
    if (count == 0) {
        core_fail(error, "a shape's model needs at least one cell");
    } else if (count > CORE_MAX_PIECES) {
        core_fail(error,
                  "a shape's model is at most %d boxes of one colour, and this is %d; use fewer "
                  "colours or cells",
                  CORE_MAX_PIECES, count);
    } else {
        geometry = core_geometry_from_pieces(pieces, count);
        if (!geometry) core_fail_out_of_memory(error);
    }
    return geometry;
}
