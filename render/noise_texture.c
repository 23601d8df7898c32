#include "render/noise_texture.h"
#include "core/math/maths.h"

enum { SIDE = RENDER_NOISE_SIDE };

// The height at (dx, dy) of a plane through a lattice point, with a slope hashed from that point.
static inline __attribute__((always_inline)) float ramp(int column, int row, int period, float dx,
                                                        float dy) {
    int lattice = SIDE / period;
    uint64_t bits = core_mix64((uint64_t)(column % lattice) | (uint64_t)(row % lattice) << 16 |
                               (uint64_t)period << 32);
    return ((float)(bits & 0xff) / 127.5f - 1) * dx + ((float)(bits >> 8 & 0xff) / 127.5f - 1) * dy;
}

static float ease(float x) { return x * x * (3 - 2 * x); }

// Inlined, so that each period divides as a constant.
static inline __attribute__((always_inline)) float gradient_noise(int x, int y, int period) {
    int column = x / period, row = y / period;
    float dx = ((float)(x % period) + 0.5f) / (float)period;
    float dy = ((float)(y % period) + 0.5f) / (float)period;
    float rows[2];
    for (int below = 0; below < 2; below++) {
        float left = ramp(column, row + below, period, dx, dy - (float)below);
        float right = ramp(column + 1, row + below, period, dx - 1, dy - (float)below);
        rows[below] = left + (right - left) * ease(dx);
    }
    return rows[0] + (rows[1] - rows[0]) * ease(dy);
}

void render_noise_texture_init(RenderNoiseTexture *texture) {
    uint8_t texels[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            float value = 0.45f * gradient_noise(x + 5, y + 11, 32) +
                          0.55f * gradient_noise(x + 3, y + 6, 16) +
                          0.33f * gradient_noise(x + 1, y + 2, 8) + 0.16f * gradient_noise(x, y, 4);
            texels[y][x] = (uint8_t)core_clamp_real(128 + 255 * value, 0, 255);
        }
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            uint32_t quad = 0;
            for (int corner = 0; corner < 4; corner++)
                quad |= (uint32_t)texels[(y + corner / 2) % SIDE][(x + corner % 2) % SIDE]
                        << 8 * corner;
            texture->quads[x + SIDE * y] = quad;
        }
}
