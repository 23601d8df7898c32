#include "game/view/view.h"

#define WALL_CLEARANCE 0.2 // Between a third-person camera and the cells behind it.
#define AIM_RANGE 64.0

static double mix(double a, double b, double blend) { return blend >= 1 ? b : a + (b - a) * blend; }

static double mix_angles(double a, double b, double blend) {
    return b - game_wrap_degrees(b - a) * (1 - blend);
}

GameLook game_blended_look(const GameObject *object, double blend) {
    const GameLook *a = &object->last_look, *b = &object->look;
    return (GameLook){mix_angles(a->yaw, b->yaw, blend), mix_angles(a->stride, b->stride, blend),
                      mix(a->gait, b->gait, blend), mix(a->sink, b->sink, blend)};
}

CoreVec3 game_blended_position(const GameObject *object, double blend) {
    CoreVec3 position;
    for (int axis = 0; axis < 3; axis++)
        position.at[axis] = mix(object->last_position.at[axis], object->position.at[axis], blend);
    position.y -= mix(object->last_look.sink, object->look.sink, blend);
    return position;
}

// Unlike core_camera_towards, it keeps its yaw when it looks straight up or down.
static CoreCamera camera_at(CoreVec3 position, double yaw, double pitch, double fov) {
    CoreVec3 forward = core_vec3_from_angles(yaw, pitch),
             right = core_vec3_from_angles(yaw + 90, 0);
    return (CoreCamera){position, forward, right, core_vec3_cross(right, forward), fov, 0};
}

// It orbits the player with the player's gaze, and comes closer rather than pass through a wall.
static CoreCamera look_at_player(Game *game, CoreCamera gaze, CoreVec3 center) {
    CoreVec3 offset = core_vec3_length(center) > 0 ? center : core_vec3(0, -2, -5);
    offset = core_vec3_add(
        core_vec3_scale(gaze.forward, offset.z),
        core_vec3_add(core_vec3_scale(gaze.right, -offset.x), core_vec3_scale(gaze.up, -offset.y)));
    GameRay ray = {gaze.position, offset, core_vec3_length(offset), 0};
    GameHit hit;
    if (game->terrain && game_trace_cells(game->terrain, &ray, GAME_SOLID, &hit))
        offset = core_vec3_scale(offset, fmax(hit.distance - WALL_CLEARANCE, 0) / ray.range);
    CoreCamera camera = core_camera_towards(core_vec3_add(gaze.position, offset),
                                            core_vec3_scale(ray.direction, -1), gaze.fov);
    // From straight behind, it can pass over the player's head without spinning round.
    return center.x == 0 ? core_camera_level(camera, gaze.right) : camera;
}

static CoreVec3 blended_eye(const GameObject *player, double blend) {
    return core_vec3_add(game_blended_position(player, blend),
                         core_vec3_subtract(game_eye(player), player->position));
}

CoreVec3 game_aim_point(Game *game, double blend) {
    const GameObject *player = game->player;
    if (!player) return game_level(game)->spawn_point;
    GameRay ray = game_gaze(player, AIM_RANGE);
    GameObject *aimed = game_find(game, game_pick(game, ray.origin, ray.direction, ray.range));
    GameBody *body = aimed ? &aimed->body : NULL;
    GameHit hit;
    if (game->terrain && game_trace_cells(game->terrain, &ray, GAME_SOLID, &hit))
        ray.range = hit.distance;
    if (body && game_trace_bodies((GameBodies){&body, 1}, NULL, &ray, &hit))
        ray.range = hit.distance;
    return core_vec3_add(blended_eye(player, blend), core_vec3_scale(ray.direction, ray.range));
}

CoreCamera game_camera(Game *game, double blend, double fov) {
    const GameObject *player = game->player;
    const GdlLevel *level = game_level(game);
    if (!player) return camera_at(level->spawn_point, level->yaw, level->pitch, fov);
    const GdlCamera *syntax = &game_syntax_of(player)->camera;
    CoreCamera gaze = camera_at(blended_eye(player, blend), player->yaw, player->pitch, fov);
    CoreCamera camera = syntax->is_third_person ? look_at_player(game, gaze, syntax->center) : gaze;
    camera.position = core_inside_world(camera.position); // The player may stand at its edge.
    return camera;
}
