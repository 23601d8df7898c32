#include "app/film/stage.h"

#include "app/terminal/progress.h"
#include "engine/renderer/held_item.h"
#include "engine/scene/internal.h"
#include "engine/viewpoints/turntable.h"
#include "engine/viewpoints/viewpoint.h"

#include <inttypes.h>
#include <xxhash.h>

#define SUNRISE 6.0 // Where a passing day starts, in a scene with no clock.

static bool is_animated(const AppStage *stage) {
    return stage->scene->model && format_vox_last_frame(stage->scene->model) > 0;
}

// These change no pixel, or count by what they come to in each frame.
static bool is_left_out_of_stamp(const char *option, RenderPass pass) {
    static const char *const names[] = {
        "output", "frames", "threads", "memory",      "simd", "world", "seed",           "input",
        "path",   "camera", "look-at", "turn-frames", "fps",  "ticks", "ticks-per-frame"};
    for (size_t i = 0; i < CORE_COUNT(names); i++)
        if (strcmp(option, names[i]) == 0) return true;
    return strcmp(option, "no-skip") == 0 && pass != RENDER_PASS_COST;
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    return XXH3_64bits_withSeed(text, strlen(text), hash);
}

// By the command line, not by the fields that it sets, so that a new option is covered by itself.
static uint64_t hash_options(const AppStage *stage) {
    uint64_t hash = hash_text(stage->scene->digest, VOXKILN_VERSION);
    hash = core_mix64(hash) ^ engine_scene_seed(stage->scene);
    for (int i = 0; i < stage->command->option_count; i++) {
        const AppOption *option = &stage->command->options[i];
        if (option->was_given &&
            !is_left_out_of_stamp(option->name, stage->first.options.view.pass))
            hash = hash_text(hash_text(hash, option->name), option->text ? option->text : "");
    }
    return hash;
}

static bool has_liquid(const CorePalette *palette) {
    for (uint32_t id = 1; id < palette->count; id++)
        if (palette->materials[id].liquid) return true;
    return false;
}

static bool stamp_frame(const AppStage *stage, uint64_t *stamp, CoreError *error) {
    uint64_t world = 0;
    SvoEdits *edits = engine_scene_edits(stage->scene);
    if (stage->session ? !game_state_hash(engine_game(stage->session), &world, error)
                       : edits && !svo_edits_hash(edits, &world, error))
        return false;
    const RenderOptions *options = &stage->view.options;
    const double numbers[] = {
        options->scene.sun_azimuth, options->scene.sun_elevation,
        options->view.distance,     stage->blend,
        stage->is_players_view,     has_liquid(&stage->scene->palette) ? options->scene.tick : 0};
    const uint64_t hashes[] = {world, stage->pose};
    const CoreCamera *camera = &stage->view.camera; // All doubles, so it has no padding.
    *stamp = XXH3_64bits_withSeed(camera, sizeof *camera, stage->options_hash);
    *stamp = XXH3_64bits_withSeed(numbers, sizeof numbers, *stamp);
    *stamp = XXH3_64bits_withSeed(hashes, sizeof hashes, *stamp);
    return true;
}

static bool fits_ortho(const AppStage *stage) {
    return stage->first.camera.ortho_height != stage->render->view.ortho_height;
}

// The height of a parallel view that holds the model from any side, with this point in its middle.
static double height_round(const AppStage *stage, CoreVec3 middle) {
    const AppSize size = stage->render->view.size;
    return 2 * engine_distance_to_far_corner(stage->first.options.scene.model_box, middle) *
           fmax((double)size.height / size.width, 1);
}

static void fit_path(AppStage *stage) {
    double *height = &stage->first.camera.ortho_height;
    for (size_t i = 0; i < stage->path->count; i++)
        *height = fmax(*height, height_round(stage, stage->path->keys[i].look_at));
}

static void set_up_turntable(AppStage *stage) {
    const AppViewOptions *typed = &stage->render->view;
    AppView *view = &stage->first;
    if (app_was_given(stage->command, "look-at")) {
        stage->pivot = typed->look_at;
        if (fits_ortho(stage))
            view->camera.ortho_height =
                fmax(view->camera.ortho_height, height_round(stage, stage->pivot));
    } else if (!stage->scene->model) {
        stage->pivot = view->camera.position;
    } else {
        stage->pivot = engine_box_centre(view->options.scene.model_box);
        if (app_was_given(stage->command, "camera") && !fits_ortho(stage)) return;
        view->camera = engine_frame_turntable(engine_scene_exhibit(stage->scene), view->camera,
                                              (double)typed->size.width / typed->size.height,
                                              fits_ortho(stage));
    }
}

