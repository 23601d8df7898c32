#include "render/daylight.h"

enum { STEPS_AN_HOUR = 30 }; // Half a degree a step.

bool render_is_moonlit(const RenderScene *scene) {
    return (!scene->is_model || scene->has_clock) && scene->sun_elevation < RENDER_DUSK_ELEVATION;
}

CoreVec3 render_daylight_direction(const RenderScene *scene) {
    if (render_is_moonlit(scene))
        return core_vec3_from_angles(scene->sun_azimuth + 180, -scene->sun_elevation);
    return core_vec3_from_angles(scene->sun_azimuth, scene->sun_elevation);
}

RenderShadows render_shadows_for(const RenderScene *scene) {
    RenderShadows shadows = {.phases_ahead = 0};
    RenderScene at_step = *scene;
    double steps = scene->hours * STEPS_AN_HOUR;
    for (int next = 0; next < 2; next++) {
        if (scene->has_clock) render_set_time(&at_step, (floor(steps) + next) / STEPS_AN_HOUR);
        shadows.directions[next] = render_daylight_direction(&at_step);
    }
    if (scene->has_clock) shadows.phases_ahead = (int)((steps - floor(steps)) * RENDER_PHASES);
    return shadows;
}
