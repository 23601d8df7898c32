// The colours of the sky and of the haze along vectors of rays.
#ifndef RAYCAST_SHADE_SKY_H
#define RAYCAST_SHADE_SKY_H
#include "raycast/shade/noise.h"
#include "raycast/shade/slots.h"
#include "render/sky.h"

typedef struct {
    Floats of[3];
} RaycastColors;

// Directions have unit length.
#define raycast_sky_colors SIMD_NAME(raycast_sky_colors)
void raycast_sky_colors(const RenderSky *sky, const RaycastVec3 *directions, RaycastSlots slots,
                        RaycastColors *colors);

#define raycast_panorama_colors SIMD_NAME(raycast_panorama_colors)
void raycast_panorama_colors(const RenderSky *sky, const RaycastVec3 *directions,
                             RaycastSlots slots, RaycastColors *colors);

// Adds the stars and the moon to the colours of the air.
#define raycast_add_night_sky SIMD_NAME(raycast_add_night_sky)
void raycast_add_night_sky(const RenderSky *sky, const RaycastVec3 *directions, RaycastSlots slots,
                           RaycastColors *colors);

// Falls from 1 as e^-x does, but with a longer tail.
SIMD_INLINE Floats raycast_decay(Floats x) {
    return 1.0f / ((1.0f + x) + x * x * (0.5f + x * 0.25f));
}

// The share of light that crosses this many cells of air.
SIMD_INLINE Floats raycast_air_clearness(const RenderSky *sky, const Floats direction[3],
                                         Floats length) {
    // A steep ray spends most of its way in thin, high air. Heights themselves must not matter, so
    // that a place looks the same wherever it is in the world.
    Floats thinness = 1.0f + 14.0f * direction[1] * direction[1], squared = thinness * thinness;
    Floats air = length * sky->haze_density;
    // raycast_decay(air / thinness), with one division.
    return squared * thinness /
           (squared * (thinness + air) + air * air * (0.5f * thinness + 0.25f * air));
}

// Adds the light of that air to `color`, and dims `through`, the share of what lies behind that
// still reaches the eye.
SIMD_INLINE void raycast_add_haze(const RenderSky *sky, const Floats direction[3], Floats clear,
                                  RaycastColors *color, RaycastColors *through) {
    Floats thick = 1.0f - clear;
    Floats glow = raycast_fourth_power(raycast_dot_constant(sky->true_sun, direction));
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        Floats haze = sky->thin_haze[channel] + glow * sky->glow[channel] +
                      thick * (sky->horizon[channel] - sky->thin_haze[channel]);
        color->of[channel] += through->of[channel] * thick * haze;
        through->of[channel] *= clear;
    }
}

SIMD_INLINE void raycast_pass_through_air(const RenderSky *sky, const Floats direction[3],
                                          Floats length, RaycastColors *color,
                                          RaycastColors *through) {
    if (sky->haze_density == 0) return;
    raycast_add_haze(sky, direction, raycast_air_clearness(sky, direction, length), color, through);
}

// How much of a surface this far away gives way to the sky.
SIMD_INLINE Floats raycast_fade(const RenderSky *sky, Floats distance) {
    Floats amount = floats_clamp((distance - sky->fade_start) * sky->fade_rate, 0, 1);
    return amount * amount * (3.0f - 2.0f * amount);
}
#endif
