// A wall that is thinner than a coarse cell mostly lies between the samples, and so would come and
// go with distance. This looks for such walls just inside the faces of boxes, and in models.
// A cell turns solid only if it holds a solid cell of full detail, so bounds need not know of it.
#include "gdl/landscape/canvas.h"

enum { MOST_STEPS = 256 }; // In something built. Each of its cells is looked up alone.

// Is it made of shapes and materials alone? A box round a part of the land has no walls.
static bool is_built(const GdlLandStep *step) {
    if (step->size > MOST_STEPS || step->field || step->scatter) return false;
    for (int i = 0; i < step->branch_count; i++)
        if (!is_built(step->branches[i])) return false;
    return true;
}

static CoreCell in_block(const GdlCanvas *canvas, CoreCell cell) {
    const CoreCell offset = core_cell_subtract(cell, canvas->cube.low);
    return core_cell(offset.x >> canvas->detail, offset.y >> canvas->detail,
                     offset.z >> canvas->detail);
}

static bool is_ground_in_block(const GdlCanvas *canvas, CoreCell cell) {
    const CoreCell at = in_block(canvas, cell);
    return gdl_is_ground(canvas->reader->landscape,
                         gdl_canvas_get(canvas, at.x + CORE_BLOCK_SIDE * at.z, at.y));
}

// Gives the coarse cell that holds this one its material, unless something else hides it.
static void restore(GdlCanvas *canvas, CoreCell cell, CoreMaterialId material) {
    if (gdl_step_at(canvas->reader, canvas->reader->landscape->root, cell) != material) return;
    const CoreCell at = in_block(canvas, cell);
    gdl_canvas_put(canvas, at.x + CORE_BLOCK_SIDE * at.z, at.y, material);
}

// The first sample at or after this place, along one axis.
static int32_t sample_from(const GdlCanvas *canvas, int32_t place) {
    const int32_t side = 1 << canvas->detail;
    return ((place + side / 2 - 1) & -side) + side / 2;
}

static bool is_ground_at(const GdlCanvas *canvas, CoreCell sample) {
    const GdlLandscape *landscape = canvas->reader->landscape;
    if (core_box_contains(canvas->cube, sample)) return is_ground_in_block(canvas, sample);
    return gdl_is_ground(landscape, gdl_step_at(canvas->reader, landscape->root, sample));
}

// `cell` is just inside a face of the box. A thick wall shows at the next sample inwards.
static void try_wall(GdlCanvas *canvas, const GdlLandStep *box, CoreCell cell, CoreCell inwards) {
    if (is_ground_in_block(canvas, cell)) return;
    const CoreMaterialId material = gdl_step_at(canvas->reader, box->branches[0], cell);
    if (gdl_is_ground(canvas->reader->landscape, material) &&
        !(core_box_contains(box->box, inwards) && is_ground_at(canvas, inwards)))
        restore(canvas, cell, material);
}

// `cell` is just under the top of a box that lies level with the ground, as a road or a pool does.
static void try_inlay(GdlCanvas *canvas, const GdlLandStep *box, CoreCell cell) {
    GdlReader *reader = canvas->reader;
    const CoreCell at = in_block(canvas, cell), above = core_cell(cell.x, cell.y + 1, cell.z);
    const CoreMaterialId material = gdl_step_at(reader, box->branches[0], cell);
    if (material == CORE_AIR ||
        material == gdl_canvas_get(canvas, at.x + CORE_BLOCK_SIDE * at.z, at.y))
        return;
    if (gdl_step_at(reader, reader->landscape->root, above) == CORE_AIR)
        restore(canvas, cell, material);
}

static void paint_face(GdlCanvas *canvas, const GdlLandStep *box, int axis, bool is_high) {
    const CoreBox part = core_box_intersect(box->box, canvas->cube);
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    const int32_t side = 1 << canvas->detail,
                  layer = is_high ? box->box.high.at[axis] - 1 : box->box.low.at[axis];
    if (layer < part.low.at[axis] || layer >= part.high.at[axis]) return;
    CoreCell cell = part.low;
    cell.at[axis] = layer;
    for (cell.at[u] = sample_from(canvas, part.low.at[u]); cell.at[u] < part.high.at[u];
         cell.at[u] += side)
        for (cell.at[v] = sample_from(canvas, part.low.at[v]); cell.at[v] < part.high.at[v];
             cell.at[v] += side) {
            CoreCell inwards = cell;
            inwards.at[axis] = sample_from(canvas, is_high ? layer - side + 1 : layer);
            if (axis == 1 && is_high && is_ground_in_block(canvas, cell))
                try_inlay(canvas, box, cell);
            else
                try_wall(canvas, box, cell, inwards);
        }
}

// Looks both ways along an axis from a sample that found air, within its coarse cell, for something
// that the next sample misses too.
static void try_model(GdlCanvas *canvas, const GdlLandStep *model, CoreCell sample, int axis) {
    const int32_t side = 1 << canvas->detail, centre = sample.at[axis];
    const int32_t end = core_min(centre + side / 2, model->box.high.at[axis]);
    CoreCell cell = sample, next = sample;
    for (cell.at[axis] = core_max(centre - side / 2, model->box.low.at[axis]); cell.at[axis] < end;
         cell.at[axis]++) {
        const CoreMaterialId material = gdl_model_at(model, cell);
        next.at[axis] = centre + (cell.at[axis] < centre ? -side : side);
        if (!gdl_is_ground(canvas->reader->landscape, material) ||
            gdl_model_at(model, next) != CORE_AIR)
            continue;
        restore(canvas, cell, material);
        return;
    }
}

static void paint_model(GdlCanvas *canvas, const GdlLandStep *model) {
    const CoreBox part =
        core_box_align(core_box_intersect(model->box, canvas->cube), canvas->detail);
    const int32_t side = 1 << canvas->detail;
    for (int32_t y = part.low.y + side / 2; y < part.high.y; y += side)
        for (int32_t z = part.low.z + side / 2; z < part.high.z; z += side)
            for (int32_t x = part.low.x + side / 2; x < part.high.x; x += side)
                for (int axis = 0; axis < 3 && !is_ground_in_block(canvas, core_cell(x, y, z));
                     axis++)
                    try_model(canvas, model, core_cell(x, y, z), axis);
}

void gdl_paint_walls(GdlCanvas *canvas) {
    const GdlList *steps = &canvas->reader->landscape->steps;
    for (int i = 0; i < steps->count; i++) {
        const GdlLandStep *step = steps->items[i];
        if ((step->kind != GDL_STEP_BOX && step->kind != GDL_STEP_MODEL) || !step->is_used ||
            !core_box_overlaps(step->box, canvas->cube))
            continue;
        if (step->kind == GDL_STEP_MODEL)
            paint_model(canvas, step);
        else if (!step->branches[0]->is_air && is_built(step->branches[0]))
            for (int face = 0; face < 6; face++) paint_face(canvas, step, face / 2, face % 2);
    }
}
