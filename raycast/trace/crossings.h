// From a key to the cell that a ray is then in.
#ifndef RAYCAST_TRACE_CROSSINGS_H
#define RAYCAST_TRACE_CROSSINGS_H
#include "raycast/trace/beam.h"

// Beyond this distance, rounding may be off by more than half a cell.
#define RAYCAST_FAR_DISTANCE 0x1p18f

// Is the crossing of this plane, given from the origin's cell, later than `key`?
SIMD_INLINE Ints raycast_crosses_later(const RaycastRays *rays, Floats fraction, Ints plane,
                                       Ints key, int axis) {
    Floats time = raycast_plane_distance(plane, fraction) * rays->inverse[axis];
    return ints_less(key, raycast_keys(time, axis));
}

// The key alone identifies the cell, so a walk never records one. Rounded arithmetic finds only the
// nearest plane; the keys say on which side of it the ray is.
SIMD_INLINE Ints raycast_cell_after(const RaycastRays *rays, Floats fraction, Ints key, int axis,
                                    bool is_far) {
    Floats time = raycast_key_times(key);
    Ints plane = ints_round(time * rays->direction[axis] + fraction);
    Ints descends = (Ints)rays->inverse[axis] >> 31;
    if (!is_far)
        return plane + (raycast_crosses_later(rays, fraction, plane, key, axis) ^ descends);
    Ints cell = plane + 2;
    for (int offset = -2; offset <= 2; offset++)
        cell += raycast_crosses_later(rays, fraction, plane + offset, key, axis) ^ descends;
    return cell;
}
#endif
