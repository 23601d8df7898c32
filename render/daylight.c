#include "render/daylight.h"

enum { STEPS_AN_HOUR = 30 }; // Half a degree a step.

bool render_is_moonlit(const RenderOptions *options) {
    return (!options->scene.is_model || options->scene.has_clock) &&
           options->scene.sun_elevation < RENDER_DUSK_ELEVATION;
}

CoreVec3 render_daylight_direction(const RenderOptions *options) {
    if (render_is_moonlit(options))
        return core_vec3_from_angles(options->scene.sun_azimuth + 180,
                                     -options->scene.sun_elevation);
    return core_vec3_from_angles(options->scene.sun_azimuth, options->scene.sun_elevation);
}

RenderShadows render_shadows_for(const RenderOptions *options) {
    RenderShadows shadows = {.phases_ahead = 0};
    RenderOptions at_step = *options;
    double steps = options->scene.hours * STEPS_AN_HOUR;
    for (int next = 0; next < 2; next++) {
        if (options->scene.has_clock)
            render_set_time(&at_step.scene, (floor(steps) + next) / STEPS_AN_HOUR);
        shadows.directions[next] = render_daylight_direction(&at_step);
    }
    if (options->scene.has_clock)
        shadows.phases_ahead = (int)((steps - floor(steps)) * RENDER_PHASES);
    return shadows;
}
