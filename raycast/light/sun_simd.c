// A sun ray sees the world at the level of detail of the surface that it leaves, and more coarsely
// as it gets farther from there. That does not depend on the eye, so light can be kept as the eye
// moves. Rays that start in one cluster of cells see the same world, and are traced together.
#include "raycast/light/sun.h"

enum {
    CLUSTER_LEVEL = 5,
    // A coarse cell then spans under two degrees from the ray's start: a few times the sun's width.
    DETAIL_REACH = 128,
};

static CoreCell cluster_of(const RaycastSunRay *ray) {
    return core_cell_align(ray->origin.cell, ray->detail + CLUSTER_LEVEL);
}

static RaycastQuery query_for(const RaycastSun *sun, const RaycastSunRay *ray) {
    RaycastQuery query = {
        .distance = sun->distance,
        .detail = {.centre = cluster_of(ray), .reach = INFINITY, .range = INFINITY},
        .filter.skips_all = true,
        .limits = sun->limits,
    };
    if (!sun->has_coarse) return query;
    int32_t side = 1 << (ray->detail + CLUSTER_LEVEL);
    for (int axis = 0; axis < 3; axis++) query.detail.centre.at[axis] += side / 2;
    query.detail.reach = DETAIL_REACH;
    query.detail.range = sun->distance + (float)side;
    query.detail.finest = ray->detail;
    return query;
}

static void aim_beam(RaycastSun *sun, const float direction[3], int count) {
    RaycastBeam *beam = &sun->beam;
    int blocks = (count + 2 * SIMD_LANES - 1) / (2 * SIMD_LANES);
    beam->blocks = UINT64_MAX >> (64 - blocks);
    beam->is_parallel = beam->has_rays = true;
    for (int vector = 0; vector < 2 * blocks; vector++) {
        RaycastRays *rays = &beam->rays[vector];
        for (int axis = 0; axis < 3; axis++) {
            rays->direction[axis] = floats(direction[axis]);
            rays->inverse[axis] = floats(1 / direction[axis]);
        }
        rays->key = ints_less(SIMD_LANE_INDEX + vector * SIMD_LANES, ints(count)) & RAYCAST_NO_HIT;
    }
}

// Traces the cluster of the first ray, and closes up the rest of the queue.
static void trace_cluster(RaycastSun *sun) {
    RaycastBeam *beam = &sun->beam;
    const RaycastSunRay first = sun->queue[0];
    CoreCell cluster = cluster_of(&first);
    uint8_t *counters[RAYCAST_TILE_RAYS];
    int count = 0, left = 0;
    for (int index = 0; index < sun->queued; index++) {
        const RaycastSunRay *ray = &sun->queue[index];
        bool belongs = !sun->has_coarse ||
                       (ray->detail == first.detail && core_cell_equal(cluster_of(ray), cluster));
        if (!belongs || ray->is_ahead != first.is_ahead || count == RAYCAST_TILE_RAYS) {
            sun->queue[left++] = *ray;
            continue;
        }
        RaycastOrigins *origins = &beam->origins[count / SIMD_LANES];
        for (int axis = 0; axis < 3; axis++) {
            origins->cell[axis][count % SIMD_LANES] = ray->origin.cell.at[axis];
            origins->fraction[axis][count % SIMD_LANES] = ray->origin.fraction[axis];
        }
        counters[count++] = ray->lit;
    }
    sun->queued = left;
    sun->rays_traced += (uint64_t)count;

    aim_beam(sun, sun->directions[first.is_ahead], count);
    RaycastQuery query = query_for(sun, &first);
    raycast_find_keys(sun->tracer, &query, beam);
    for (int index = 0; index < count;
         index++) { // No hit is a negative key, and so the greatest when unsigned.
        uint32_t key = (uint32_t)beam->rays[index / SIMD_LANES].key[index % SIMD_LANES];
        *counters[index] = (uint8_t)(*counters[index] + (key > core_float_bits(sun->distance)));
    }
}

void raycast_sun_flush(RaycastSun *sun) {
    while (sun->queued) trace_cluster(sun);
}

void raycast_sun_queue_points(RaycastSun *sun, const RaycastOrigin *anchor, const Floats points[3],
                              unsigned lanes, uint8_t lit[SIMD_LANES]) {
    RaycastOrigins origins;
    for (int axis = 0; axis < 3; axis++) {
        Floats from_cell = floats_select(ints_from_lane_bits(lanes), points[axis], floats(0)) +
                           anchor->fraction[axis];
        Ints cells = ints_floor(from_cell);
        origins.cell[axis] = cells + anchor->cell.at[axis];
        origins.fraction[axis] = floats_clamp(from_cell - floats_from_ints(cells),
                                              RAYCAST_FRACTION_STEP, 1 - RAYCAST_FRACTION_STEP);
    }
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        RaycastSunRay ray = {.detail = 0};
        ray.lit = &lit[lane];
        for (int axis = 0; axis < 3; axis++) {
            ray.origin.cell.at[axis] = origins.cell[axis][lane];
            ray.origin.fraction[axis] = origins.fraction[axis][lane];
        }
        raycast_sun_queue(sun, ray);
    }
}
