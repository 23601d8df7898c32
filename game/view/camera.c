#include "game/view/camera.h"

#include "game/view/drawing.h"
#include "game/view/pointer.h"

#define WALL_CLEARANCE 0.2     // Between a third-person camera and the cells behind it.
#define CROWDED_DIAGONALS 0.75 // Any nearer, and the body would fill the picture.
#define AIM_RANGE 64.0

static CoreCamera camera_of(GameVantage vantage, double own_fov) {
    CoreVec3 forward = core_vec3_from_angles(vantage.yaw, vantage.pitch),
             right = core_vec3_from_angles(vantage.yaw + 90, 0);
    // A damaged save or a server may have any lens.
    double fov = vantage.lens.x + vantage.lens.z * own_fov;
    if (vantage.lens.x != 0 || vantage.lens.z != 1) fov = core_clamp_real(fov, 1e-3, 179);
    return (CoreCamera){core_inside_world(vantage.position), // The player may stand at its edge.
                        forward,
                        right,
                        core_vec3_cross(right, forward),
                        fov,
                        core_clamp_real(vantage.lens.y, 0, GAME_MOST_PARALLEL_HEIGHT)};
}

static CoreVec3 orbit_offset(const GameObject *player) {
    CoreVec3 center = game_syntax_of(player)->camera.center;
    return core_vec3_length(center) > 0 ? center : core_vec3(0, -2, -5);
}

// Its bearing and its height follow the gaze, as far as straight above or below the player. It
// comes closer rather than pass through a wall.
static GameVantage orbit(Game *game, const GameObject *player, GameVantage eye) {
    CoreVec3 offset = orbit_offset(player);
    double across = sqrt(offset.x * offset.x + offset.z * offset.z);
    if (across > 0) eye.yaw += core_atan2_degrees(offset.x, 0 - offset.z);
    eye.pitch = core_clamp_real(eye.pitch + core_atan2_degrees(offset.y, across), -90, 90);
    GameRay back = {eye.position, core_vec3_scale(core_vec3_from_angles(eye.yaw, eye.pitch), -1),
                    core_vec3_length(offset), 0};
    GameHit hit;
    if (game->terrain && game_trace_cells(game->terrain, &back, GAME_SOLID, &hit))
        back.range = fmax(hit.distance - WALL_CLEARANCE, 0);
    eye.position = core_vec3_add(eye.position, core_vec3_scale(back.direction, back.range));
    return eye;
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

// `player` may be NULL.
static GameVantage vantage_of(Game *game, const GamePlayer *player, double blend, double right,
                              double up) {
    const GameObject *body = player ? player->object : NULL;
    const GdlLevel *level = game_level(game);
    GameVantage own = {level->spawn_point, level->yaw, level->pitch, game_own_lens()};
    if (body)
        own = (GameVantage){blended_eye(body, blend), body->yaw + right,
                            core_clamp_real(body->pitch + up, -90, 90), own.lens};
    if (body && game_syntax_of(body)->camera.is_third_person) own = orbit(game, body, own);
    return player && player->display ? game_directed_vantage(game, player->display, blend, own)
                                     : own;
}

GameVantage game_vantage(Game *game, const GamePlayer *player) {
    return vantage_of(game, player, 1, 0, 0);
}

CoreCamera game_camera_turned(Game *game, int viewer, double blend, double fov, double right,
                              double up) {
    const GamePlayer *player = game_find_player(game, viewer);
    GameVantage vantage = vantage_of(game, player, blend, right, up);
    if (player && player->display)
        vantage = game_shaken_vantage(game, player->display, blend, vantage);
    return camera_of(vantage, fov);
}

CoreCamera game_camera(Game *game, int viewer, double blend, double fov) {
    return game_camera_turned(game, viewer, blend, fov, 0, 0);
}

bool game_is_first_person(const Game *game, const GameObject *player, double blend) {
    return !game_syntax_of(player)->camera.is_third_person &&
           !game_is_directed(game, player->player->display, GAME_CAMERA_PLACE, blend);
}

bool game_is_camera_crowded(Game *game, const GameObject *player, double blend) {
    CoreVec3 camera = game_camera(game, player->player->number, blend, CORE_DEFAULT_FOV).position;
    double distance = core_vec3_length(core_vec3_subtract(camera, blended_eye(player, blend)));
    return distance < CROWDED_DIAGONALS * core_vec3_length(player->body.size) &&
           (distance < core_vec3_length(orbit_offset(player)) - WALL_CLEARANCE / 2 ||
            game_is_directed(game, player->player->display, GAME_CAMERA_PLACE, blend));
}

bool game_shows_pointer(const Game *game, int player) {
    const GamePlayer *found = game_find_player(game, player);
    return found && found->display && found->display->shows_pointer;
}

static GamePointer pointer_of(const GamePlayer *player) {
    GamePointer pointer = {0};
    for (int i = 0; player && i < player->control_count; i++) {
        const GameControl *control = &player->controls[i];
        const double value =
            core_clamp_real(control->axis, -GAME_FARTHEST_POINTER, GAME_FARTHEST_POINTER);
        if (strcmp(control->name->text, GAME_POINTER_X) == 0) pointer.right = value;
        if (strcmp(control->name->text, GAME_POINTER_Y) == 0) pointer.up = value;
    }
    return pointer;
}

GamePointer game_pointer(const Game *game, int player) {
    return pointer_of(game_find_player(game, player));
}

double game_pointer_scale(Game *game, int player, const CoreCamera *camera) {
    if (camera->ortho_height > 0) return 1;
    const CoreCamera own = game_camera(game, player, 1, CORE_DEFAULT_FOV);
    return own.ortho_height > 0
               ? 1
               : core_camera_pixel_size(camera, 1) / core_camera_pixel_size(&own, 1);
}

GameRay game_pointer_ray(Game *game, const GamePlayer *player, double range) {
    const CoreCamera camera = camera_of(game_vantage(game, player), CORE_DEFAULT_FOV);
    const GamePointer pointer = pointer_of(player);
    const CoreVec3 aside =
        core_vec3_scale(core_vec3_add(core_vec3_scale(camera.right, pointer.right),
                                      core_vec3_scale(camera.up, pointer.up)),
                        core_camera_pixel_size(&camera, 2));
    range = fmin(range, GAME_MAX_TRACE_RANGE);
    if (camera.ortho_height > 0)
        return (GameRay){core_vec3_add(camera.position, aside), camera.forward, range, 0};
    return (GameRay){camera.position, core_vec3_normalize(core_vec3_add(camera.forward, aside)),
                     range, 0};
}

void game_start_looking(Game *game) { game->machine.steps_left = INT64_MAX; }
void game_stop_looking(Game *game) { game->registers.awake.is_fresh = false; }

GameId game_pick(Game *game, int viewer, CoreVec3 origin, CoreVec3 direction, double range) {
    if (!game->terrain) return (GameId){0};
    game_start_looking(game);
    GameRay ray = {origin, direction, fmin(range, GAME_MAX_TRACE_RANGE), 0};
    const GameObject *object = game_trace_objects(game, ray, game_player_object(game, viewer));
    game_stop_looking(game);
    return object ? object->id : (GameId){0};
}

bool game_has_player(const Game *game, int player) {
    return game_player_object(game, player) != NULL;
}
