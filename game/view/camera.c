#include "game/view/drawing.h"

#define WALL_CLEARANCE 0.2     // Between a third-person camera and the cells behind it.
#define CROWDED_DIAGONALS 0.75 // Any nearer, and the body would fill the picture.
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

static CoreVec3 orbit_offset(const GameObject *player) {
    CoreVec3 center = game_syntax_of(player)->camera.center;
    return core_vec3_length(center) > 0 ? center : core_vec3(0, -2, -5);
}

// Its bearing and its height follow the gaze, as far as straight above or below the player. It
// comes closer rather than pass through a wall.
static CoreCamera orbit(Game *game, const GameObject *player, CoreVec3 pivot, double yaw,
                        double pitch, double fov) {
    CoreVec3 offset = orbit_offset(player);
    double across = sqrt(offset.x * offset.x + offset.z * offset.z);
    if (across > 0) yaw += core_atan2_degrees(offset.x, 0 - offset.z);
    pitch = core_clamp_real(pitch + core_atan2_degrees(offset.y, across), -90, 90);
    CoreCamera camera = camera_at(pivot, yaw, pitch, fov);
    GameRay back = {pivot, core_vec3_scale(camera.forward, -1), core_vec3_length(offset), 0};
    GameHit hit;
    if (game->terrain && game_trace_cells(game->terrain, &back, GAME_SOLID, &hit))
        back.range = fmax(hit.distance - WALL_CLEARANCE, 0);
    camera.position = core_vec3_add(pivot, core_vec3_scale(back.direction, back.range));
    return camera;
}

static CoreVec3 blended_eye(const GameObject *player, double blend) {
    return core_vec3_add(game_blended_position(player, blend),
                         core_vec3_subtract(game_eye(player), player->position));
}

CoreVec3 game_aim_point(Game *game, int viewer, double blend) {
    const GameObject *player = game_player_object(game, viewer);
    if (!player) return game_level(game)->spawn_point;
    GameRay ray = game_gaze(player, AIM_RANGE);
    GameObject *aimed =
        game_find(game, game_pick(game, viewer, ray.origin, ray.direction, ray.range));
    GameBody *body = aimed ? &aimed->body : NULL;
    GameHit hit;
    if (game->terrain && game_trace_cells(game->terrain, &ray, GAME_SOLID, &hit))
        ray.range = hit.distance;
    if (body && game_trace_bodies((GameBodies){&body, 1}, NULL, &ray, &hit))
        ray.range = hit.distance;
    return core_vec3_add(blended_eye(player, blend), core_vec3_scale(ray.direction, ray.range));
}

CoreCamera game_camera_turned(Game *game, int viewer, double blend, double fov, double right,
                              double up) {
    const GameObject *player = game_player_object(game, viewer);
    const GdlLevel *level = game_level(game);
    if (!player) return camera_at(level->spawn_point, level->yaw, level->pitch, fov);
    CoreVec3 eye = blended_eye(player, blend);
    double yaw = player->yaw + right, pitch = core_clamp_real(player->pitch + up, -90, 90);
    CoreCamera camera = game_syntax_of(player)->camera.is_third_person
                            ? orbit(game, player, eye, yaw, pitch, fov)
                            : camera_at(eye, yaw, pitch, fov);
    camera.position = core_inside_world(camera.position); // The player may stand at its edge.
    return camera;
}

CoreCamera game_camera(Game *game, int viewer, double blend, double fov) {
    return game_camera_turned(game, viewer, blend, fov, 0, 0);
}

bool game_is_camera_crowded(Game *game, const GameObject *player, double blend) {
    CoreVec3 camera = game_camera(game, player->player->number, blend, CORE_DEFAULT_FOV).position;
    double distance = core_vec3_length(core_vec3_subtract(camera, blended_eye(player, blend)));
    return distance < CROWDED_DIAGONALS * core_vec3_length(player->body.size) &&
           distance < core_vec3_length(orbit_offset(player)) - WALL_CLEARANCE / 2;
}

GameId game_pick(Game *game, int viewer, CoreVec3 origin, CoreVec3 direction, double range) {
    if (!game->terrain) return (GameId){0};
    game->machine.steps_left = INT64_MAX; // Looking costs the scripts nothing,
    GameRay ray = {origin, direction, fmin(range, GAME_MAX_TRACE_RANGE), 0};
    const GameObject *object = game_trace_objects(game, ray, game_player_object(game, viewer));
    game->registers.awake.is_fresh = false; // and leaves nothing that the next tick could notice.
    return object ? object->id : (GameId){0};
}

bool game_has_player(const Game *game, int player) {
    return game_player_object(game, player) != NULL;
}
