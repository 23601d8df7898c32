#include "svo/edits/shapes.h"

static bool check_material(CoreMaterialId material, const CorePalette *palette, CoreError *error) {
    if (material == SVO_UNTOUCHED)
        return core_fail_as(error, VXK_BAD_ARGUMENT, "edits can use only the first %d materials",
                            SVO_UNTOUCHED - 1);
    return material == CORE_AIR || material < palette->count ||
           core_fail_as(error, VXK_BAD_ARGUMENT, "material %d is not in the palette", material);
}

// The box that starts `back` cells below a corner, and has this size.
static bool place(CoreCell corner, int64_t back, const int64_t size[3], CoreBox *box,
                  CoreError *error) {
    for (int axis = 0; axis < 3; axis++) {
        int64_t low = corner.at[axis] - back, high = low + size[axis];
        if (low < CORE_WORLD_MIN || high > CORE_WORLD_MAX + 1)
            return core_fail(error, "the edit reaches outside the world, whose cells are %d to %d",
                             CORE_WORLD_MIN, CORE_WORLD_MAX);
        box->low.at[axis] = (int32_t)low;
        box->high.at[axis] = (int32_t)high;
    }
    return true;
}

bool svo_edit_measure(const SvoEdit *edit, const CorePalette *palette, CoreBox *box,
                      CoreError *error) {
    bool is_stamp = edit->kind == SVO_EDIT_STAMP;
    if (!is_stamp && edit->kind != SVO_EDIT_REVERT &&
        !check_material(edit->material, palette, error))
        return false;
    if (edit->kind == SVO_EDIT_SPHERE) {
        if (!(edit->radius >= 0 && edit->radius <= SVO_MAX_SPHERE_RADIUS))
            return core_fail(error, "a sphere's radius must be from 0 to %d",
                             SVO_MAX_SPHERE_RADIUS);
        int64_t reach = (int64_t)edit->radius, side = 2 * reach + 1;
        return place(edit->cell, reach, (int64_t[]){side, side, side}, box, error);
    }
    CoreBox given = is_stamp ? edit->model.extent : edit->box;
    *box = (CoreBox){0};
    if (core_box_is_empty(given)) return true;
    int64_t size[3];
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = (int64_t)given.high.at[axis] - given.low.at[axis];
        if (is_stamp && size[axis] > SVO_MAX_STAMP_SIDE)
            return core_fail(error, "a stamp can be at most %d cells wide", SVO_MAX_STAMP_SIDE);
    }
    return place(is_stamp ? edit->cell : given.low, 0, size, box, error);
}

typedef struct {
    CoreCell centre;
    int64_t reach; // The greatest dx^2 + dy^2 + dz^2.
    CoreBox box;
    SvoState state;
} Sphere;

static int64_t square(int64_t value) { return value * value; }

static bool paint_sphere_tile(const SvoPainter *painter, const Sphere *sphere, CoreCell origin) {
    SvoTile stencil;
    SvoState *next = stencil.states;
    for (int32_t y = origin.y; y < origin.y + SVO_TILE_SIDE; y++)
        for (int32_t z = origin.z; z < origin.z + SVO_TILE_SIDE; z++) {
            int64_t left =
                sphere->reach - square(y - sphere->centre.y) - square(z - sphere->centre.z);
            for (int32_t x = origin.x; x < origin.x + SVO_TILE_SIDE; x++)
                *next++ = square(x - sphere->centre.x) <= left ? sphere->state : SVO_UNTOUCHED;
        }
    return svo_paint_tile(painter, origin, &stencil);
}

static bool paint_sphere(const SvoPainter *painter, const Sphere *sphere, SvoCube cube) {
    CoreBox box = core_box_intersect(svo_cube_box(cube), sphere->box);
    if (core_box_is_empty(box)) return true;
    int64_t nearest = 0, farthest = 0;
    for (int axis = 0; axis < 3; axis++) {
        int32_t low = box.low.at[axis] - sphere->centre.at[axis];
        int32_t high = box.high.at[axis] - 1 - sphere->centre.at[axis];
        nearest += square(core_clamp(0, low, high));
        farthest += square(core_max(-low, high));
    }
    if (nearest > sphere->reach) return true;
    if (farthest <= sphere->reach) return svo_paint_box(painter, box, sphere->state);
    if (cube.level == SVO_TILE_LEVEL) return paint_sphere_tile(painter, sphere, cube.origin);
    for (int octant = 0; octant < 8; octant++)
        if (!paint_sphere(painter, sphere, svo_cube_child(cube, octant))) return false;
    return true;
}

