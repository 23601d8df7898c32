#include "game/view/sight.h"

#include "raycast/light/daylight.h"

#include <math.h>

// From farther off, a ball is smaller than the sun's disc and casts no full shadow.
#define SHADOW_RADII 216.0

GameSight game_sight_of(const CoreCamera *camera, const RaycastOptions *options) {
    GameSight sight = {.eye = camera->position,
                       .forward = camera->forward,
                       .to_shadow =
                           core_vec3_scale(raycast_daylight_direction(options), -SHADOW_RADII),
                       .pixel_size = core_camera_pixel_size(camera, options->height),
                       .distance = options->distance,
                       .is_parallel = camera->ortho_height > 0};
    const CoreVec3 outwards[3] = {core_vec3_scale(camera->right, -1), camera->right,
                                  core_vec3_scale(camera->up, -1)};
    for (int side = 0; side < 3; side++) {
        const double half = sight.pixel_size * (side < 2 ? options->width : options->height) / 2;
        const CoreVec3 tilt = core_vec3_scale(camera->forward, sight.is_parallel ? 0 : half);
        sight.normals[side] = core_vec3_normalize(core_vec3_subtract(outwards[side], tilt));
        sight.offsets[side] = sight.is_parallel ? half : 0;
    }
    return sight;
}

bool game_may_show(const GameSight *sight, CoreVec3 centre, double radius) {
    const CoreVec3 offset = core_vec3_subtract(centre, sight->eye);
    const double depth = core_vec3_dot(offset, sight->forward) - radius;
    if (depth > sight->distance ||
        2 * radius < sight->pixel_size * (sight->is_parallel ? 1 : depth))
        return false;
    for (int side = 0; side < 3; side++) {
        const CoreVec3 normal = sight->normals[side];
        const double shadow = radius * core_vec3_dot(sight->to_shadow, normal);
        if (core_vec3_dot(offset, normal) + (shadow < 0 ? shadow : 0) - radius >
            sight->offsets[side])
            return false;
    }
    return true;
}
