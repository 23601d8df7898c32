// Carried lights on the cells that the eye's rays hit. Where faces are large, light changes slowly
// from pixel to pixel. There it is worked out where the rays of every fourth row and column meet
// the face's plane, and blended between. That grid lies on the whole picture, not on the tile, so
// regions agree.
#include "raycast/worker.h"

enum {
    STEP = 4,
    SIDE = RAYCAST_TILE_SIDE / STEP + 2, // A tile may start between two of the grid's lines.
    GRID_VECTORS = (SIDE * SIDE + SIMD_LANES - 1) / SIMD_LANES,
};
#define LEAST_PIXELS 8.0f // Across a cell, however it is foreshortened.

typedef struct {
    int left, top; // Of the tile, from the grid's first point.
    float light[3][GRID_VECTORS * SIMD_LANES];
    float towards[3][GRID_VECTORS * SIMD_LANES]; // Only in a picture with textures.
} Grid;

// The grid's point above and to the left of each pixel, and how far on the pixel is.
typedef struct {
    Ints index;
    Floats across, down;
} Place;

SIMD_INLINE Place place_of(const Grid *grid, int vector) {
    Ints x = (SIMD_LANE_INDEX & 3) + (raycast_vector_left(vector) + grid->left);
    Ints y = (SIMD_LANE_INDEX >> 2) + (raycast_vector_top(vector) + grid->top);
    return (Place){(y >> 2) * SIDE + (x >> 2), floats_from_ints(x & 3) * (1.0f / STEP),
                   floats_from_ints(y & 3) * (1.0f / STEP)};
}

// A bit for each vector of the grid's points that these pixels lie between.
static unsigned vectors_needed(const Grid *grid, const RaycastLanes *lanes) {
    unsigned needed = 0;
    RAYCAST_EACH_LIVE_VECTOR (vector, lanes) {
        int x = raycast_vector_left(vector) + grid->left,
            y = raycast_vector_top(vector) + grid->top;
        int first = y / STEP * SIDE + x / STEP,
            last = ((y + RAYCAST_VECTOR_ROWS - 1) / STEP + 1) * SIDE + (x + 3) / STEP + 1;
        needed |= (2U << last / SIMD_LANES) - (1U << first / SIMD_LANES);
    }
    return needed;
}

// False if no light reaches it. `plane` is in cells from the eye's.
static bool light_grid(const RaycastWorker *worker, uint64_t near, int axis, int32_t plane,
                       unsigned needed, Grid *grid) {
    float away = (float)plane - worker->frame->eye.fraction[axis];
    Floats normal[3] = {0};
    normal[axis] = floats(away < 0 ? 1 : -1);
    for (uint64_t rest = near; rest; rest &= rest - 1) {
        const RaycastCarriedLight *carried = &worker->frame->carried->all[__builtin_ctzll(rest)];
        float height = (carried->from_eye[axis] - away) * normal[axis][0];
        if (height <= 0 || height >= carried->light.range) near &= ~(rest & -rest);
    }
    bool is_lit = false;
    for (; needed && near; needed &= needed - 1) {
        int first = __builtin_ctz(needed) * SIMD_LANES;
        Ints index = SIMD_LANE_INDEX + first;
        Ints row = ints_truncate((floats_from_ints(index) + 0.5f) * (1.0f / SIDE));
        RaycastRays rays;
        raycast_aim(&rays, &worker->view.pinhole,
                    floats_from_ints((index - row * SIDE) * STEP - grid->left),
                    floats_from_ints(row * STEP - grid->top));
        Floats time = floats_clamp(away * rays.inverse[axis], 0, RAYCAST_MAX_DISTANCE);
        Floats point[3], sum[3] = {0}, towards[3] = {0};
        for (int other = 0; other < 3; other++) point[other] = time * rays.direction[other];
        RaycastLitPoints on = {point, normal, SIMD_ALL_LANES, false,
                               worker->frame->has_textures ? towards : NULL};
        is_lit |= raycast_carried_shed(worker->frame->carried, near, &on, sum);
        for (int channel = 0; channel < 3; channel++)
            floats_store(&grid->light[channel][first], sum[channel]);
        for (int other = 0; on.towards && other < 3; other++)
            floats_store(&grid->towards[other][first], towards[other]);
    }
    return is_lit;
}

SIMD_INLINE Floats gather(const float *values, Ints index, bool are_alike) {
    Floats gathered = floats(values[index[0]]);
    for (int lane = 1; lane < SIMD_LANES && !are_alike; lane++)
        gathered[lane] = values[index[lane]];
    return gathered;
}

SIMD_INLINE void add_to(RaycastSurface *surface, unsigned lanes, const Floats light[3]) {
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        surface->local[channel] = (surface->has_local ? surface->local[channel] : floats(0)) +
                                  raycast_where(ints_from_lane_bits(lanes), light[channel]);
    surface->has_local = true;
}

