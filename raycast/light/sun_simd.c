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

// A mask of those that reached the sun.
SIMD_INLINE Ints lanes_lit(const RaycastSun *sun, int vector, unsigned traced) {
    const Ints key = sun->beam.rays[vector].key,
               farthest = ints((int32_t)core_float_bits(sun->distance));
    return ints_from_lane_bits(traced) & (key >> 31 | ints_less(farthest, key));
}

static void count_lit(const RaycastSun *sun, const RaycastLanes *traced) {
    RAYCAST_EACH_VECTOR (vector, traced->blocks) {
        const Ints is_lit = lanes_lit(sun, vector, traced->of[vector]);
        RaycastSunlit *const *counts = &sun->lit[vector * SIMD_LANES];
        unsigned lit = ints_sign_bits(is_lit);
        if (lit && sun->is_whole[vector])
            ints_store(*counts, ints_load(*counts) - is_lit);
        else
            for (; lit; lit &= lit - 1) ++*counts[__builtin_ctz(lit)];
    }
}

static void note_grazing(const RaycastSun *sun, const RaycastLanes *traced) {
    RAYCAST_EACH_VECTOR (vector, traced->blocks) {
        if (!sun->beam.grazed[vector] || sun->is_whole[vector]) continue;
        for (unsigned rest = sun->beam.grazed[vector] &
                             ints_sign_bits(lanes_lit(sun, vector, traced->of[vector]));
             rest; rest &= rest - 1)
            *sun->lit[vector * SIMD_LANES + __builtin_ctz(rest)] |= RAYCAST_SUN_GRAZED;
    }
}

static void note_tints(RaycastSun *sun, int vector, unsigned lanes) {
    Uints taken = (Uints)ints(0);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        taken |= (Uints)ints_round((1.0f - sun->tints.through[vector][channel]) *
                                   (float)RAYCAST_SUNLIT_BYTE)
                 << 8 * (channel + 1);
    RaycastSunlit *const *counts = &sun->lit[vector * SIMD_LANES];
    for (; lanes; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        *(sun->is_whole[vector] ? &(*counts)[lane] : counts[lane]) |= taken[lane];
        sun->has_tinted |= taken[lane] != 0;
    }
}

static void tint_lit(RaycastSun *sun, const RaycastQuery *query, const RaycastLanes *traced) {
    RaycastLanes lit = {0};
    RAYCAST_EACH_VECTOR (vector, traced->blocks)
        raycast_lanes_add(&lit, vector, ints_sign_bits(lanes_lit(sun, vector, traced->of[vector])));
    if (!lit.blocks) return;
    raycast_find_tints(sun->tracer, query, sun->looks, &sun->beam, &lit, &sun->tints);
    RAYCAST_EACH_LIVE_VECTOR (vector, &lit) note_tints(sun, vector, lit.of[vector]);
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
        RaycastQuery query = query_for(sun, &cluster);
        bool is_near_glass = false; // Only then are the rays worth tracing again.
        query.filter.notes_glass = &is_near_glass;
        aim_beam(&sun->beam, sun->directions[cluster.is_ahead], &lanes);
        raycast_find_keys(sun->tracer, &query, &sun->beam);
        count_lit(sun, &lanes);
        if (sun->beam.has_shapes) note_grazing(sun, &lanes);
        if (is_near_glass && sun->looks) tint_lit(sun, &query, &lanes);
    }
}

void raycast_sun_queue_lanes(RaycastSun *sun, const RaycastOrigins *origins, Ints is_ahead,
                             unsigned lanes, RaycastSunlit lit[SIMD_LANES]) {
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
                              unsigned lanes, RaycastSunlit lit[SIMD_LANES]) {
    const RaycastOrigins origins = raycast_origins_from(anchor, points, ints_from_lane_bits(lanes));
    raycast_sun_queue_lanes(sun, &origins, ints(0), lanes, lit);
}
