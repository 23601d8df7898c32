#include "game/view/sight.h"

#include "render/daylight.h"

#include <math.h>

// From farther off, a ball is smaller than the sun's disc and casts no full shadow.
#define SHADOW_RADII 216.0
#define SPECK_PIXELS 4.0

GameSight game_sight_of(const CoreCamera *camera, const RenderOptions *options) {
    GameSight sight = {
        .eye = camera->position,
        .forward = camera->forward,
        .to_shadow = core_vec3_scale(render_daylight_direction(&options->scene), -SHADOW_RADII),
        .pixel_size = core_camera_pixel_size(camera, options->view.height),
        .distance = options->view.distance,
        .is_parallel = camera->ortho_height > 0};
    const CoreVec3 outwards[3] = {core_vec3_scale(camera->right, -1), camera->right,
                                  core_vec3_scale(camera->up, -1)};
    for (int side = 0; side < 3; side++) {
        const double half =
            sight.pixel_size * (side < 2 ? options->view.width : options->view.height) / 2;
        const CoreVec3 tilt = core_vec3_scale(camera->forward, sight.is_parallel ? 0 : half);
        sight.normals[side] = core_vec3_normalize(core_vec3_subtract(outwards[side], tilt));
        sight.offsets[side] = sight.is_parallel ? half : 0;
    }
    return sight;
}

// Is any of a ball within the sides of the view, as it moves by `sweep`?
static bool is_in_view(const GameSight *sight, CoreVec3 offset, double radius, CoreVec3 sweep) {
    for (int side = 0; side < 3; side++) {
        const CoreVec3 normal = sight->normals[side];
        const double inwards = core_vec3_dot(sweep, normal);
        if (core_vec3_dot(offset, normal) + (inwards < 0 ? inwards : 0) - radius >
            sight->offsets[side])
            return false;
    }
    return true;
}

// The shadow of a speck counts only if, on level ground, it may cover half a pixel.
static bool has_shadow(const GameSight *sight, CoreVec3 offset, double pixels) {
    if (pixels >= SPECK_PIXELS) return true;
    const double descent =
        fabs(sight->is_parallel ? sight->forward.y : offset.y / core_vec3_length(offset));
    return 2 * pixels * pixels * descent * SHADOW_RADII > fabs(sight->to_shadow.y);
}

static double pixel_size_at(const GameSight *sight, double depth) {
    return sight->pixel_size * (sight->is_parallel ? 1 : depth);
}

bool game_may_show(const GameSight *sight, CoreVec3 centre, double spread, GameBulk bulk) {
    const double radius = bulk.reach;
    const CoreVec3 offset = core_vec3_subtract(centre, sight->eye);
    const double depth = core_vec3_dot(offset, sight->forward) - radius - spread;
    return depth <= sight->distance && bulk.girth >= pixel_size_at(sight, depth) &&
           is_in_view(sight, offset, radius + spread, core_vec3_scale(sight->to_shadow, radius));
}

GameShowing game_showing(const GameSight *sight, CoreVec3 centre, GameBulk bulk) {
    if (!game_may_show(sight, centre, 0, bulk)) return GAME_UNSEEN;
    const CoreVec3 offset = core_vec3_subtract(centre, sight->eye);
    const double radius = bulk.reach,
                 pixel = pixel_size_at(sight, core_vec3_dot(offset, sight->forward) - radius);
    if (pixel <= 0 || has_shadow(sight, offset, bulk.girth / pixel)) return GAME_SEEN_WITH_SHADOW;
    return is_in_view(sight, offset, radius, core_vec3(0, 0, 0)) ? GAME_SEEN_ALONE : GAME_UNSEEN;
}
