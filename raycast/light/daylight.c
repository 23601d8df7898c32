#include "raycast/light/daylight.h"

#define NOON_ELEVATION 58.0
enum { HOURS_A_DAY = 24, STEPS_AN_HOUR = 30 }; // Half a degree a step.

// It rises along +X at 6, stands over +Z at noon, and sets along -X at 18.
void raycast_set_time(RaycastOptions *options, double hours) {
    options->has_clock = true;
    options->hours = hours - HOURS_A_DAY * floor(hours / HOURS_A_DAY);
    double turn = (options->hours - 6) * 360 / HOURS_A_DAY;
    double x = core_cos_degrees(turn), rise = core_sin_degrees(turn);
    double z = rise * core_cos_degrees(NOON_ELEVATION);
    options->sun_azimuth = core_atan2_degrees(x, -z);
    options->sun_elevation =
        core_atan2_degrees(rise * core_sin_degrees(NOON_ELEVATION), sqrt(x * x + z * z));
}

bool raycast_is_moonlit(const RaycastOptions *options) {
    return (!options->is_model || options->has_clock) &&
           options->sun_elevation < RAYCAST_DUSK_ELEVATION;
}

CoreVec3 raycast_daylight_direction(const RaycastOptions *options) {
    if (raycast_is_moonlit(options))
        return core_vec3_from_angles(options->sun_azimuth + 180, -options->sun_elevation);
    return core_vec3_from_angles(options->sun_azimuth, options->sun_elevation);
}

RaycastShadows raycast_shadows_for(const RaycastOptions *options) {
    RaycastShadows shadows = {.phases_ahead = 0};
    RaycastOptions at_step = *options;
    double steps = options->hours * STEPS_AN_HOUR;
    for (int next = 0; next < 2; next++) {
        if (options->has_clock) raycast_set_time(&at_step, (floor(steps) + next) / STEPS_AN_HOUR);
        shadows.directions[next] = raycast_daylight_direction(&at_step);
    }
    if (options->has_clock) shadows.phases_ahead = (int)((steps - floor(steps)) * RAYCAST_PHASES);
    return shadows;
}
