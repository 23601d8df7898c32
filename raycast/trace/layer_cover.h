// Which of a tile's blocks meet a layer of a leaf's faces, judged from the rays at their corners.
// Where cells are large in the picture, most blocks miss a layer altogether or lie wholly on it.
#ifndef RAYCAST_TRACE_LAYER_COVER_H
#define RAYCAST_TRACE_LAYER_COVER_H
#include "raycast/trace/tile_walk.h"

// Makes sure that the walk has the slopes of these blocks.
#define raycast_bound_slopes SIMD_NAME(raycast_bound_slopes)
void raycast_bound_slopes(RaycastTileWalk *walk, uint64_t blocks);

// Lengths are in the leaf's cells. Cell (u, v) of a mask is bit u + 8 v.
typedef struct {
    int axis;
    float plane;  // From the eye.
    float eye[2]; // Along u and v, from the leaf's origin.
    uint32_t solid, exposed;
} RaycastFaceLayer;

typedef struct {
    uint64_t wholly; // Every ray's line crosses the plane at a solid cell.
    uint64_t partly; // The others of which some ray may cross it at an exposed face.
} RaycastLayerCover;

SIMD_INLINE RaycastLayerCover raycast_cover_layer(const RaycastSlopes *slopes,
                                                  const RaycastFaceLayer *layer, uint64_t blocks) {
    const float margin = 0x1p-12f; // The slopes' own margin vanishes at a plane through the eye.
    const Floats8 backwards = floats8(-layer->plane);
    const Floats8(*low_slopes)[3][2] = layer->plane > 0 ? slopes->least : slopes->most;
    const Floats8(*high_slopes)[3][2] = layer->plane > 0 ? slopes->most : slopes->least;
    uint64_t clear = 0, wholly = 0;
    RAYCAST_EACH_ROW (row, blocks) {
        Ints8 first[2], end[2], is_inside = ints8(-1);
        SIMD_UNROLL
        for (int side = 0; side < 2; side++) {
            Floats8 low = floats8_roughly_subtract_product(
                floats8(layer->eye[side] - margin), backwards, low_slopes[row][layer->axis][side]);
            Floats8 past =
                floats8_roughly_subtract_product(floats8(layer->eye[side] + (1 + margin)),
                                                 backwards, high_slopes[row][layer->axis][side]);
            is_inside &= ~(Ints8)low & floats8_less(past, floats8(SVO_LEAF_SIDE + 1));
            first[side] = ints8_truncate(floats8_clamp(low, 0, SVO_LEAF_SIDE));
            end[side] = ints8_truncate(floats8_clamp(past, 0, SVO_LEAF_SIDE));
        }
        const Ints8 cells = raycast_in_every_byte(raycast_bit_range(first[0], end[0])) &
                            raycast_bit_range(first[1] << 3, end[1] << 3);
        const Ints8 is_clear = ints8_equal(cells & (int32_t)layer->exposed, ints8(0));
        const Ints8 is_solid = ints8_equal(cells & (int32_t)~layer->solid, ints8(0));
        clear |= (uint64_t)ints8_sign_bits(is_clear) << 8 * row;
        wholly |= (uint64_t)ints8_sign_bits(is_solid & is_inside) << 8 * row;
    }
    blocks &= ~clear;
    return (RaycastLayerCover){blocks & wholly, blocks & ~wholly};
}
#endif
