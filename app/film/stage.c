#include "app/film/stage.h"

#include <inttypes.h>
#include <stdlib.h>
#include <xxhash.h>

#define SUNRISE 6.0 // Where a passing day starts, in a scene with no clock.

static bool has_game(const AppStage *stage) { return app_was_given(stage->shot.command, "ticks"); }

static VxkWorldInfo world_info(const AppStage *stage) {
    VxkWorldInfo info = {0};
    vxk_world_info(stage->shot.world, &info, NULL);
    return info;
}

static VxkVec3 point_of(CoreVec3 point) { return (VxkVec3){point.x, point.y, point.z}; }

static AppStatus frame_level(AppStage *stage) {
    const AppPath *path = stage->path;
    VxkFraming framing = app_view_framing(stage->shot.command, &stage->shot.options->view);
    VxkVec3 *targets = calloc(path->count + 1, sizeof *targets);
    if (!targets) return app_error("out of memory");
    for (size_t i = 0; i < path->count; i++) targets[i] = point_of(path->keys[i].look_at);
    framing.animates = true;
    framing.orbits = stage->film->has_turntable;
    framing.later_targets = targets;
    framing.later_target_count = path->count;
    AppStatus status = app_shot_frame(&stage->shot, framing);
    free(targets);
    stage->first = stage->shot.view;
    stage->level = world_info(stage).level;
    return status;
}

static bool play_until(AppStage *stage, int64_t ticks, VxkGameInfo *game, VxkError *error) {
    VxkWorld *world = stage->shot.world;
    return vxk_game_info(world, game, error) && vxk_game_tick(world, ticks - game->ticks, error) &&
           vxk_game_info(world, game, error);
}

AppStatus app_stage_open(AppStage *stage) {
    VxkError error;
    if (has_game(stage) && !vxk_game_tick(stage->shot.world, stage->shot.options->ticks, &error))
        return error.status == VXK_CANCELLED ? APP_FAILED : app_fail(&error);
    return frame_level(stage);
}

static bool advance_game(AppStage *stage, double *blend, VxkError *error) {
    double gone = app_film_ticks(stage->film, stage->frame);
    int64_t ticks = stage->shot.options->ticks + (int64_t)ceil(gone);
    VxkGameInfo game;
    if (!play_until(stage, ticks, &game, error)) return false;
    bool has_ended = game.ticks < ticks;
    *blend = has_ended ? 1 : 1 - (ceil(gone) - gone);
    if (has_ended && !stage->has_warned_of_end)
        app_warning("the game ends after %" PRId64 " ticks, and stands still from frame %d on",
                    game.ticks, stage->frame);
    stage->has_warned_of_end |= has_ended;
    return world_info(stage).level == stage->level || frame_level(stage) == APP_DONE ||
           core_fail(error, "the camera cannot be placed in the level '%s'", stage->level);
}

// How far through a cycle of so many frames, from 0 to 1.
static double phase(int32_t frame, int cycle) { return (double)(frame % cycle) / cycle; }

static bool move_camera(AppStage *stage, VxkError *error) {
    VxkView *view = &stage->shot.view;
    bool turns = stage->film->has_turntable;
    double degrees = turns ? 360 * phase(stage->frame, stage->film->turn_frames) : 0;
    view->is_aiming = !turns; // The held item would not turn with the camera.
    if (!app_shot_follow_player(&stage->shot, degrees, error)) return false;
    if (view->player != VXK_NO_PLAYER) return true;
    if (stage->path->count) {
        AppPathKey key = app_path_at(stage->path, stage->frame);
        view->camera =
            vxk_camera_look_at(point_of(key.camera), point_of(key.look_at), view->camera.fov);
        view->camera.ortho_height = stage->first.camera.ortho_height;
    } else if (turns) {
        view->camera = vxk_camera_orbit(view->camera, view->pivot, degrees);
        // It is the model that seems to turn, under the studio's light.
        if (world_info(stage).is_model && view->sun == VXK_SUN_OF_SCENE) {
            view->sun_azimuth += degrees;
            view->lighting.panorama_turn += degrees;
        }
    }
    return true;
}

static void pass_time(const AppStage *stage, VxkView *view) {
    view->hours = isnan(view->hours) ? SUNRISE : view->hours;
    view->hours += 24 * phase(stage->frame, stage->film->day_frames);
    view->sun = VXK_SUN_AT_HOURS;
}

// Skipping changes no pixel, but for the cost pass.
static bool stamp_frame(const AppShot *shot, uint64_t *stamp, VxkError *error) {
    VxkRendererDef def = app_renderer_def(&shot->options->view);
    const bool ways[] = {def.is_smooth, def.skips_nothing && shot->view.pass == VXK_PASS_COST};
    const int size[] = {shot->image.width, shot->image.height, (int)shot->image.format,
                        shot->options->quality};
    if (!vxk_view_hash(shot->world, &shot->view, stamp, error)) return false;
    *stamp = XXH3_64bits_withSeed(def.backend, strlen(def.backend), *stamp);
    *stamp = XXH3_64bits_withSeed(ways, sizeof ways, *stamp);
    *stamp = XXH3_64bits_withSeed(size, sizeof size, *stamp);
    return true;
}

bool app_stage_seek(AppStage *stage, int32_t frame, uint64_t *stamp, VxkError *error) {
    VxkView *view = &stage->shot.view;
    double blend = 1;
    stage->frame = frame;
    if (has_game(stage) && !advance_game(stage, &blend, error)) return false;
    *view = stage->first;
    view->frame = frame;
    view->blend = blend;
    view->ticks = app_film_ticks(stage->film, frame);
    if (stage->film->day_frames) pass_time(stage, view);
    return move_camera(stage, error) && (!stamp || stamp_frame(&stage->shot, stamp, error));
}
