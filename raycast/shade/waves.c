#include "raycast/shade/waves.h"

#include "raycast/shade/noise_texture.h"

#include <math.h>

#define TICKS_PER_SECOND 60.0
#define BEATS_PER_SECOND 0.7 // Of a wave one cell long. Longer ones beat more slowly, as at sea.

static float fraction(double turns) { return (float)(turns - floor(turns)); }

RaycastWaves raycast_waves_at(double ticks) {
    static const double texels_per_second[RAYCAST_SWELLS] = {-0.7, 2.6};
    const double seconds = ticks / TICKS_PER_SECOND;
    RaycastWaves waves;
    for (int i = 0; i < RAYCAST_WAVES; i++) {
        const double x = raycast_wave_counts[i][0], z = raycast_wave_counts[i][1];
        const double per_cell = sqrt(x * x + z * z) / RAYCAST_WAVE_PERIOD;
        waves.phases[i] = fraction(seconds * BEATS_PER_SECOND * sqrt(per_cell));
    }
    for (int i = 0; i < RAYCAST_SWELLS; i++)
        waves.drifts[i] =
            RAYCAST_NOISE_SIDE * fraction(seconds * texels_per_second[i] / RAYCAST_NOISE_SIDE);
    return waves;
}
