#include "app/map/shrink.h"

#include "core/image/image.h"

enum { HALF = APP_TILE_SIDE / 2, ROW_BYTES = 4 * APP_TILE_SIDE, OPAQUE = 4 * 255 };

void app_shrinker_init(AppShrinker *shrinker) {
    const double top = APP_LINEAR_STEPS - 1;
    int step = 0;
    for (int shade = 0; shade < 256; shade++) {
        shrinker->linear[shade] = (uint16_t)(core_linear_from_srgb(shade / 255.0) * top + 0.5);
        const double next = core_linear_from_srgb((shade + 0.5) / 255) * top;
        while (step < APP_LINEAR_STEPS && step < next) shrinker->srgb[step++] = (uint8_t)shade;
    }
}

static void shrink_pixel(const AppShrinker *shrinker, const uint8_t *a, uint8_t *to) {
    const uint8_t *b = a + 4, *c = a + ROW_BYTES, *d = c + 4;
    const uint16_t *linear = shrinker->linear;
    const int alpha = a[3] + b[3] + c[3] + d[3];
    to[3] = (uint8_t)((alpha + 2) / 4);
    for (int i = 0; i < 3; i++) {
        const int mean = alpha == OPAQUE
                             ? (linear[a[i]] + linear[b[i]] + linear[c[i]] + linear[d[i]] + 2) / 4
                         : alpha == 0 ? 0
                                      : (linear[a[i]] * a[3] + linear[b[i]] * b[3] +
                                         linear[c[i]] * c[3] + linear[d[i]] * d[3] + alpha / 2) /
                                            alpha;
        to[i] = shrinker->srgb[mean];
    }
}

void app_shrink_into(const AppShrinker *shrinker, const uint8_t *rgba, uint8_t *coarse_rgba,
                     int quarter, int threads) {
    uint8_t *corner =
        coarse_rgba + (size_t)(quarter >> 1) * HALF * ROW_BYTES + (size_t)(quarter & 1) * HALF * 4;
#pragma omp parallel for num_threads(threads)
    for (size_t y = 0; y < HALF; y++)
        for (size_t x = 0; x < HALF; x++)
            shrink_pixel(shrinker, rgba + 2 * y * ROW_BYTES + 8 * x,
                         corner + y * ROW_BYTES + 4 * x);
}
