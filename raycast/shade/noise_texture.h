// Noise that tiles, for the clouds and the face of the moon.
#ifndef RAYCAST_SHADE_NOISE_TEXTURE_H
#define RAYCAST_SHADE_NOISE_TEXTURE_H
#include "raycast/maths.h"

enum { RAYCAST_NOISE_SIDE = 128 };

// Each word holds a texel and its three neighbours, so filtering takes one load.
typedef struct {
    uint32_t quads[RAYCAST_NOISE_SIDE * RAYCAST_NOISE_SIDE];
} RaycastNoiseTexture;

void raycast_noise_texture_init(RaycastNoiseTexture *texture);

// From -0.5 to 0.5. The coordinates are in texels.
SIMD_INLINE Floats raycast_sample_noise(const RaycastNoiseTexture *texture, Floats x, Floats y) {
    Ints column = ints_floor(x), row = ints_floor(y), quads;
    Ints index =
        (column & (RAYCAST_NOISE_SIDE - 1)) + (row & (RAYCAST_NOISE_SIDE - 1)) * RAYCAST_NOISE_SIDE;
    SIMD_UNROLL
    for (int lane = 0; lane < SIMD_LANES; lane++)
        quads[lane] = (int32_t)texture->quads[index[lane]];
    Floats corners[4];
    SIMD_UNROLL
    for (int corner = 0; corner < 4; corner++)
        corners[corner] = floats_from_ints(quads >> 8 * corner & 0xff);
    Floats value =
        raycast_bilinear(corners, x - floats_from_ints(column), y - floats_from_ints(row));
    return value * (1.0f / 255) - 0.5f;
}
#endif