static AppStatus set_up_view(AppStage *stage, bool is_resolved) {
    AppStatus status = is_resolved ? APP_DONE
                                   : app_view_resolve(stage->command, &stage->render->view,
                                                      stage->scene, &stage->first);
    if (status == APP_DONE && stage->film->has_turntable) set_up_turntable(stage);
    if (status == APP_DONE && fits_ortho(stage)) fit_path(stage);
    return status;
}

static void leave_level(void *context) {
    AppStage *stage = context;
    app_canvas_destroy(&stage->canvas);
    stage->has_left_level = true;
}

static bool follow_level(AppStage *stage, CoreError *error) {
    if (!stage->has_left_level) return true;
    stage->has_left_level = false;
    return set_up_view(stage, false) == APP_DONE ||
           core_fail(error, "the camera cannot be placed in the level '%s'",
                     stage->scene->level->name);
}

static bool is_abandoned(const AppStage *stage) {
    return stage->should_stop && stage->should_stop(stage->context);
}

static bool play_until(AppStage *stage, int64_t ticks, CoreError *error) {
    EngineGameSession *session = stage->session;
    AppProgress progress = app_progress_start("Simulating");
    int64_t start = engine_game_ticks(session);
    bool is_going = game_check(engine_game(session), error);
    while (is_going && engine_game_ticks(session) < ticks &&
           game_outcome(engine_game(session)) == GAME_UNDECIDED) {
        is_going = is_abandoned(stage)
                       ? core_fail(error, "the game was abandoned")
                       : engine_game_tick(session, error) && follow_level(stage, error);
        app_progress_report(&progress,
                            (double)(engine_game_ticks(session) - start) / (double)(ticks - start));
    }
    app_progress_finish(&progress);
    return is_going;
}

static bool open_game(AppStage *stage, CoreError *error) {
    EngineGameOptions options = stage->render->game;
    options.leave_level = leave_level;
    options.context = stage;
    stage->session = engine_game_open(stage->scene, &options, error);
    return stage->session && play_until(stage, stage->render->ticks, error);
}

AppStatus app_stage_open(AppStage *stage) {
    EngineScene *scene = stage->scene;
    CoreError error;
    bool has_game = stage->render->scene.use != ENGINE_READ;
    // An animation is framed, and given its floor, by the room that all its frames take.
    if ((has_game && !open_game(stage, &error)) ||
        (is_animated(stage) && !format_vox_show_sweep(scene->model, &scene->palette, &error))) {
        if (!is_abandoned(stage)) engine_game_print_error(&error);
        return APP_FAILED;
    }
    stage->options_hash = hash_options(stage);
    return set_up_view(stage, !has_game && !is_animated(stage));
}

void app_stage_close(AppStage *stage) {
    app_canvas_destroy(&stage->canvas);
    engine_game_close(stage->session);
}

static bool advance_game(AppStage *stage, CoreError *error) {
    double gone = app_film_ticks(stage->film, stage->frame);
    int64_t ticks = stage->render->ticks + (int64_t)ceil(gone);
    if (!play_until(stage, ticks, error)) return false;
    bool has_ended = engine_game_ticks(stage->session) < ticks;
    stage->blend = has_ended ? 1 : 1 - (ceil(gone) - gone);
    if (has_ended && !stage->has_warned_of_end)
        app_warning("the game ends after %" PRId64 " ticks, and stands still from frame %d on",
                    engine_game_ticks(stage->session), stage->frame);
    stage->has_warned_of_end |= has_ended;
    return true;
}

// How far through a cycle of so many frames, from 0 to 1.
static double phase(int32_t frame, int cycle) { return (double)(frame % cycle) / cycle; }

static double degrees_turned(const AppStage *stage) {
    return 360 * phase(stage->frame, stage->film->turn_frames);
}

