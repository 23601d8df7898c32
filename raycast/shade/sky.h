// The sky, the haze and the light that they give, all in linear light and all set by the sun.
#ifndef RAYCAST_SHADE_SKY_H
#define RAYCAST_SHADE_SKY_H
#include "raycast/renderer.h"
#include "raycast/shade/noise_texture.h"
#include "raycast/shade/slots.h"
#include "svo/tree/reader.h"

typedef struct {
    float sun[3];      // The direction towards it, or at night towards the moon.
    float true_sun[3]; // Even below the horizon, whose air it still reddens.
    float sunlight[3]; // On a face that looks straight at it.
    float skylight[3]; // On open, level ground.
    float bounce[3];   // From the sunlit ground, on a face that looks down.
    float zenith[3], horizon[3], glow[3];
    float cloud_lit[3], cloud_shade[3];
    float thin_haze[3];
    float haze_density;             // Per cell.
    float eye_daylight;             // The share that roofs leave there.
    float fade_start, fade_rate;    // The world fades into the sky just short of the view distance.
    float stars;                    // Their brightness, and the moon's: from 0 to 1.
    float moon[3], moon_axes[2][3]; // Towards it, and across it in units of its radius.
    bool is_studio;
    bool is_airless; // No clouds, and a blue planet in the moon's place.
    const RaycastNoiseTexture *noise;
} RaycastSky;

RaycastSky raycast_sky_for(const RenderOptions *options, bool is_parallel,
                           const RaycastNoiseTexture *noise);
// Sets `eye_daylight`, which is 1 until then. Check `reader->starved` afterwards.
void raycast_sky_find_eye(RaycastSky *sky, SvoReader *reader, const RenderOptions *options,
                          const CoreCamera *camera);

typedef struct {
    Floats of[3];
} RaycastColors;

// Directions have unit length.
#define raycast_sky_colors SIMD_NAME(raycast_sky_colors)
void raycast_sky_colors(const RaycastSky *sky, const RaycastVec3 *directions, RaycastSlots slots,
                        RaycastColors *colors);

// Adds the stars and the moon to the colours of the air.
#define raycast_add_night_sky SIMD_NAME(raycast_add_night_sky)
void raycast_add_night_sky(const RaycastSky *sky, const RaycastVec3 *directions, RaycastSlots slots,
                           RaycastColors *colors);

// Falls from 1 as e^-x does, but with a longer tail.
SIMD_INLINE Floats raycast_decay(Floats x) {
    return 1.0f / ((1.0f + x) + x * x * (0.5f + x * 0.25f));
}

// The share of light that crosses this many cells of air.
SIMD_INLINE Floats raycast_air_clearness(const RaycastSky *sky, const Floats direction[3],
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
SIMD_INLINE void raycast_add_haze(const RaycastSky *sky, const Floats direction[3], Floats clear,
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

SIMD_INLINE void raycast_pass_through_air(const RaycastSky *sky, const Floats direction[3],
                                          Floats length, RaycastColors *color,
                                          RaycastColors *through) {
    if (sky->haze_density == 0) return;
    raycast_add_haze(sky, direction, raycast_air_clearness(sky, direction, length), color, through);
}

// How much of a surface this far away gives way to the sky.
SIMD_INLINE Floats raycast_fade(const RaycastSky *sky, Floats distance) {
    Floats amount = floats_clamp((distance - sky->fade_start) * sky->fade_rate, 0, 1);
    return amount * amount * (3.0f - 2.0f * amount);
}
#endif
