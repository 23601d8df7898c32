#include "render/noise_texture.h"
#include "core/math/maths.h"

enum { SIDE = RENDER_NOISE_SIDE };

enum { FINEST = 4, MOST_POINTS = SIDE / FINEST };

// The slope at each point of a lattice, hashed from that point.
typedef struct {
    float across[MOST_POINTS][MOST_POINTS], down[MOST_POINTS][MOST_POINTS];
} Slopes;

static void find_slopes(int period, Slopes *slopes) {
    for (int row = 0; row < SIDE / period; row++)
        for (int column = 0; column < SIDE / period; column++) {
            const uint64_t bits =
                core_mix64((uint64_t)column | (uint64_t)row << 16 | (uint64_t)period << 32);
            slopes->across[row][column] = (float)(bits & 0xff) / 127.5f - 1;
            slopes->down[row][column] = (float)(bits >> 8 & 0xff) / 127.5f - 1;
        }
}

// The height at (dx, dy) of a plane through a lattice point.
static inline __attribute__((always_inline)) float
ramp(const Slopes *slopes, unsigned column, unsigned row, unsigned period, float dx, float dy) {
    column %= SIDE / period;
    row %= SIDE / period;
    return slopes->across[row][column] * dx + slopes->down[row][column] * dy;
}

static float ease(float x) { return x * x * (3 - 2 * x); }

// Inlined, so that each period divides as a constant.
static inline __attribute__((always_inline)) float gradient_noise(const Slopes *slopes, unsigned x,
                                                                  unsigned y, unsigned period) {
    unsigned column = x / period, row = y / period;
    float dx = ((float)(x % period) + 0.5f) / (float)period;
    float dy = ((float)(y % period) + 0.5f) / (float)period;
    float rows[2];
    for (unsigned below = 0; below < 2; below++) {
        float left = ramp(slopes, column, row + below, period, dx, dy - (float)below);
        float right = ramp(slopes, column + 1, row + below, period, dx - 1, dy - (float)below);
        rows[below] = left + (right - left) * ease(dx);
    }
    return rows[0] + (rows[1] - rows[0]) * ease(dy);
}

void render_noise_texture_init(RenderNoiseTexture *texture) {
    uint8_t texels[SIDE][SIDE];
    Slopes slopes[4];
    for (int octave = 0; octave < 4; octave++) find_slopes(FINEST << octave, &slopes[octave]);
    for (unsigned y = 0; y < SIDE; y++)
        for (unsigned x = 0; x < SIDE; x++) {
            float value = 0.45f * gradient_noise(&slopes[3], x + 5, y + 11, 32) +
                          0.55f * gradient_noise(&slopes[2], x + 3, y + 6, 16) +
                          0.33f * gradient_noise(&slopes[1], x + 1, y + 2, 8) +
                          0.16f * gradient_noise(&slopes[0], x, y, FINEST);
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
