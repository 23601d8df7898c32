// Noise that tiles, for the clouds and the face of the moon.
#ifndef RENDER_NOISE_TEXTURE_H
#define RENDER_NOISE_TEXTURE_H
#include <stdint.h>

enum { RENDER_NOISE_SIDE = 128 };

// Each word holds a texel and its three neighbours, so filtering takes one load.
typedef struct {
    uint32_t quads[RENDER_NOISE_SIDE * RENDER_NOISE_SIDE];
} RenderNoiseTexture;

void render_noise_texture_init(RenderNoiseTexture *texture);
#endif
