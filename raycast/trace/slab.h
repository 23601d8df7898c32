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

// A box's planes as distances from one eye, the nearer of each pair first.
typedef struct {
    float near[3], far[3];
    bool is_beside_eye; // The eye lies between a pair, so their order depends on the ray.
} RaycastEyeBox;

// The box is given from the eye's cell.
static inline RaycastEyeBox raycast_eye_box(const RaycastOrigin *eye, const CoreBox *cells) {
    RaycastEyeBox box = {.is_beside_eye = false};
    for (int axis = 0; axis < 3; axis++) {
        int32_t low = cells->low.at[axis], high = cells->high.at[axis];
        box.near[axis] = (float)(low > 0 ? low : high) - eye->fraction[axis];
        box.far[axis] = (float)(low > 0 ? high : low) - eye->fraction[axis];
        box.is_beside_eye |= (low <= 0) & (high > 0);
    }
    return box;
}

// Callers pass a constant, and so get one loop for each case.
SIMD_INLINE RaycastSlabs raycast_eye_slabs(const RaycastEyeBox *box, const RaycastRays *rays,
                                           bool is_beside_eye) {
    const Floats near[3] = {floats(box->near[0]), floats(box->near[1]), floats(box->near[2])};
    const Floats far[3] = {floats(box->far[0]), floats(box->far[1]), floats(box->far[2])};
    return is_beside_eye ? raycast_slabs(near, far, rays->inverse)
                         : raycast_ordered_slabs(near, far, rays->inverse);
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

// Nodes come front to back, so a ray's first hit is final. Gives the keys.
SIMD_INLINE Ints raycast_hit_solid(RaycastBeam *beam, int vector, const RaycastSlabs *slabs,
                                   int detail) {
    Ints searching = beam->rays[vector].key;
    raycast_note_detail(beam, vector, searching, detail);
    return beam->rays[vector].key = ints_min_unsigned(searching, raycast_entry_keys(slabs));
}
#endif
