#include "raycast/trace/projection.h"

SIMD_INLINE void along_corners(const float direction[3], const Floats centre[3],
                               const Floats half[3], Floats corners[8]) {
    corners[0] = raycast_dot_constant(direction, centre);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        Floats step = half[axis] * direction[axis];
        const int known = 1 << axis;
        SIMD_UNROLL
        for (int corner = 0; corner < known; corner++) {
            corners[corner + known] = corners[corner] + step;
            corners[corner] -= step;
        }
    }
}

// Each side is a plane through the eye and the outermost corner ahead of it. If a corner behind the
// eye lies beyond that plane, the box runs off the picture there.
void raycast_outline_exactly(const RaycastProjection *projection, const Floats centre[3],
                             const Floats half[3], RaycastOutlines *outlines) {
    const Floats endless = floats(INFINITY);
    Floats depths[8], per_depth[8];
    Ints is_ahead[8], has_any = ints(0);
    along_corners(projection->forward, centre, half, depths);
    for (int corner = 0; corner < 8; corner++) {
        has_any |= is_ahead[corner] = floats_less(floats(0x1p-40f), depths[corner]);
        per_depth[corner] = 1.0f / depths[corner];
    }
    for (int side = 0; side < 2; side++) {
        Floats along[8], low = endless, high = -endless;
        along_corners(projection->to_pixel[side], centre, half, along);
        for (int corner = 0; corner < 8; corner++) {
            Floats pixel = along[corner] * per_depth[corner];
            low = floats_min(floats_select(is_ahead[corner], pixel, low), low);
            high = floats_max(floats_select(is_ahead[corner], pixel, high), high);
        }
        Ints runs_low = ints(0), runs_high = ints(0);
        for (int corner = 0; corner < 8; corner++) {
            runs_low |= floats_less(along[corner], low * depths[corner]) & ~is_ahead[corner];
            runs_high |= floats_less(high * depths[corner], along[corner]) & ~is_ahead[corner];
        }
        outlines->low[side] = floats_select(runs_low & has_any, -endless, low);
        outlines->high[side] = floats_select(runs_high & has_any, endless, high);
    }
}
