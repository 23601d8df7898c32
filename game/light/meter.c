#include "game/light/meter.h"

#include "raycast/trace/tracer.h"
#include "render/casters.h"
#include "render/daylight.h"
#include "render/falloff.h"
#include "render/sky.h"
#include "svo/light/light.h"

// A thing's faces look all ways, so it takes this share of the light that comes from one.
#define FACING 0.6f
#define FULL_LUMINANCE 2.56f

static bool is_clear(RaycastTracer *tracer, CoreVec3 from, CoreVec3 direction, double distance) {
    RaycastRay ray = {.origin = raycast_origin_at(from)};
    for (int axis = 0; axis < 3; axis++) {
        ray.direction[axis] = (float)direction.at[axis];
        ray.inverse[axis] = 1 / ray.direction[axis];
    }
    const RaycastQuery query = {
        .distance = (float)distance,
        .detail = {.centre = ray.origin.cell, .reach = INFINITY, .range = INFINITY},
        .filter.skips_all = true,
        .limits = raycast_box_around(ray.origin.cell, distance),
    };
    // No hit is a negative key, and so the greatest when unsigned.
    return (uint32_t)raycast_walk_ray(tracer, &query, &ray).key > core_float_bits(query.distance);
}

// Is an object in the way of the light, or of the sun if that is NULL? One that holds the point is
// the thing whose light is asked for.
static bool is_shaded(const RenderScene *scene, const CoreLight *light, CoreVec3 point,
                      CoreVec3 direction, double distance) {
    for (int index = 0; index < scene->instance_count; index++) {
        RenderCaster caster;
        if (render_caster_of(&scene->instances[index], &caster) &&
            (!light || render_caster_shades(&caster, light)) &&
            render_caster_stops(&caster, point, direction, distance) &&
            !render_caster_holds(&caster, point))
            return true;
    }
    return false;
}

static bool sees(RaycastTracer *tracer, const RenderScene *scene, const CoreLight *light,
                 CoreVec3 point, CoreVec3 direction, double distance) {
    return is_clear(tracer, point, direction, distance) &&
           !is_shaded(scene, light, point, direction, distance);
}

// The share of its colour that reaches the point.
static float carried_share(RaycastTracer *tracer, const RenderScene *scene, const CoreLight *light,
                           CoreVec3 point) {
    CoreVec3 offset = core_vec3_subtract(light->position, point);
    double distance = core_vec3_length(offset), range = fminf(light->range, CORE_MAX_LIGHT_RANGE);
    if (!(distance < range) ||
        (distance > 0 && !sees(tracer, scene, light, point, core_vec3_normalize(offset), distance)))
        return 0;
    return FACING * render_falloff(floats((float)(distance * distance / (range * range))))[0];
}

// Scripts compare this with numbers of their own, so it stays as it is whatever pictures come to
// look like. It rises from 0 in the dark to 1 at FULL_LUMINANCE.
static double on_scale(const float light[3]) {
    float luminance = 0.2126f * light[0] + 0.7152f * light[1] + 0.0722f * light[2];
    float root = sqrtf(fminf(fmaxf(luminance, 0), FULL_LUMINANCE));
    return core_clamp_real(root * (1.04f + root * (0.3707f + root * (-0.7055f + root * 0.1948f))),
                           0, 1);
}

GameBrightness game_meter_light(SvoReader *reader, const RenderScene *scene, CoreVec3 point) {
    const RenderSky sky = render_sky_for(scene, GAME_METER_SHADOW_DISTANCE, false, NULL);
    RaycastTracer tracer = {.reader = reader, .method = RAYCAST_NO_SKIP};
    raycast_tracer_prepare(
        &tracer, raycast_box_around(raycast_origin_at(point).cell, GAME_METER_SHADOW_DISTANCE));
    bool sees_sun = sees(&tracer, scene, NULL, point, core_vec3(sky.sun[0], sky.sun[1], sky.sun[2]),
                         GAME_METER_SHADOW_DISTANCE);
    SvoLight still = svo_light_at(reader, point);
    float all[3], day[3], openness = render_daylight_share(scene, still.sky);
    for (int channel = 0; channel < 3; channel++) {
        float sunlight = sees_sun ? FACING * sky.sunlight[channel] : 0;
        float skylight = openness * (0.8f * sky.skylight[channel] + 0.6f * sky.bounce[channel]);
        day[channel] = sunlight + skylight;
        all[channel] = still.lamps[channel] + sunlight + skylight;
    }
    for (int index = 0; index < scene->light_count; index++) {
        const CoreLight *light = &scene->lights[index];
        float share = carried_share(&tracer, scene, light, point);
        for (int channel = 0; channel < 3; channel++) {
            all[channel] += share * light->color[channel];
            still.lamps[channel] += share * light->color[channel];
        }
    }
    return (GameBrightness){on_scale(all), on_scale(day), on_scale(still.lamps)};
}
