// What a ray is, and what it may meet.
//
// Every crossing of a lattice plane has one key: its time, in single precision, with the plane's
// axis in the two low bits. Planes of different axes never tie, so keys put all of a ray's
// crossings in one order, and its path is a chain of cells joined by faces. The first cell of that
// chain to stop the ray defines the hit. Every way of tracing gives exactly that key, so each is
// watertight and all draw the same picture.
#ifndef RAYCAST_TRACE_QUERY_H
#define RAYCAST_TRACE_QUERY_H
#include "raycast/trace/maths.h"
#include "svo/tree/filter.h"

enum { RAYCAST_KEY_AXIS = 3 }; // The mask of a key's two low bits.

// As a signed number, this has the sign bit that vectors test most cheaply. As an unsigned one, it
// lies above every key ahead of the origin and below every key behind it.
#define RAYCAST_NO_HIT INT32_MIN
// The key of a ray that starts in a cell that stops it. Also marks a lane that is not in use.
enum { RAYCAST_INSIDE = 0 };

// An origin on a plane counts as this far above it. Rounding swallows it everywhere else, and it
// spares a ray that runs inside the plane from 0 times infinity.
#define RAYCAST_OFF_LATTICE 0x1p-80f
// Fractions are multiples of this, so that an origin mirrors exactly.
#define RAYCAST_FRACTION_STEP 0x1p-20f

// Whole cells apart from their fraction, so that precision is the same all over the world.
typedef struct {
    CoreCell cell;
    float fraction[3]; // From RAYCAST_OFF_LATTICE to just under 1.
} RaycastOrigin;

// The two axes that lie in a face.
static inline int raycast_u_axis(int axis) { return axis == 0 ? 1 : 0; }
static inline int raycast_v_axis(int axis) { return axis == 2 ? 1 : 2; }

RaycastOrigin raycast_origin_at(CoreVec3 position);
// Just outside a full-detail face, at (u, v) across it.
RaycastOrigin raycast_origin_on_face(CoreCell cell, int axis, int side, float u, float v);

// The time at which a ray crosses a plane is this distance times 1 / direction.
SIMD_INLINE Floats raycast_plane_distance(Ints plane_from_cell, Floats fraction) {
    return floats_from_ints(plane_from_cell) - fraction;
}
SIMD_INLINE Ints raycast_keys(Floats time, int axis) {
    return ((Ints)time & ~RAYCAST_KEY_AXIS) | axis;
}
SIMD_INLINE Floats8 raycast_plane_distance8(Ints8 plane_from_cell, Floats8 fraction) {
    return floats8_from_ints(plane_from_cell) - fraction;
}
SIMD_INLINE Ints8 raycast_keys8(Floats8 time, int axis) {
    return ((Ints8)time & ~RAYCAST_KEY_AXIS) | axis;
}
SIMD_INLINE Floats raycast_key_times(Ints keys) { return (Floats)(keys & ~RAYCAST_KEY_AXIS); }

// Which level of detail each part of the world has. It goes by a node's distance from one centre,
// so that rays from anywhere see one world.
typedef struct {
    CoreCell centre;
    float reach; // Level 1 starts this far away, and each later one twice as far. May be infinite.
    float range; // No hit counts that is farther from the centre. May be infinite.
    int finest;
} RaycastDetail;

static inline bool raycast_has_coarse(const RaycastDetail *detail) {
    return detail->finest > 0 || detail->reach < INFINITY;
}

// A shorter reach could make one brick of a node that walks start from.
enum { RAYCAST_LEAST_REACH = 32 };

typedef struct {
    float distance; // No hit counts that is farther along the ray.
    RaycastDetail detail;
    SvoFilter filter;
    // Rays from an eye mirrored in a plane meet only the cells wholly in front of it. `limits`
    // then ends at that plane; its other sides lie beyond `distance`.
    bool is_mirrored;
    int mirror_axis, mirror_side; // The side is +1 or -1.
    float mirror_offset;          // If not 0, see mirror_layer.h.
    CoreBox limits;
    // If not 0, queries with this number share their eye, picture, detail and limits for as long
    // as the tracer is prepared.
    uint32_t view;
} RaycastQuery;

// The cube that reaches this far from a cell, cut to the world.
CoreBox raycast_box_around(CoreCell centre, double distance);
#endif
