#include "raycast/trace/projection.h"

SIMD_INLINE void along_corners(const float direction[3], const Floats8 centre[3],
                               const Floats8 half[3], Floats8 corners[8]) {
    corners[0] = raycast_dot_constant8(direction, centre);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        Floats8 step = half[axis] * direction[axis];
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
void raycast_outline_exactly(const RaycastProjection *projection, const Floats8 centre[3],
                             const Floats8 half[3], RaycastOutlines *outlines) {
    const Floats8 endless = floats8(INFINITY);
    Floats8 depths[8], per_depth[8];
    Ints8 is_ahead[8], has_any = ints8(0);
    along_corners(projection->forward, centre, half, depths);
    for (int corner = 0; corner < 8; corner++) {
        has_any |= is_ahead[corner] = floats8_less(floats8(0x1p-40f), depths[corner]);
        per_depth[corner] = 1.0f / depths[corner];
    }
    for (int side = 0; side < 2; side++) {
        Floats8 along[8], low = endless, high = -endless;
        along_corners(projection->to_pixel[side], centre, half, along);
        for (int corner = 0; corner < 8; corner++) {
            Floats8 pixel = along[corner] * per_depth[corner];
            low = floats8_min(floats8_select(is_ahead[corner], pixel, low), low);
            high = floats8_max(floats8_select(is_ahead[corner], pixel, high), high);
        }
        Ints8 runs_low = ints8(0), runs_high = ints8(0);
        for (int corner = 0; corner < 8; corner++) {
            runs_low |= floats8_less(along[corner], low * depths[corner]) & ~is_ahead[corner];
            runs_high |= floats8_less(high * depths[corner], along[corner]) & ~is_ahead[corner];
        }
        outlines->low[side] = floats8_select(runs_low & has_any, -endless, low);
        outlines->high[side] = floats8_select(runs_high & has_any, endless, high);
    }
}
