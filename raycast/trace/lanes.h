// A subset of a tile's rays.
#ifndef RAYCAST_TRACE_LANES_H
#define RAYCAST_TRACE_LANES_H
#include "raycast/trace/beam.h"

// Starts as {0}.
typedef struct {
    uint64_t blocks; // Those with any ray.
    SimdLaneBits of[RAYCAST_VECTORS];
} RaycastLanes;

static inline void raycast_lanes_add(RaycastLanes *lanes, int vector, unsigned bits) {
    lanes->of[vector] |= (SimdLaneBits)bits;
    lanes->blocks |= bits ? raycast_block_bit(vector) : 0;
}

static inline void raycast_lanes_join(RaycastLanes *lanes, const RaycastLanes *more) {
    RAYCAST_EACH_VECTOR (vector, more->blocks) raycast_lanes_add(lanes, vector, more->of[vector]);
}

static inline int raycast_lanes_count(const RaycastLanes *lanes) {
    int count = 0;
    for (size_t byte = 0; byte < sizeof lanes->of; byte += sizeof(uint64_t)) {
        uint64_t bits;
        memcpy(&bits, (const char *)lanes->of + byte, sizeof bits);
        count += __builtin_popcountll(bits);
    }
    return count;
}

// As RAYCAST_EACH_VECTOR, for the vectors that have any of these rays.
#define RAYCAST_EACH_LIVE_VECTOR(vector, lanes)                                                    \
    RAYCAST_EACH_VECTOR (vector, (lanes)->blocks)                                                  \
        if ((lanes)->of[vector])

typedef struct {
    int vector, lane;
} RaycastLane;

// There must be one.
static inline RaycastLane raycast_lanes_first(const RaycastLanes *lanes) {
    int vector = RAYCAST_BLOCK_VECTORS * __builtin_ctzll(lanes->blocks);
    SIMD_UNROLL
    for (int part = 1; part < RAYCAST_BLOCK_VECTORS; part++) vector += lanes->of[vector] == 0;
    return (RaycastLane){vector, __builtin_ctz(lanes->of[vector])};
}

// Takes one ray out of `rest`, with all the others that have its label. Gives that label.
SIMD_INLINE int32_t raycast_lanes_take_group(RaycastLanes *rest, const Ints labels[RAYCAST_VECTORS],
                                             RaycastLanes *group) {
    const RaycastLane first = raycast_lanes_first(rest);
    int32_t label = labels[first.vector][first.lane];
    RaycastLanes others = {0};
    *group = (RaycastLanes){0};
    RAYCAST_EACH_LIVE_VECTOR (vector, rest) {
        unsigned alike = ints_sign_bits(ints_equal(labels[vector], ints(label)));
        raycast_lanes_add(group, vector, rest->of[vector] & alike);
        raycast_lanes_add(&others, vector, rest->of[vector] & ~alike);
    }
    *rest = others;
    return label;
}

// Makes these rays, and no others, search again.
SIMD_INLINE void raycast_beam_restart(RaycastBeam *beam, const RaycastLanes *lanes) {
    beam->blocks = lanes->blocks;
    RAYCAST_EACH_VECTOR (vector, lanes->blocks)
        beam->rays[vector].key = ints_from_lane_bits(lanes->of[vector]) & RAYCAST_NO_HIT;
}

// Those of `traced` that hit something.
SIMD_INLINE RaycastLanes raycast_beam_found(const RaycastBeam *beam, const RaycastLanes *traced) {
    RaycastLanes found = {0};
    if (!beam->has_rays) return found;
    uint64_t blocks = 0;
    RAYCAST_EACH_VECTOR (vector, traced->blocks) {
        unsigned bits = traced->of[vector] & ~ints_sign_bits(beam->rays[vector].key);
        found.of[vector] = (SimdLaneBits)bits;
        blocks |= bits ? raycast_block_bit(vector) : 0;
    }
    found.blocks = blocks;
    return found;
}
#endif
