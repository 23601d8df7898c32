// A sun ray sees the world at the level of detail of the surface that it leaves, and more coarsely
// as it gets farther from there. That does not depend on the eye, so light can be kept as the eye
// moves. Rays that start in one cluster of cells see the same world, and are traced together.
#include "raycast/light/sun.h"

#include "raycast/trace/lanes.h"

enum {
    CLUSTER_LEVEL = 5,
    // A coarse cell then spans under two degrees from the ray's start: a few times the sun's width.
    DETAIL_REACH = 128,
};

typedef struct {
    CoreCell origin;
    int detail, is_ahead;
} Cluster;

static RaycastQuery query_for(const RaycastSun *sun, const Cluster *cluster) {
    RaycastQuery query = {
        .distance = sun->distance,
        .detail = {.centre = cluster->origin, .reach = INFINITY, .range = INFINITY},
        .filter.skips_all = true,
        .limits = sun->limits,
    };
    if (!sun->has_coarse) return query;
    int32_t side = 1 << (cluster->detail + CLUSTER_LEVEL);
    for (int axis = 0; axis < 3; axis++) query.detail.centre.at[axis] += side / 2;
    query.detail.reach = DETAIL_REACH;
    query.detail.range = sun->distance + (float)side;
    query.detail.finest = cluster->detail;
    return query;
}

static Cluster first_cluster(const RaycastSun *sun, const RaycastLanes *lanes) {
    const RaycastLane first = raycast_lanes_first(lanes);
    int detail = sun->details[first.vector][first.lane];
    CoreCell start = raycast_cell_in_lane(sun->beam.origins[first.vector].cell, first.lane);
    return (Cluster){core_cell_align(start, detail + CLUSTER_LEVEL), detail,
                     sun->is_ahead[first.vector][first.lane]};
}

SIMD_INLINE unsigned lanes_in_cluster(const RaycastSun *sun, int vector, const Cluster *cluster) {
    Ints differs = sun->is_ahead[vector] ^ cluster->is_ahead;
    if (sun->has_coarse) {
        differs |= sun->details[vector] ^ cluster->detail;
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++)
            differs |= (sun->beam.origins[vector].cell[axis] ^ cluster->origin.at[axis]) >>
                       (cluster->detail + CLUSTER_LEVEL);
    }
    return ints_sign_bits(ints_equal(differs, ints(0)));
}

static RaycastLanes take_cluster(const RaycastSun *sun, const Cluster *cluster,
                                 RaycastLanes *rest) {
    RaycastLanes taken = {0};
    uint64_t taken_blocks = 0, left_blocks = 0;
    RAYCAST_EACH_VECTOR (vector, rest->blocks) {
        unsigned lanes = rest->of[vector] & lanes_in_cluster(sun, vector, cluster);
        taken.of[vector] = (SimdLaneBits)lanes;
        rest->of[vector] ^= (SimdLaneBits)lanes;
        taken_blocks |= lanes ? raycast_block_bit(vector) : 0;
        left_blocks |= rest->of[vector] ? raycast_block_bit(vector) : 0;
    }
    taken.blocks = taken_blocks;
    rest->blocks = left_blocks;
    return taken;
}

// Finding keys needs no direction in each vector.
static void aim_beam(RaycastBeam *beam, const float direction[3], const RaycastLanes *lanes) {
    beam->is_parallel = beam->has_rays = true;
    memcpy(beam->pinhole.forward, direction, sizeof beam->pinhole.forward);
    raycast_beam_restart(beam, lanes);
}

SIMD_INLINE void add_bits_to_bytes(uint8_t bytes[SIMD_LANES], unsigned bits) {
    SIMD_UNROLL
    for (int first = 0; first < SIMD_LANES; first += 4) {
        uint32_t four;
        memcpy(&four, &bytes[first], sizeof four);
        four += (bits >> first & 15) * 0x00204081U & 0x01010101U;
        memcpy(&bytes[first], &four, sizeof four);
    }
}

static void count_lit(const RaycastSun *sun, const RaycastLanes *traced) {
    const Ints farthest = ints((int32_t)core_float_bits(sun->distance));
    RAYCAST_EACH_VECTOR (vector, traced->blocks) {
        Ints key = sun->beam.rays[vector].key;
        unsigned lit = traced->of[vector] & ints_sign_bits(key | ints_less(farthest, key));
        if (lit && sun->is_whole[vector])
            add_bits_to_bytes(sun->lit[vector * SIMD_LANES], lit);
        else
            for (; lit; lit &= lit - 1) ++*sun->lit[vector * SIMD_LANES + __builtin_ctz(lit)];
    }
}

static void fill_last_vector(RaycastSun *sun) {
    for (; sun->queued % SIMD_LANES; sun->queued++)
        sun->details[sun->queued / SIMD_LANES][sun->queued % SIMD_LANES] = -1;
}

static RaycastLanes empty_queue(RaycastSun *sun) {
    fill_last_vector(sun);
    const int vectors = (int)sun->queued / SIMD_LANES;
    RaycastLanes lanes = {.blocks = UINT64_MAX >> (64 - (vectors + RAYCAST_BLOCK_VECTORS - 1) /
                                                            RAYCAST_BLOCK_VECTORS)};
    for (int vector = 0; vector < vectors; vector++)
        lanes.of[vector] = (SimdLaneBits)ints_sign_bits(~sun->details[vector]);
    sun->queued = 0;
    return lanes;
}

void raycast_sun_flush(RaycastSun *sun) {
    if (sun->queued == 0) return;
    RaycastLanes rest = empty_queue(sun);
    sun->rays_traced += (uint64_t)raycast_lanes_count(&rest);
    while (rest.blocks) {
        const Cluster cluster = first_cluster(sun, &rest);
        const RaycastLanes lanes = take_cluster(sun, &cluster, &rest);
        const RaycastQuery query = query_for(sun, &cluster);
        aim_beam(&sun->beam, sun->directions[cluster.is_ahead], &lanes);
        raycast_find_keys(sun->tracer, &query, &sun->beam);
        count_lit(sun, &lanes);
    }
}

void raycast_sun_queue_lanes(RaycastSun *sun, const RaycastOrigins *origins, Ints is_ahead,
                             unsigned lanes, uint8_t lit[SIMD_LANES]) {
    if (!lanes) return;
    fill_last_vector(sun);
    if (sun->queued == RAYCAST_TILE_RAYS) raycast_sun_flush(sun);
    const unsigned first = sun->queued, vector = first / SIMD_LANES;
    sun->queued += SIMD_LANES;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        sun->beam.origins[vector].cell[axis] = origins->cell[axis];
        sun->beam.origins[vector].fraction[axis] = origins->fraction[axis];
    }
    sun->details[vector] = ~ints_from_lane_bits(lanes);
    sun->is_ahead[vector] = -is_ahead;
    sun->lit[first] = lit;
    sun->is_whole[vector] = true;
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
    raycast_sun_queue_lanes(sun, &origins, ints(0), lanes, lit);
}
