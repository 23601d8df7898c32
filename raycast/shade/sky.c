#include "raycast/shade/sky.h"

// The sky with the sun at one elevation. Others are blended from the two nearest.
typedef struct {
    double elevation;
    float sunlight[3], skylight[3], zenith[3], horizon[3], glow[3], cloud_lit[3], cloud_shade[3];
} Mood;

static const Mood moods[] = {
    {.elevation = -14,
     .sunlight = {0.10f, 0.05f, 0.04f},
     .skylight = {0.030f, 0.042f, 0.085f},
     .zenith = {0.003f, 0.006f, 0.020f},
     .horizon = {0.014f, 0.022f, 0.050f},
     .glow = {0.010f, 0.006f, 0.010f},
     .cloud_lit = {0.020f, 0.026f, 0.048f},
     .cloud_shade = {0.008f, 0.012f, 0.026f}},
    {.elevation = 0,
     .sunlight = {1.30f, 0.42f, 0.12f},
     .skylight = {0.17f, 0.17f, 0.28f},
     .zenith = {0.035f, 0.065f, 0.19f},
     .horizon = {0.42f, 0.27f, 0.27f},
     .glow = {0.95f, 0.30f, 0.02f},
     .cloud_lit = {0.95f, 0.42f, 0.27f},
     .cloud_shade = {0.19f, 0.14f, 0.22f}},
    {.elevation = 12,
     .sunlight = {1.70f, 1.14f, 0.60f},
     .skylight = {0.20f, 0.27f, 0.41f},
     .zenith = {0.060f, 0.17f, 0.48f},
     .horizon = {0.64f, 0.60f, 0.62f},
     .glow = {0.62f, 0.32f, 0.06f},
     .cloud_lit = {1.25f, 0.98f, 0.76f},
     .cloud_shade = {0.40f, 0.39f, 0.50f}},
    {.elevation = 32,
     .sunlight = {1.30f, 1.16f, 0.92f},
     .skylight = {0.21f, 0.30f, 0.46f},
     .zenith = {0.055f, 0.20f, 0.64f},
     .horizon = {0.56f, 0.72f, 0.92f},
     .glow = {0.26f, 0.20f, 0.08f},
     .cloud_lit = {1.55f, 1.50f, 1.42f},
     .cloud_shade = {0.52f, 0.60f, 0.76f}},
    {.elevation = 90,
     .sunlight = {0.98f, 0.92f, 0.80f},
     .skylight = {0.24f, 0.33f, 0.48f},
     .zenith = {0.060f, 0.22f, 0.68f},
     .horizon = {0.56f, 0.73f, 0.95f},
     .glow = {0.18f, 0.16f, 0.10f},
     .cloud_lit = {1.32f, 1.30f, 1.28f},
     .cloud_shade = {0.56f, 0.64f, 0.80f}},
};

// Near-white light from any direction, so that a model shows the colours that it was painted in.
static const Mood studio = {
    .sunlight = {0.90f, 0.84f, 0.74f},
    .skylight = {0.50f, 0.54f, 0.61f},
    .zenith = {0.62f, 0.68f, 0.78f},
    .horizon = {0.20f, 0.235f, 0.30f},
};

static void blend(float to[3], const float low[3], const float high[3], float amount) {
    for (int channel = 0; channel < 3; channel++)
        to[channel] = low[channel] + (high[channel] - low[channel]) * amount;
}

RaycastSky raycast_sky_for(const RaycastOptions *options, bool is_parallel,
                           const RaycastNoiseTexture *noise) {
    CoreVec3 sun = core_vec3_from_angles(options->sun_azimuth, options->sun_elevation);
    double elevation = core_atan2_degrees(sun.y, sqrt(sun.x * sun.x + sun.z * sun.z));
    const Mood *low = moods;
    while (low + 2 < moods + CORE_COUNT(moods) && elevation > low[1].elevation) low++;
    const Mood *high = low + 1;
    float amount = (float)core_clamp_real(
        (elevation - low->elevation) / (high->elevation - low->elevation), 0, 1);
    if (options->is_model) low = high = &studio;

    // An exhibit and a map have no haze. In a long view it thins, but less than in proportion, or
    // hills would lose their depth.
    bool has_haze = !options->is_model && !is_parallel;
    float haze_length = 8000 * sqrtf(fmaxf((float)options->distance / 16384, 1));
    RaycastSky sky = {
        .sun = {(float)sun.x, (float)sun.y, (float)sun.z},
        .haze_density = has_haze ? 1 / haze_length : 0,
        .fade_start = (float)options->distance * 0.75f,
        .fade_rate = has_haze ? 4 / (float)options->distance : 0,
        .is_studio = options->is_model,
        .noise = noise,
    };
    blend(sky.sunlight, low->sunlight, high->sunlight, amount);
    blend(sky.skylight, low->skylight, high->skylight, amount);
    blend(sky.zenith, low->zenith, high->zenith, amount);
    blend(sky.horizon, low->horizon, high->horizon, amount);
    blend(sky.glow, low->glow, high->glow, amount);
    blend(sky.cloud_lit, low->cloud_lit, high->cloud_lit, amount);
    blend(sky.cloud_shade, low->cloud_shade, high->cloud_shade, amount);
    blend(sky.thin_haze, sky.zenith, sky.horizon, 0.4f);
    for (int channel = 0; channel < 3; channel++)
        sky.bounce[channel] = 0.17f * sky.sunlight[channel] * fmaxf(sky.sun[1], 0);
    return sky;
}