SIMD_INLINE Floats blend(const float *upper, Place place, bool is_aligned) {
    const float *lower = upper + SIDE;
    return floats_mix(floats_mix(gather(upper, place.index, is_aligned),
                                 gather(upper + 1, place.index, is_aligned), place.across),
                      floats_mix(gather(lower, place.index, is_aligned),
                                 gather(lower + 1, place.index, is_aligned), place.across),
                      place.down);
}

SIMD_INLINE void find_normal(const RaycastSurface *surface, Floats normal[3]) {
    Floats side = floats_select(surface->looks_up_axis, floats(1), floats(-1));
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        normal[axis] = raycast_where(ints_equal(surface->axis, ints(axis)), side);
}

// Callers pass a constant, and so get one loop for each case.
SIMD_INLINE void blend_grid(RaycastWorker *worker, const Grid *grid, const RaycastLanes *lanes,
                            bool is_aligned) {
    RAYCAST_EACH_LIVE_VECTOR (vector, lanes) {
        Place place = place_of(grid, vector);
        Floats light[3];
        SIMD_UNROLL
        for (int channel = 0; channel < 3; channel++)
            light[channel] = blend(grid->light[channel], place, is_aligned);
        RaycastTexels *texels = raycast_view_texels(worker, vector);
        if (texels) {
            Floats normal[3], towards[3];
            find_normal(&worker->view_surfaces[vector], normal);
            for (int axis = 0; axis < 3; axis++)
                towards[axis] = blend(grid->towards[axis], place, is_aligned);
            RaycastLitPoints on = {
                .normal = normal, .lanes = lanes->of[vector], .towards = towards};
            Floats bumped[3] = {light[0], light[1], light[2]}; // Lets `light` stay in registers.
            raycast_carried_bump(&on, texels, bumped);
            add_to(&worker->view_surfaces[vector], lanes->of[vector], bumped);
            continue;
        }
        add_to(&worker->view_surfaces[vector], lanes->of[vector], light);
    }
}

// Each of `planes` is a plane's place from the eye's cell, over two bits for its axis.
static void light_large_faces(RaycastWorker *worker, uint64_t near, RaycastLanes *lanes,
                              const Ints planes[RAYCAST_VECTORS]) {
    Grid grid;
    grid.left = worker->tile_left % STEP;
    grid.top = worker->tile_top % STEP;
    while (lanes->blocks) {
        RaycastLanes group;
        int32_t label = raycast_lanes_take_group(lanes, planes, &group);
        if (!light_grid(worker, near, label & 3, label >> 2, vectors_needed(&grid, &group), &grid))
            continue;
        if (grid.left == 0 && grid.top == 0)
            blend_grid(worker, &grid, &group, true);
        else
            blend_grid(worker, &grid, &group, false);
    }
}

static void light_pixels(RaycastWorker *worker, uint64_t near, int vector, unsigned lanes) {
    RaycastSurface *surface = &worker->view_surfaces[vector];
    RaycastTexels *texels = raycast_view_texels(worker, vector);
    Floats normal[3], sum[3] = {0}, towards[3] = {0};
    find_normal(surface, normal);
    RaycastLitPoints on = {worker->points.of[vector], normal, lanes, false,
                           texels ? towards : NULL};
    if (!raycast_carried_shed(worker->frame->carried, near, &on, sum)) return;
    if (texels) raycast_carried_bump(&on, texels, sum);
    add_to(surface, lanes, sum);
}

void raycast_add_carried_lights(RaycastWorker *worker, const RaycastLanes *found) {
    const RaycastFrame *frame = worker->frame;
    uint64_t near = raycast_carried_near(frame->carried, found, worker->points.of);
    if (!near) return;
    RaycastLanes large = {0};
    Ints planes[RAYCAST_VECTORS];
    float least_cosine =
        worker->view.is_parallel ? INFINITY : frame->pixel_size * (float)frame->step * LEAST_PIXELS;
    RAYCAST_EACH_LIVE_VECTOR (vector, found) {
        const RaycastSurface *surface = &worker->view_surfaces[vector];
        const RaycastHits *hits = &worker->view.hits[vector];
        Floats cosine =
            floats_abs(raycast_along_axis(surface->axis, worker->paths.directions[vector]));
        unsigned is_large =
            found->of[vector] & ints_sign_bits(floats_less(hits->distance * least_cosine, cosine));
        raycast_lanes_add(&large, vector, is_large);
        if (is_large != found->of[vector])
            light_pixels(worker, near, vector, found->of[vector] & ~is_large);
        Floats from_eye[3];
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++)
            from_eye[axis] = (Floats)((Uints)hits->cell[axis] - (uint32_t)frame->eye.cell.at[axis]);
        Uints plane =
            (Uints)raycast_along_axis(surface->axis, from_eye) - (Uints)surface->looks_up_axis;
        planes[vector] = (Ints)(plane << 2) | surface->axis;
    }
    light_large_faces(worker, near, &large, planes);
}
