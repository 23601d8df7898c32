// Makes a coarser tile from four finer ones.
#ifndef APP_MAP_SHRINK_H
#define APP_MAP_SHRINK_H
#include "app/map/layout.h"

enum { APP_LINEAR_STEPS = 1 << 14 }; // Enough to tell the darkest shades of sRGB apart.

typedef struct {
    uint16_t linear[256];
    uint8_t srgb[APP_LINEAR_STEPS];
} AppShrinker;

void app_shrinker_init(AppShrinker *shrinker);
// Each pixel of the quarter is the mean of four, in linear light and weighted by alpha.
void app_shrink_into(const AppShrinker *shrinker, const uint8_t *rgba, uint8_t *coarse_rgba,
                     int quarter, int threads);
#endif
