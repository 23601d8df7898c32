#include "engine/viewpoints/parallel_view.h"

#include "render/options.h"

#include <math.h>

enum {
    HIGHEST_ROOF = 512,
    FARTHEST_WALL = 4096,
    HIGHEST_RELIEF = 4096, // Of the land behind the camera.
    CUBES_ACROSS = 16,     // Bounds alone judge a plane that is wider than so many blocks.
};

// A box at any angle.
typedef struct {
    CoreVec3 centre, axes[3], half;
    int finest; // The level of the smallest cubes to look at.
} Slab;

typedef struct {
    CoreSource source;
    void *reader;
    CoreBlock block;
} Search;

static double reach_along(const Slab *slab, int axis) {
    double reach = 0;
    for (int own = 0; own < 3; own++) reach += fabs(slab->axes[own].at[axis]) * slab->half.at[own];
    return reach;
}

// It may say so of a box that only comes close to an edge.
static bool touches(const Slab *slab, CoreBox box) {
    if (core_box_is_empty(box)) return false;
    const CoreVec3 low = core_cell_corner(box.low);
    const CoreVec3 half = core_vec3_scale(core_vec3_subtract(core_cell_corner(box.high), low), 0.5);
    const CoreVec3 offset = core_vec3_subtract(core_vec3_add(low, half), slab->centre);
    for (int axis = 0; axis < 3; axis++) {
        const CoreVec3 own = slab->axes[axis];
        const double reach = fabs(own.x) * half.x + fabs(own.y) * half.y + fabs(own.z) * half.z;
        if (fabs(core_vec3_dot(offset, own)) >= reach + slab->half.at[axis] ||
            fabs(offset.at[axis]) >= half.at[axis] + reach_along(slab, axis))
            return false;
    }
    return true;
}

static bool cuts_block(Search *search, const Slab *slab, CoreCell origin, CoreBox box) {
    search->source.type->block(search->reader, origin, 0, &search->block);
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++)
                if (search->block.cells[core_block_index_of(core_cell(x, y, z))] != CORE_AIR &&
                    touches(slab, core_box_cube(core_cell(x, y, z), 0)))
                    return true;
    return false;
}

static bool cuts_cube(Search *search, const Slab *slab, CoreCell origin, int level) {
    if (!touches(slab, core_box_intersect(core_box_cube(origin, level), search->source.extent)))
        return false;
    const CoreBound bound = search->source.type->bound(search->reader, origin, level, 0);
    if (!touches(slab, bound.box)) return false;
    if (level == CORE_BLOCK_LEVEL) return cuts_block(search, slab, origin, bound.box);
    if (bound.fill != CORE_AIR || level <= slab->finest) return true;
    const int32_t half = 1 << (level - 1);
    for (int child = 0; child < 8; child++) {
        const CoreCell step =
            core_cell((child & 1) * half, (child >> 2) * half, (child >> 1 & 1) * half);
        if (cuts_cube(search, slab, core_cell_add(origin, step), level - 1)) return true;
    }
    return false;
}

static bool cuts_cells(Search *search, const Slab *slab) {
    CoreBox box;
    int level = CORE_BLOCK_LEVEL;
    for (int axis = 0; axis < 3; axis++) {
        const double reach = reach_along(slab, axis), centre = slab->centre.at[axis];
        box.low.at[axis] = (int32_t)fmax(floor(centre - reach), CORE_WORLD_MIN);
        box.high.at[axis] = (int32_t)fmin(floor(centre + reach), CORE_WORLD_MAX) + 1;
        while (1 << level < 2 * reach) level++;
    }
    box = core_box_align(box, level);
    for (int32_t y = box.low.y; y < box.high.y; y += 1 << level)
        for (int32_t z = box.low.z; z < box.high.z; z += 1 << level)
            for (int32_t x = box.low.x; x < box.high.x; x += 1 << level)
                if (cuts_cube(search, slab, core_cell(x, y, z), level)) return true;
    return false;
}

static Slab slab_at(const CoreCamera *camera, double back, CoreVec3 half) {
    return (Slab){core_vec3_subtract(camera->position, core_vec3_scale(camera->forward, back)),
                  {camera->right, camera->up, camera->forward},
                  half,
                  CORE_BLOCK_LEVEL};
}

static bool is_blocked_behind(Search *search, const CoreCamera *camera, double length) {
    const Slab line = slab_at(camera, length / 2, core_vec3(1e-6, 1e-6, length / 2));
    return cuts_cells(search, &line);
}

static bool is_indoors(Search *search, const CoreCamera *camera) {
    const CoreCamera down = core_camera_towards(
        core_vec3_add(camera->position, core_vec3(0, 1e-3, 0)), core_vec3(0, -1, 0), camera->fov);
    return is_blocked_behind(search, &down, HIGHEST_ROOF) &&
           is_blocked_behind(search, camera, FARTHEST_WALL);
}

// A plane that has moved keeps a margin, as coarse cells stand out from fine ones.
static bool is_cut(Search *search, const CoreCamera *camera, double aspect, double back) {
    const double height = camera->ortho_height, side = fmax(aspect, 1) * height;
    Slab plane = slab_at(camera, back,
                         core_vec3(aspect * height / 2, height / 2, back > 0 ? height / 32 : 0));
    while (CUBES_ACROSS << plane.finest < side / 2) plane.finest++;
    return cuts_cells(search, &plane);
}

// A level view gains nothing by going far back through endless land.
static double farthest_setback(CoreSource source, const CoreCamera *camera, double size) {
    const double descent = -camera->forward.y;
    double most = descent > 0.01 ? (size + HIGHEST_RELIEF) / descent : size, behind = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double along = camera->forward.at[axis];
        behind += along * (camera->position.at[axis] -
                           (along > 0 ? source.extent.low : source.extent.high).at[axis]);
    }
    if (behind < RENDER_MAX_DISTANCE) most = fmax(most, 2 * behind + size);
    return fmin(most, RENDER_MAX_DISTANCE / 2.0);
}

static double find_setback(Search *search, const CoreCamera *camera, double aspect) {
    const double size = (aspect + 1) * camera->ortho_height;
    if (!(size < RENDER_MAX_DISTANCE * 16.0) || !is_cut(search, camera, aspect, 0) ||
        is_indoors(search, camera))
        return 0;
    const double most = farthest_setback(search->source, camera, size);
    for (int back = 1 + (int)(camera->ortho_height / 8); back <= most; back += 1 + back / 3) {
        if (!core_is_in_world(slab_at(camera, back, core_vec3(0, 0, 0)).centre)) break;
        if (!is_cut(search, camera, aspect, back)) return back;
    }
    return 0;
}

double engine_parallel_setback(CoreSource source, const CoreCamera *camera, double aspect) {
    if (!core_is_in_world(camera->position)) return 0;
    Search search = {.source = source, .reader = source.type->open_reader(source.self)};
    if (!search.reader) return NAN;
    const double setback = find_setback(&search, camera, aspect);
    source.type->close_reader(search.reader);
    return setback;
}
