#include "render/waves.h"

#include "core/math/maths.h"
#include "render/noise_texture.h"

#include <math.h>

#define TICKS_PER_SECOND 60.0
#define BEATS_PER_SECOND 0.7 // Of a wave one cell long. Longer ones beat more slowly, as at sea.

static float fraction(double turns) { return (float)(turns - floor(turns)); }

RenderWaves render_waves_at(double ticks) {
    static const double texels_per_second[RENDER_SWELLS] = {-0.7, 2.6};
    const double seconds = ticks / TICKS_PER_SECOND;
    RenderWaves waves;
    for (int i = 0; i < RENDER_WAVES; i++) {
        const double x = render_wave_counts[i][0], z = render_wave_counts[i][1];
        const double per_cell = sqrt(x * x + z * z) / RENDER_WAVE_PERIOD;
        waves.phases[i] = fraction(seconds * BEATS_PER_SECOND * sqrt(per_cell));
    }
    for (int i = 0; i < RENDER_SWELLS; i++)
        waves.drifts[i] =
            RENDER_NOISE_SIDE * fraction(seconds * texels_per_second[i] / RENDER_NOISE_SIDE);
    return waves;
}
