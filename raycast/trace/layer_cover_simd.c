#include "raycast/trace/layer_cover.h"

// In pixels. A ray's keys, and the arithmetic here, are those of a direction that is off by a few
// parts in 2^20, and this is several times as far as that could move it in the picture.
static float rounding_margin(const RaycastTileWalk *walk) {
    const RaycastPinhole *pinhole = &walk->beam->pinhole;
    const float scale = walk->projection.pixels_a_radian;
    const float off_centre =
        fabsf(pinhole->left) + fabsf(pinhole->top) + 2 * (RAYCAST_TILE_SIDE + pinhole->slack);
    const float length = 2 + off_centre / scale;
    return 0x1p-18f * length * length * scale;
}

SIMD_INLINE void bound_axis(const Floats8 directions[4][3], int axis, Floats8 least[2],
                            Floats8 most[2]) {
    const int others[2] = {raycast_u_axis(axis), raycast_v_axis(axis)};
    Ints8 turns = ints8(0); // Some ray of the block runs along the planes.
    least[0] = least[1] = floats8(INFINITY);
    most[0] = most[1] = floats8(-INFINITY);
    SIMD_UNROLL
    for (int corner = 0; corner < 4; corner++) {
        const Floats8 along = directions[corner][axis], inverse = 1.0f / along;
        turns |= floats8_less_equal(along * directions[0][axis], floats8(0));
        SIMD_UNROLL
        for (int side = 0; side < 2; side++) {
            const Floats8 slope = directions[corner][others[side]] * inverse;
            least[side] = floats8_min(slope, least[side]);
            most[side] = floats8_max(slope, most[side]);
        }
    }
    SIMD_UNROLL
    for (int side = 0; side < 2; side++) {
        least[side] = floats8_select(turns, floats8(-INFINITY), least[side]);
        most[side] = floats8_select(turns, floats8(INFINITY), most[side]);
    }
}

void raycast_bound_slopes(RaycastTileWalk *walk, uint64_t blocks) {
    const RaycastPinhole *pinhole = &walk->beam->pinhole;
    const float margin = rounding_margin(walk), last = RAYCAST_BLOCK_SIDE - 1;
    const Floats8 lefts = floats8_from_ints(SIMD_EIGHT_INDEX * RAYCAST_BLOCK_SIDE) + pinhole->left;
    const Floats8 xs[2] = {lefts + (pinhole->least_stray[0] - margin),
                           lefts + (pinhole->most_stray[0] + last + margin)};
    RAYCAST_EACH_ROW (row, blocks & ~walk->has_slopes) {
        const float top = pinhole->top + (float)(RAYCAST_BLOCK_SIDE * row);
        const float ys[2] = {top + (pinhole->least_stray[1] - margin),
                             top + (pinhole->most_stray[1] + last + margin)};
        Floats8 directions[4][3];
        SIMD_UNROLL
        for (int corner = 0; corner < 4; corner++) {
            SIMD_UNROLL
            for (int axis = 0; axis < 3; axis++)
                directions[corner][axis] =
                    (pinhole->forward[axis] + ys[corner >> 1] * pinhole->down[axis]) +
                    xs[corner & 1] * pinhole->right[axis];
        }
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++)
            bound_axis((const Floats8(*)[3])directions, axis, walk->slopes.least[row][axis],
                       walk->slopes.most[row][axis]);
        walk->has_slopes |= raycast_row_blocks(row);
    }
}
