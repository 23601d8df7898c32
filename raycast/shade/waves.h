// The shape of the waves on the top of a liquid.
#ifndef RAYCAST_SHADE_WAVES_H
#define RAYCAST_SHADE_WAVES_H
#include "raycast/shade/noise.h"
#include "raycast/shade/slots.h"
#include "render/waves.h"

enum { RAYCAST_MAP_PERIODS = 16 }; // In which the ripples of a parallel view repeat.

typedef struct {
    const RenderNoiseTexture *noise;
    const RenderWaves *waves;
    bool is_map; // Seen by parallel rays.
} RaycastSea;

typedef struct {
    Floats x, z;      // In periods.
    Floats footprint; // Of a pixel, in cells.
    RaycastNoisePlace in_noise;
    Floats height; // Of the last noise.
} RaycastWavePlace;

typedef struct {
    Floats slope[2]; // Of the surface, along x and z.
} RaycastRipples;

// The point is so far along x and z from a cell's corner. `span` is a pixel's width there, and
// `descent` the ray's direction along y.
SIMD_INLINE void raycast_place_on_waves(const RaycastSea *sea, const Ints cell[3], Floats x,
                                        Floats z, Floats span, Floats descent,
                                        RaycastWavePlace *place) {
    const int last = (sea->is_map ? RAYCAST_MAP_PERIODS : 1) * RENDER_WAVE_PERIOD - 1;
    place->x = (floats_from_ints(cell[0] & last) + x) * (1.0f / RENDER_WAVE_PERIOD);
    place->z = (floats_from_ints(cell[2] & last) + z) * (1.0f / RENDER_WAVE_PERIOD);
    place->footprint = span / floats_sqrt(floats_abs(descent) + 0.002f);
    place->height = floats(0);
}

// False if they are too far off to show any.
#define raycast_slope_waves SIMD_NAME(raycast_slope_waves)
bool raycast_slope_waves(const RaycastSea *sea, RaycastWavePlace *places, RaycastSlots slots,
                         RaycastRipples *ripples);
#endif
