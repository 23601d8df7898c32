#include "game/view/director.h"

#include "game/view/blending.h"

// Any greater step is a cut: in cells, or in degrees of the lens.
#define LONGEST_STEP 8.0

// In ticks. During a tick, and with a blend of 1, it is the time at which that tick began.
static double time_since(const Game *game, int64_t start, double blend) {
    return (double)(game->machine.tick - 1 - start) + blend;
}

static double progress(const Game *game, const GameGlide *glide, double blend) {
    if (glide->ticks == 0) return 1;
    const double share =
        core_clamp_real(time_since(game, glide->start, blend) / (double)glide->ticks, 0, 1);
    return glide->is_eased ? share * share * (3 - 2 * share) : share;
}

bool game_is_directed(const Game *game, const GameDisplay *display, GameCameraPart part,
                      double blend) {
    return display &&
           (display->camera[part].is_set || progress(game, &display->camera[part], blend) < 1);
}

static CoreVec3 goal_of(const Game *game, const GameGlide *glide, double blend) {
    const GameObject *object = game_object_at_spot(game, glide->spot);
    return core_vec3_add(object ? game_blended_position(object, blend) : glide->spot.position,
                         glide->offset);
}

static CoreVec3 glided(const Game *game, const GameGlide *glide, double blend, CoreVec3 own) {
    const CoreVec3 goal = glide->is_set ? goal_of(game, glide, blend) : own;
    return game_mix_points(glide->from, goal, progress(game, glide, blend));
}

GameVantage game_directed_vantage(const Game *game, const GameDisplay *display, double blend,
                                  GameVantage own) {
    GameVantage vantage = own;
    vantage.position = glided(game, &display->camera[GAME_CAMERA_PLACE], blend, own.position);
    vantage.lens = glided(game, &display->camera[GAME_CAMERA_LENS], blend, own.lens);
    const GameGlide *gaze = &display->camera[GAME_CAMERA_GAZE];
    const CoreVec3 way = core_vec3_subtract(goal_of(game, gaze, blend), vantage.position);
    if (gaze->is_set && core_vec3_length(way) > 0) {
        const double across = sqrt(way.x * way.x + way.z * way.z);
        vantage.yaw = across > 1e-9 * fabs(way.y) ? core_atan2_degrees(way.x, 0 - way.z) : 0;
        vantage.pitch = core_atan2_degrees(way.y, across);
    }
    const double share = progress(game, gaze, blend);
    vantage.yaw = game_mix_angles(gaze->from.x, vantage.yaw, share);
    vantage.pitch = game_mix(gaze->from.y, vantage.pitch, share);
    return vantage;
}

static double shake_degrees(const Game *game, const GameShake *shake, double blend) {
    const double time = time_since(game, shake->start, blend);
    if (time < 0 || time >= (double)shake->ticks) return 0;
    const double left = 1 - time / (double)shake->ticks;
    return shake->degrees * left * left;
}

GameVantage game_shaken_vantage(const Game *game, const GameDisplay *display, double blend,
                                GameVantage vantage) {
    // Waves of 6 to 13 a second, which seldom line up. They keep the game's time, so that a shake
    // which is renewed in each tick still moves.
    const double degrees = shake_degrees(game, &display->shake, blend),
                 time = (double)(game->machine.tick % 360) + blend;
    if (degrees == 0) return vantage;
    vantage.yaw +=
        degrees * (0.6 * core_sin_degrees(47 * time) + 0.4 * core_sin_degrees(79 * time));
    vantage.pitch +=
        degrees * (0.6 * core_sin_degrees(61 * time + 90) + 0.4 * core_sin_degrees(37 * time));
    vantage.pitch = core_clamp_real(vantage.pitch, -90, 90);
    return vantage;
}

static bool has_same_goal(const GameGlide *a, const GameGlide *b) {
    return a->is_set == b->is_set && a->spot.object == b->spot.object &&
           core_vec3_equal(a->offset, b->offset) &&
           (a->spot.object || core_vec3_equal(a->spot.position, b->spot.position));
}

static bool is_small_step(const Game *game, const GameGlide *last, const GameGlide *next) {
    const CoreVec3 step = core_vec3_subtract(goal_of(game, next, 1), goal_of(game, last, 1));
    return last->is_set && next->is_set && core_vec3_length(step) <= LONGEST_STEP;
}

void game_direct(const Game *game, GameDisplay *display, GameCameraPart part, GameGlide goal,
                 GameVantage now, int least_ticks) {
    GameGlide *glide = &display->camera[part];
    if (has_same_goal(glide, &goal)) return;
    goal.from = part == GAME_CAMERA_PLACE  ? now.position
                : part == GAME_CAMERA_LENS ? now.lens
                                           : core_vec3(game_wrap_degrees(now.yaw), now.pitch, 0);
    goal.start = game->machine.tick;
    // A goal that keeps moving would hold an eased camera at its slow start.
    goal.is_eased = goal.ticks > 0 && progress(game, glide, 1) >= 1;
    if (goal.ticks == 0 && is_small_step(game, glide, &goal)) goal.ticks = least_ticks;
    // Nothing lies between perspective and none.
    if (part == GAME_CAMERA_LENS && (goal.from.y > 0) != (goal.spot.position.y > 0)) goal.ticks = 0;
    *glide = goal;
}

void game_shake(const Game *game, GameDisplay *display, double degrees, int64_t ticks) {
    if (degrees >= shake_degrees(game, &display->shake, 1))
        display->shake = (GameShake){degrees, game->machine.tick, ticks};
}
