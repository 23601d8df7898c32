// Shading takes a tile one row of blocks at a time. Each step is a short loop over the row's
// vectors, so that the processor works on several of them at once and their state stays in its
// nearest cache. One long chain of roots and divisions for each vector would leave it waiting.
//
// A vector's place in its row is its slot, and a set of slots is a mask. A step passes over the
// slots to which it would add exactly nothing, so a lane never depends on its neighbours.
#ifndef RAYCAST_SHADE_SLOTS_H
#define RAYCAST_SHADE_SLOTS_H
#include "raycast/trace/lanes.h"

enum { RAYCAST_SLOTS = RAYCAST_ROW_BLOCKS * RAYCAST_BLOCK_VECTORS };
typedef uint32_t RaycastSlots;

#define RAYCAST_EACH_SLOT(slot, slots)                                                             \
    for (size_t slot##_rest = (slots), (slot) = 0;                                                 \
         slot##_rest && ((slot) = (size_t)__builtin_ctzll(slot##_rest), 1);                        \
         slot##_rest &= slot##_rest - 1)

SIMD_INLINE RaycastSlots raycast_slot_if(size_t slot, unsigned lanes) {
    return (RaycastSlots)(lanes != 0) << slot;
}
SIMD_INLINE RaycastSlots raycast_slot_if_positive(size_t slot, Floats v) {
    return raycast_slot_if(slot, ints_sign_bits(floats_less(floats(0), v)));
}

// The slots that have any lane.
SIMD_INLINE RaycastSlots raycast_slots_of(const SimdLaneBits lanes[RAYCAST_SLOTS]) {
    RaycastSlots slots = 0;
#if SIMD_LANES == 16
    for (size_t slot = 0; slot < RAYCAST_SLOTS; slot++) slots |= raycast_slot_if(slot, lanes[slot]);
#else
    SIMD_UNROLL
    for (size_t slot = 0; slot < RAYCAST_SLOTS; slot += SIMD_LANES)
        slots |= ints_sign_bits(-ints_load_bytes(&lanes[slot])) << slot;
#endif
    return slots;
}

static inline void raycast_lanes_remove(RaycastLanes *lanes, const RaycastLanes *others) {
    const uint64_t shared = lanes->blocks & others->blocks;
    uint64_t left = 0;
    RAYCAST_EACH_VECTOR (vector, shared) {
        lanes->of[vector] &= (SimdLaneBits)~others->of[vector];
        left |= lanes->of[vector] ? raycast_block_bit(vector) : 0;
    }
    lanes->blocks = (lanes->blocks & ~shared) | left;
}

// A vector of points or directions.
typedef struct {
    Floats of[3];
} RaycastVec3;

SIMD_INLINE void raycast_normalize(const Floats v[3], Floats unit[3]) {
    Floats scale = 1.0f / raycast_length(v);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) unit[axis] = v[axis] * scale;
}

SIMD_INLINE void raycast_add_three(Floats sum[3], const Floats more[3]) {
    SIMD_UNROLL
    for (int index = 0; index < 3; index++) sum[index] += more[index];
}

// Spreads a value over some lanes of a field. The first value goes to all of them.
SIMD_INLINE void raycast_paint(Floats *field, float value, Ints lanes, bool is_first) {
    *field = is_first ? floats(value) : floats_select(lanes, floats(value), *field);
}

// The box round some points, as it grows.
typedef struct {
    Floats least[3], most[3];
} RaycastSpread;

typedef struct {
    float low[3], high[3];
} RaycastBounds;

SIMD_INLINE void raycast_spread_start(RaycastSpread *spread) {
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        spread->least[axis] = floats(INFINITY);
        spread->most[axis] = floats(-INFINITY);
    }
}
SIMD_INLINE void raycast_spread_add(RaycastSpread *spread, const Floats point[3], unsigned lanes) {
    const Ints unused = ~ints_from_lane_bits(lanes);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        Floats place = raycast_leave_out(unused, point[axis]);
        spread->least[axis] = floats_min(place, spread->least[axis]);
        spread->most[axis] = floats_max(place, spread->most[axis]);
    }
}
SIMD_INLINE RaycastBounds raycast_spread_bounds(const RaycastSpread *spread) {
    RaycastBounds bounds;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        bounds.low[axis] = floats_least(spread->least[axis]);
        bounds.high[axis] = raycast_greatest(spread->most[axis]);
    }
    return bounds;
}
#endif
