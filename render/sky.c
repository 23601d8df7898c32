#include "render/sky.h"

#include "render/daylight.h"
#include "render/panorama.h"
#include "svo/light/light.h"

// The sky with the sun at one elevation. Others are blended from the two nearest.
typedef struct {
    double elevation;
    float sunlight[3], skylight[3], zenith[3], horizon[3], glow[3], cloud_lit[3], cloud_shade[3];
} Mood;

static const Mood moods[] = {
    {.elevation = -14,
     .sunlight = {0.065f, 0.095f, 0.18f}, // The moon's.
     .skylight = {0.020f, 0.029f, 0.062f},
     .zenith = {0.002f, 0.004f, 0.014f},
     .horizon = {0.010f, 0.017f, 0.042f},
     .glow = {0.004f, 0.002f, 0.004f},
     .cloud_lit = {0.020f, 0.026f, 0.048f},
     .cloud_shade = {0.008f, 0.012f, 0.026f}},
    {.elevation = RENDER_DUSK_ELEVATION,
     .skylight = {0.125f, 0.125f, 0.23f},
     .zenith = {0.020f, 0.036f, 0.12f},
     .horizon = {0.21f, 0.15f, 0.20f},
     .glow = {0.62f, 0.16f, 0.01f},
     .cloud_lit = {0.46f, 0.19f, 0.18f},
     .cloud_shade = {0.09f, 0.07f, 0.14f}},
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

// With no air: by the planet's light, and by the sun's.
static const Mood vacuum[] = {
    {.skylight = {0.030f, 0.040f, 0.070f}, .horizon = {0.001f, 0.001f, 0.003f}},
    {.sunlight = {1.30f, 1.28f, 1.22f},
     .skylight = {0.060f, 0.070f, 0.105f},
     .horizon = {0.001f, 0.001f, 0.003f}},
};

static void store(float to[3], CoreVec3 from) {
    for (int axis = 0; axis < 3; axis++) to[axis] = (float)from.at[axis];
}

static void place_moon(RenderSky *sky, const RenderScene *scene) {
    const double moon_radius = 0.042, planet_radius = 0.13, planet_elevation = 24;
    CoreVec3 towards = scene->is_airless
                           ? core_vec3_from_angles(0, planet_elevation)
                           : core_vec3_from_angles(scene->sun_azimuth + 180, -scene->sun_elevation);
    CoreCamera frame = core_camera_towards(core_vec3(0, 0, 0), towards, CORE_DEFAULT_FOV);
    double to_radii = 1 / (scene->is_airless ? planet_radius : moon_radius);
    store(sky->moon, towards);
    store(sky->moon_axes[0], core_vec3_scale(frame.right, to_radii));
    store(sky->moon_axes[1], core_vec3_scale(frame.up, to_radii));
    sky->stars = scene->is_airless ? 1 : (float)core_clamp_real(-scene->sun_elevation / 10, 0, 1);
}

static void blend(float to[3], const float low[3], const float high[3], float amount) {
    for (int channel = 0; channel < 3; channel++)
        to[channel] = low[channel] + (high[channel] - low[channel]) * amount;
}

static Mood blend_moods(const Mood *low, const Mood *high, double share) {
    const float amount = (float)core_clamp_real(share, 0, 1);
    Mood mood = {0};
    blend(mood.sunlight, low->sunlight, high->sunlight, amount);
    blend(mood.skylight, low->skylight, high->skylight, amount);
    blend(mood.zenith, low->zenith, high->zenith, amount);
    blend(mood.horizon, low->horizon, high->horizon, amount);
    blend(mood.glow, low->glow, high->glow, amount);
    blend(mood.cloud_lit, low->cloud_lit, high->cloud_lit, amount);
    blend(mood.cloud_shade, low->cloud_shade, high->cloud_shade, amount);
    return mood;
}

// An exhibit has the studio's light, until a clock takes the sun down.
static Mood mood_for(const RenderScene *scene, double elevation) {
    const double full_day = 20;
    if (scene->is_model && (!scene->has_clock || elevation >= full_day)) return studio;
    if (scene->is_airless) return blend_moods(&vacuum[0], &vacuum[1], elevation / 2 + 0.5);
    const Mood *low = moods;
    while (low + 2 < moods + CORE_COUNT(moods) && elevation > low[1].elevation) low++;
    const Mood outdoors = blend_moods(
        low, low + 1, (elevation - low->elevation) / (low[1].elevation - low->elevation));
    return scene->is_model ? blend_moods(&outdoors, &studio, elevation / full_day) : outdoors;
}

static void scale(float color[3], double factor) {
    for (int channel = 0; channel < 3; channel++) color[channel] *= (float)factor;
}

// One colour all round stands for a sky that is not ours, wherever that is not looked up.
static Mood even_mood(const RenderLighting *lighting, const float sunlight[3]) {
    Mood mood = {0};
    if (lighting->sky == RENDER_PANORAMA)
        render_panorama_skylight(lighting->panorama, mood.skylight);
    else
        memcpy(mood.skylight, lighting->sky_color, sizeof mood.skylight);
    memcpy(mood.zenith, mood.skylight, sizeof mood.zenith);
    memcpy(mood.horizon, mood.skylight, sizeof mood.horizon);
    memcpy(mood.sunlight, sunlight, sizeof mood.sunlight);
    return mood;
}

static Mood relight(Mood mood, const RenderLighting *lighting) {
    if (lighting->sky != RENDER_OWN_SKY) mood = even_mood(lighting, mood.sunlight);
    float *const of_sky[] = {mood.skylight, mood.zenith,    mood.horizon,
                             mood.glow,     mood.cloud_lit, mood.cloud_shade};
    for (size_t i = 0; i < CORE_COUNT(of_sky); i++) scale(of_sky[i], lighting->sky_strength);
    for (int channel = 0; channel < 3; channel++)
        mood.sunlight[channel] *= (float)lighting->sun_strength * lighting->sun_tint[channel];
    return mood;
}

static void light_ground(RenderSky *sky, const RenderLighting *lighting) {
    const double of_sky = 0.6 * lighting->sky_strength, of_sun = 0.4 * lighting->sun_strength;
    sky->ground_shadow = of_sun > 0 ? (float)(of_sky / (of_sky + of_sun)) : 1;
    if (lighting->ground != RENDER_PAINTED_GROUND) return;
    float albedo[3];
    core_linear_from_color(lighting->ground_color, albedo);
    for (int channel = 0; channel < 3; channel++) {
        sky->ground_in_shade[channel] = albedo[channel] * sky->skylight[channel];
        sky->ground_in_sun[channel] =
            albedo[channel] * sky->sunlight[channel] * fmaxf(sky->sun[1], 0);
    }
}

RenderSky render_sky_for(const RenderScene *scene, double distance, bool is_parallel,
                         const RenderNoiseTexture *noise) {
    CoreVec3 sun = core_vec3_from_angles(scene->sun_azimuth, scene->sun_elevation);
    double elevation = core_atan2_degrees(sun.y, sqrt(sun.x * sun.x + sun.z * sun.z));
    const RenderLighting *lighting = &scene->lighting;
    const Mood mood = relight(mood_for(scene, elevation), lighting);
    const bool has_air = lighting->sky == RENDER_OWN_SKY && !scene->is_airless;
    const double start = 0.5 - lighting->panorama_turn / 360;

    // An exhibit and a map have no haze. In a long view it thins, but less than in proportion, or
    // hills would lose their depth.
    bool has_haze = !scene->is_model && !is_parallel;
    float haze_length = 8000 * sqrtf(fmaxf((float)distance / 16384, 1));
    RenderSky sky = {
        .haze_density = has_haze && has_air ? 1 / haze_length : 0,
        .eye_daylight = 1,
        .fade_start = (float)distance * 0.75f,
        .fade_rate = has_haze ? 4 / (float)distance : 0,
        .is_studio = scene->is_model,
        .is_airless = scene->is_airless,
        .noise = noise,
        .kind = lighting->sky,
        .panorama = lighting->panorama,
        .panorama_start = (float)(start - floor(start)),
        .panorama_strength = (float)lighting->sky_strength,
    };
    store(sky.sun, render_daylight_direction(scene));
    store(sky.true_sun, sun);
    place_moon(&sky, scene);
    sky.stars *= lighting->sky == RENDER_OWN_SKY ? (float)fmin(lighting->sky_strength, 1) : 0;
    memcpy(sky.sunlight, mood.sunlight, sizeof sky.sunlight);
    memcpy(sky.skylight, mood.skylight, sizeof sky.skylight);
    memcpy(sky.zenith, mood.zenith, sizeof sky.zenith);
    memcpy(sky.horizon, mood.horizon, sizeof sky.horizon);
    memcpy(sky.glow, mood.glow, sizeof sky.glow);
    memcpy(sky.cloud_lit, mood.cloud_lit, sizeof sky.cloud_lit);
    memcpy(sky.cloud_shade, mood.cloud_shade, sizeof sky.cloud_shade);
    blend(sky.thin_haze, sky.zenith, sky.horizon, 0.4f);
    for (int channel = 0; channel < 3; channel++)
        sky.bounce[channel] = 0.17f * sky.sunlight[channel] * fmaxf(sky.sun[1], 0);
    light_ground(&sky, lighting);
    return sky;
}

void render_sky_find_eye(RenderSky *sky, SvoReader *reader, const RenderScene *scene,
                         const CoreCamera *camera) {
    if (scene->is_model || camera->ortho_height > 0) return;
    sky->eye_daylight = render_daylight_share(scene, svo_light_at(reader, camera->position).sky);
}