typedef struct {
    const CoreSource *model;
    void *reader;
    CoreCell corner; // Where the lowest corner of its extent goes.
    bool digs;
    CoreBlock block;
} Stamp;

// From the model's coordinates to the world's, for a box within the model's extent.
static CoreBox move_box(const Stamp *stamp, CoreBox box) {
    for (int axis = 0; axis < 3; axis++) {
        int32_t from = stamp->model->extent.low.at[axis], to = stamp->corner.at[axis];
        box.low.at[axis] = box.low.at[axis] - from + to;
        box.high.at[axis] = box.high.at[axis] - from + to;
    }
    return box;
}

// Paints one tile's share of `target`, whose lowest cell is `first` in the stamp's block.
static bool stamp_tile(const SvoPainter *painter, const Stamp *stamp, CoreCell origin,
                       CoreBox target, CoreCell first) {
    CoreBox box = core_box_intersect(core_box_cube(origin, SVO_TILE_LEVEL), target);
    SvoTile stencil;
    svo_tile_clear(&stencil);
    CoreMaterialId highest = CORE_AIR;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++) {
                CoreMaterialId material = stamp->block.cells[core_block_index(
                    x - target.low.x + first.x, y - target.low.y + first.y,
                    z - target.low.z + first.z)];
                if (material == CORE_AIR) continue;
                stencil.states[svo_tile_index(core_cell(x, y, z))] =
                    stamp->digs ? CORE_AIR : material;
                if (material > highest) highest = material;
            }
    return highest == CORE_AIR ||
           (check_material(highest, painter->layer->palette, painter->error) &&
            svo_paint_tile(painter, origin, &stencil));
}

static bool stamp_block(const SvoPainter *painter, Stamp *stamp, CoreCell origin, CoreBox box) {
    stamp->model->type->block(stamp->reader, origin, 0, &stamp->block);
    CoreCell first = core_cell_subtract(box.low, origin);
    CoreBox target = move_box(stamp, box), tiles = core_box_align(target, SVO_TILE_LEVEL);
    for (int32_t y = tiles.low.y; y < tiles.high.y; y += SVO_TILE_SIDE)
        for (int32_t z = tiles.low.z; z < tiles.high.z; z += SVO_TILE_SIDE)
            for (int32_t x = tiles.low.x; x < tiles.high.x; x += SVO_TILE_SIDE)
                if (!stamp_tile(painter, stamp, core_cell(x, y, z), target, first)) return false;
    return true;
}

static bool stamp_cube(const SvoPainter *painter, Stamp *stamp, SvoCube cube) {
    CoreBox box = core_box_intersect(svo_cube_box(cube), stamp->model->extent);
    if (core_box_is_empty(box)) return true;
    if (cube.level < CORE_WORLD_LEVEL) {
        CoreBound bound = stamp->model->type->bound(stamp->reader, cube.origin, cube.level, 0);
        box = core_box_intersect(box, bound.box);
        if (core_box_is_empty(box)) return true;
        if (bound.fill != CORE_AIR)
            return check_material(bound.fill, painter->layer->palette, painter->error) &&
                   svo_paint_box(painter, move_box(stamp, box),
                                 stamp->digs ? CORE_AIR : bound.fill);
    }
    if (cube.level == CORE_BLOCK_LEVEL) return stamp_block(painter, stamp, cube.origin, box);
    for (int octant = 0; octant < 8; octant++)
        if (!stamp_cube(painter, stamp, svo_cube_child(cube, octant))) return false;
    return true;
}

static bool paint_stamp(const SvoPainter *painter, const SvoEdit *edit) {
    const CoreSource *model = &edit->model;
    Stamp stamp = {.model = model, .corner = edit->cell, .digs = edit->digs};
    stamp.reader = model->type->open_reader(model->self);
    if (!stamp.reader) return core_fail_out_of_memory(painter->error);
    bool ok = stamp_cube(painter, &stamp, svo_world_cube());
    model->type->close_reader(stamp.reader);
    return ok;
}

bool svo_paint_edit(const SvoPainter *painter, const SvoEdit *edit, CoreBox box) {
    if (edit->kind == SVO_EDIT_STAMP)
        return (!edit->clears || svo_paint_box(painter, box, CORE_AIR)) &&
               paint_stamp(painter, edit);
    if (edit->kind == SVO_EDIT_SPHERE) {
        Sphere sphere = {edit->cell, (int64_t)(edit->radius * edit->radius), box, edit->material};
        return paint_sphere(painter, &sphere, svo_world_cube());
    }
    return svo_paint_box(painter, box,
                         edit->kind == SVO_EDIT_REVERT ? SVO_UNTOUCHED : edit->material);
}
