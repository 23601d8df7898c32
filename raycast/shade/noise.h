// Samples the texture of noise.
#ifndef RAYCAST_SHADE_NOISE_H
#define RAYCAST_SHADE_NOISE_H
#include "raycast/trace/maths.h"
#include "render/noise_texture.h"

typedef struct {
    Ints index;
    Floats across, down; // From that texel towards its neighbours.
} RaycastNoisePlace;

// The coordinates are in texels.
SIMD_INLINE void raycast_place_in_noise(Floats x, Floats y, RaycastNoisePlace *place) {
    Ints column = ints_floor(x), row = ints_floor(y);
    place->index =
        (column & (RENDER_NOISE_SIDE - 1)) + (row & (RENDER_NOISE_SIDE - 1)) * RENDER_NOISE_SIDE;
    place->across = x - floats_from_ints(column);
    place->down = y - floats_from_ints(row);
}

// From -0.5 to 0.5.
SIMD_INLINE Floats raycast_noise_at(const RenderNoiseTexture *texture,
                                    const RaycastNoisePlace *place) {
    Uints quads = (Uints)ints_gather(texture->quads, &place->index);
    Floats corners[4];
    SIMD_UNROLL
    for (int corner = 0; corner < 4; corner++)
        corners[corner] = floats_from_ints((Ints)(quads >> 8 * corner & 0xff));
    return raycast_bilinear(corners, place->across, place->down) * (1.0f / 255) - 0.5f;
}
#endif
