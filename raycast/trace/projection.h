// Which of a tile's blocks each of eight boxes may cover.
#ifndef RAYCAST_TRACE_PROJECTION_H
#define RAYCAST_TRACE_PROJECTION_H
#include "raycast/trace/beam.h"

typedef struct {
    float forward[3];
    float to_pixel[2]
                  [3]; // A point p, from the eye, is at tile pixel (to_pixel . p) / (forward . p).
    float slack;
} RaycastProjection;

static inline RaycastProjection raycast_projection(const RaycastPinhole *pinhole) {
    RaycastProjection projection = {.slack = pinhole->slack};
    const float *steps[2] = {pinhole->right, pinhole->down};
    const float starts[2] = {pinhole->left, pinhole->top};
    memcpy(projection.forward, pinhole->forward, sizeof projection.forward);
    for (int side = 0; side < 2; side++) {
        const float *step = steps[side];
        float squared = step[0] * step[0] + step[1] * step[1] + step[2] * step[2];
        for (int axis = 0; axis < 3; axis++)
            projection.to_pixel[side][axis] =
                step[axis] / squared - starts[side] * pinhole->forward[axis];
    }
    return projection;
}

// How far boxes of these half sizes reach along (v - scale * w).
SIMD_INLINE Floats raycast_reach(const float v[3], Floats scale, const float w[3],
                                 const Floats half[3]) {
    Floats reach = floats(0);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        Floats along = floats_roughly_subtract_product(floats(v[axis]), scale, floats(w[axis]));
        Floats term = floats_abs(along) * half[axis];
        reach = axis ? reach + term : term;
    }
    return reach;
}

// floor(pixel / 4), clamped to 0..8.
SIMD_INLINE Ints raycast_pixel_to_block(Floats pixel) {
    return ints_truncate(floats_clamp(pixel, 0, RAYCAST_TILE_SIDE)) >> 2;
}

SIMD_INLINE Ints raycast_bit_range(Ints first, Ints end) {
    return ints_low_bits(end) & ~ints_low_bits(first);
}

// The planes are distances from the eye, and `padding` outweighs all rounding here. Gives the lower
// and upper 32 bits of each box's mask of blocks. Only the boxes in `present` matter.
SIMD_INLINE void raycast_project(const RaycastProjection *projection, const Floats low[3],
                                 const Floats high[3], float padding, unsigned present,
                                 Ints blocks[2]) {
    const float *forward = projection->forward;
    Floats centre[3], half[3]; // Both doubled, which cancels.
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        centre[axis] = high[axis] + low[axis];
        half[axis] = high[axis] - low[axis] + padding;
    }
    const float forward_size[3] = {fabsf(forward[0]), fabsf(forward[1]), fabsf(forward[2])};
    Floats depth = raycast_dot_constant(forward, centre);
    Floats depth_reach = raycast_dot_constant(forward_size, half);
    Floats nearest = depth - depth_reach, per_depth = 1.0f / depth, per_nearest = 1.0f / nearest;
    Floats along[2];
    Ints first[2], end[2];
    SIMD_UNROLL
    for (int side = 0; side < 2; side++) {
        const float *to_pixel = projection->to_pixel[side];
        along[side] = raycast_dot_constant(to_pixel, centre);
        Floats middle = along[side] * per_depth;
        Floats radius = raycast_reach(to_pixel, middle, forward, half) * per_nearest;
        // Pixel centres are at whole numbers.
        first[side] = raycast_pixel_to_block(middle + (1 - projection->slack) - radius);
        end[side] = raycast_pixel_to_block(middle + (4 + projection->slack) + radius);
    }
    // Close to the eye's plane that rectangle is loose, and across it meaningless. There, cull
    // against the tile's four sides, and give a box that crosses the plane the whole tile.
    if (ints_sign_bits(floats_less(nearest, depth_reach)) & present) {
        Ints outside = floats_less(depth + depth_reach, floats(0));
        Ints crosses = floats_less(nearest, floats(padding));
        Floats before = floats(-1 - projection->slack);
        Floats after = floats(RAYCAST_TILE_SIDE + projection->slack);
        SIMD_UNROLL
        for (int side = 0; side < 2; side++) {
            const float *to_pixel = projection->to_pixel[side];
            outside |= floats_less(along[side] - before * depth,
                                   -raycast_reach(to_pixel, before, forward, half));
            outside |= floats_less(raycast_reach(to_pixel, after, forward, half),
                                   along[side] - after * depth);
            first[side] &= ~crosses;
            end[side] = ints_select(crosses, ints(8), end[side]) & ~outside;
        }
    }
    Uints columns = (Uints)raycast_bit_range(first[0], end[0]);
    columns |= columns << 8;
    columns |= columns << 16;
    Ints from = first[1] << 3, to = end[1] << 3;
    blocks[0] = (Ints)columns & raycast_bit_range(from, to);
    blocks[1] =
        (Ints)columns & raycast_bit_range(ints_max(from - 32, ints(0)), ints_max(to - 32, ints(0)));
}
#endif
