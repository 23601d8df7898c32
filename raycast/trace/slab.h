// A vector of rays against one box, with the same products as the keys.
#ifndef RAYCAST_TRACE_SLAB_H
#define RAYCAST_TRACE_SLAB_H
#include "raycast/trace/beam.h"

// When each pair of planes is entered and left.
typedef struct {
    Floats enter[3], leave[3];
} RaycastSlabs;

// The planes are distances from the origin.
SIMD_INLINE RaycastSlabs raycast_slabs(const Floats low[3], const Floats high[3],
                                       const Floats inverse[3]) {
    RaycastSlabs slabs;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        Floats at_low = low[axis] * inverse[axis], at_high = high[axis] * inverse[axis];
        slabs.enter[axis] = floats_min(at_low, at_high);
        slabs.leave[axis] = floats_max(at_low, at_high);
    }
    return slabs;
}

// For planes that are already in order. A ray that runs the other way leaves before it enters.
SIMD_INLINE RaycastSlabs raycast_ordered_slabs(const Floats near[3], const Floats far[3],
                                               const Floats inverse[3]) {
    RaycastSlabs slabs;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        slabs.enter[axis] = near[axis] * inverse[axis];
        slabs.leave[axis] = far[axis] * inverse[axis];
    }
    return slabs;
}

// The sign says that a lane may enter. Ties that only the axis bits would settle count as yes.
SIMD_INLINE Ints raycast_may_enter(const RaycastSlabs *slabs) {
    Floats enter = floats_max(floats_max(slabs->enter[0], slabs->enter[1]), slabs->enter[2]);
    Floats leave = floats_min(floats_min(slabs->leave[0], slabs->leave[1]), slabs->leave[2]);
    return floats_less_equal(raycast_key_times((Ints)enter), leave) & ~(Ints)leave;
}

// The key of the entry into a solid box, or RAYCAST_NO_HIT.
SIMD_INLINE Ints raycast_entry_keys(const RaycastSlabs *slabs) {
    Ints enter = ints(RAYCAST_INSIDE), leave = ints(INT32_MAX);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        enter = ints_max(enter, raycast_keys(slabs->enter[axis], axis));
        leave = ints_min(leave, raycast_keys(slabs->leave[axis], axis));
    }
    return ints_select(ints_less(leave, enter), ints(RAYCAST_NO_HIT), enter);
}

// Nodes come front to back, so a ray's first hit is final.
SIMD_INLINE void raycast_hit_solid(RaycastBeam *beam, int vector, const RaycastSlabs *slabs,
                                   int detail) {
    Ints searching = beam->rays[vector].key;
    beam->rays[vector].key = ints_select(searching, raycast_entry_keys(slabs), searching);
    raycast_note_detail(beam, vector, searching, detail);
}
#endif
