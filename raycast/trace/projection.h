// Where eight boxes lie in the picture, and which of a tile's blocks each may cover.
#ifndef RAYCAST_TRACE_PROJECTION_H
#define RAYCAST_TRACE_PROJECTION_H
#include "raycast/trace/beam.h"
#include "raycast/trace/cover.h"

// A point p, from the eye, is (to_pixel . p) / (forward . p) pixels from the picture's middle.
typedef struct {
    float forward[3], to_pixel[2][3];
    float before[2], after[2]; // From such a place to the tile's first block, and past its last.
    float pixels_a_radian;     // In the middle of the picture.
} RaycastProjection;

static inline RaycastProjection raycast_projection(const RaycastPinhole *pinhole) {
    RaycastProjection projection;
    const float *steps[2] = {pinhole->right, pinhole->down};
    const float starts[2] = {pinhole->left, pinhole->top};
    memcpy(projection.forward, pinhole->forward, sizeof projection.forward);
    for (int side = 0; side < 2; side++) {
        const float *step = steps[side];
        float scale = 1 / (step[0] * step[0] + step[1] * step[1] + step[2] * step[2]);
        for (int axis = 0; axis < 3; axis++) projection.to_pixel[side][axis] = step[axis] * scale;
        projection.pixels_a_radian = sqrtf(scale);
        // Pixel centres are at whole numbers.
        projection.before[side] = (1 - pinhole->most_stray[side]) - starts[side];
        projection.after[side] = (4 - pinhole->least_stray[side]) - starts[side];
    }
    return projection;
}

// In pixels from the picture's middle, across and then down. A side may be infinite.
typedef struct {
    Floats8 low[2], high[2];
} RaycastOutlines;

// From the corners of boxes with these centres and half sizes, even across the eye's plane.
#define raycast_outline_exactly SIMD_NAME(raycast_outline_exactly)
void raycast_outline_exactly(const RaycastProjection *projection, const Floats8 centre[3],
                             const Floats8 half[3], RaycastOutlines *outlines);

// How far boxes of these half sizes reach along (v - scale * w).
SIMD_INLINE Floats8 raycast_reach(const float v[3], Floats8 scale, const float w[3],
                                  const Floats8 half[3]) {
    Floats8 reach = floats8(0);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        Floats8 along = floats8_roughly_subtract_product(floats8(v[axis]), scale, floats8(w[axis]));
        Floats8 term = floats8_abs(along) * half[axis];
        reach = axis ? reach + term : term;
    }
    return reach;
}

// The planes are distances from the eye, and `padding` outweighs all rounding here. Only the boxes
// in `present` matter.
SIMD_INLINE void raycast_outline(const RaycastProjection *projection, const Floats8 low[3],
                                 const Floats8 high[3], float padding, unsigned present,
                                 RaycastOutlines *outlines) {
    const float *forward = projection->forward;
    Floats8 centre[3], half[3]; // Both doubled, which cancels.
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        centre[axis] = high[axis] + low[axis];
        half[axis] = high[axis] - low[axis] + padding;
    }
    const float forward_size[3] = {fabsf(forward[0]), fabsf(forward[1]), fabsf(forward[2])};
    Floats8 depth = raycast_dot_constant8(forward, centre);
    Floats8 depth_reach = raycast_dot_constant8(forward_size, half);
    // The quick rectangle below is loose near the eye's plane, and meaningless across it.
    if (ints8_sign_bits(floats8_less(depth, 12.0f * depth_reach)) & present) {
        raycast_outline_exactly(projection, centre, half, outlines);
        return;
    }
    Floats8 per_depth = 1.0f / depth, per_nearest = 1.0f / (depth - depth_reach);
    SIMD_UNROLL
    for (int side = 0; side < 2; side++) {
        const float *to_pixel = projection->to_pixel[side];
        Floats8 middle = raycast_dot_constant8(to_pixel, centre) * per_depth;
        Floats8 radius = raycast_reach(to_pixel, middle, forward, half) * per_nearest;
        outlines->low[side] = middle - radius;
        outlines->high[side] = middle + radius;
    }
}

// floor(pixel / 4), clamped to 0..8.
SIMD_INLINE Ints8 raycast_pixel_to_block(Floats8 pixel) {
    return ints8_truncate(floats8_clamp(pixel, 0, RAYCAST_TILE_SIDE)) >> 2;
}

SIMD_INLINE Ints8 raycast_bit_range(Ints8 first, Ints8 end) {
    return ints8_low_bits(end) & ~ints8_low_bits(first);
}

SIMD_INLINE Ints8 raycast_in_every_byte(Ints8 lowest) {
    Uints8 both = (Uints8)lowest | (Uints8)lowest << 8;
    return (Ints8)(both | both << 16);
}

SIMD_INLINE void raycast_cover_blocks(const RaycastProjection *projection,
                                      const RaycastOutlines *outlines, RaycastCover *cover) {
    Ints8 first[2], end[2];
    SIMD_UNROLL
    for (int side = 0; side < 2; side++) {
        first[side] = raycast_pixel_to_block(outlines->low[side] + projection->before[side]);
        end[side] = raycast_pixel_to_block(outlines->high[side] + projection->after[side]);
    }
    Ints8 columns = raycast_in_every_byte(raycast_bit_range(first[0], end[0]));
    Ints8 from = first[1] << 3, to = end[1] << 3;
    cover->words[0] = columns & raycast_bit_range(from, to);
    cover->words[1] =
        columns & raycast_bit_range(ints8_max(from - 32, ints8(0)), ints8_max(to - 32, ints8(0)));
}
#endif