static void turn_players_camera(AppStage *stage) {
    CoreCamera *camera = &stage->view.camera;
    Game *game = engine_game(stage->session);
    double degrees = degrees_turned(stage);
    *camera = app_was_given(stage->command, "look-at")
                  ? engine_orbit(app_players_camera(stage->command, stage->render, game,
                                                    stage->blend, camera->fov),
                                 stage->pivot, degrees)
                  : game_camera_turned(game, stage->blend, camera->fov, degrees, 0);
}

static void move_camera(AppStage *stage) {
    CoreCamera *camera = &stage->view.camera;
    RenderOptions *options = &stage->view.options;
    if (stage->is_players_view && stage->film->has_turntable) {
        turn_players_camera(stage);
    } else if (stage->is_players_view) {
        *camera = app_players_camera(stage->command, stage->render, engine_game(stage->session),
                                     stage->blend, camera->fov);
    } else if (stage->path->count) {
        AppPathKey key = app_path_at(stage->path, stage->frame);
        *camera = core_camera_towards(key.camera, core_vec3_subtract(key.look_at, key.camera),
                                      camera->fov);
        camera->ortho_height = stage->first.camera.ortho_height;
    } else if (stage->film->has_turntable) {
        double degrees = degrees_turned(stage);
        *camera = engine_orbit(*camera, stage->pivot, degrees);
        // It is the model that seems to turn, under the studio's light.
        if (options->scene.is_model && !options->scene.keeps_sun)
            options->scene.sun_azimuth += degrees;
    }
    if (options->scene.is_model && !app_was_given(stage->command, "distance")) {
        double needed =
            engine_distance_to_far_corner(options->scene.model_box, camera->position) + 1;
        options->view.distance =
            core_clamp_real(needed, options->view.distance, RENDER_MAX_DISTANCE);
    }
}

static void pass_time(AppStage *stage) {
    RenderOptions *options = &stage->view.options;
    double start = options->scene.has_clock ? options->scene.hours : SUNRISE;
    render_set_time(options, start + 24 * phase(stage->frame, stage->film->day_frames));
    options->scene.keeps_sun = true;
}

bool app_stage_seek(AppStage *stage, int32_t frame, uint64_t *stamp, CoreError *error) {
    EngineGameSession *session = stage->session;
    stage->frame = frame;
    if (session && !advance_game(stage, error)) return false;
    if (is_animated(stage) &&
        !format_vox_hash_frame(stage->scene->model, frame, &stage->pose, error))
        return false;
    stage->view = stage->first;
    stage->view.options.scene.tick =
        app_film_ticks(stage->film, frame); // Unless a game has its own.
    stage->is_players_view = session && app_is_players_view(stage->command, engine_game(session));
    if (stage->film->day_frames) pass_time(stage);
    move_camera(stage);
    if (session && !engine_game_show(session, &stage->view.camera, stage->blend,
                                     stage->is_players_view, &stage->view.options, error))
        return false;
    if (stage->film->has_turntable || app_was_given(stage->command, "look-at"))
        engine_drop_held_item(&stage->view.options);
    return !stamp || stamp_frame(stage, stamp, error);
}

static bool prepare_canvas(AppStage *stage, CoreError *error) {
    EngineScene *scene = stage->scene;
    if (stage->canvas.renderer && stage->drawn_pose == stage->pose) return true;
    app_canvas_destroy(&stage->canvas);
    stage->drawn_pose = stage->pose;
    return (!scene->model ||
            format_vox_show_frame(scene->model, stage->frame, &scene->palette, error)) &&
           app_canvas_create(&stage->canvas, scene, &stage->view, error);
}

bool app_stage_draw(AppStage *stage, CoreError *error) {
    if (!prepare_canvas(stage, error)) return false;
    AppCanvas *canvas = &stage->canvas;
    RenderOptions options = stage->view.options;
    options.tuning.report_progress = stage->report_progress;
    options.tuning.should_stop = stage->should_stop;
    options.tuning.progress_context = stage->context;
    bool is_drawn = engine_renderer_draw(canvas->renderer, &stage->view.camera, &options,
                                         &canvas->image, &stage->stats, error);
    if (!engine_scene_check(stage->scene, error) || !is_drawn) return false;
    if (stage->render->has_hud)
        app_draw_hud(stage->scene, engine_game(stage->session), &stage->view,
                     stage->is_players_view && !stage->film->has_turntable, &canvas->image);
    return true;
}
