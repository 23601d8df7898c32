#include "app/window/player.h"

#include "app/terminal/console.h"
#include "app/window/player_company.h"
#include "app/window/player_hosting.h"
#include "app/window/player_overlay.h"
#include "app/window/player_title.h"
#include "app/window/player_tracing.h"
#include "app/window/snapshot.h"
#include "core/os/clock.h"
#include "core/os/process.h"

#define LONGEST_STEP 0.25 // Seconds. After a stall, the camera does not leap.
#define FIRST_STEP (1.0 / 30)
#define RESTING_SECONDS 0.25 // After which no frame rate matters, and the picture is full size.
#define PATIENCE 1.0         // How long a frame may keep someone from quitting.

static void age_notice(AppPlayer *player) {
    double now = core_clock_seconds();
    app_explorer_age_notice(&player->explorer, now - player->aged_at);
    player->aged_at = now;
}

// With a small --lod, a frame may take minutes.
static bool goes_on_with_frame(void *context, VxkTask task, double fraction) {
    (void)task, (void)fraction;
    AppPlayer *player = context;
    if (app_painter_has_left_level(&player->painter)) return false;
    if (core_clock_seconds() < player->patient_until) return true;
    player->has_abandoned_frame = app_window_peek(player->window).values[APP_ACTION_QUIT] > 0;
    return !player->has_abandoned_frame;
}

static void report_detail(AppPlayer *player, double lod_before) {
    double lod = player->painter.coarse_lod;
    if (lod == 0 && lod_before > 0) {
        app_explorer_notify(&player->explorer, "Back to full detail");
    } else if (lod > lod_before) {
        app_explorer_notify(&player->explorer,
                            "Out of world memory, so detail is coarser (--lod %g). "
                            "A larger --memory keeps it.",
                            lod);
        if (lod_before == 0) app_warning("%s", player->explorer.notice);
    }
}

static CoreCamera camera_of(const AppPlayer *player) {
    const AppFlight *flight = &player->explorer.outlook.flight;
    return app_player_is_in_game(player) ? app_sight_camera(&player->gameplay, flight->fov)
                                         : app_flight_camera(flight);
}

static bool paint(AppPlayer *player, int width, int height, double patience, CoreError *error) {
    const AppExplorer *explorer = &player->explorer;
    bool is_in_game = app_player_is_in_game(player);
    CoreCamera camera = camera_of(player);
    RenderOptions options = explorer->outlook.options;
    options.view.width = width;
    options.view.height = height;
    if (!app_sight_show(&player->sight, &player->gameplay, is_in_game ? NULL : &camera, camera.fov,
                        &options, error) ||
        !app_player_steady_scene(player, &options.scene, error))
        return false;
    player->camera = camera;
    if (player->painter.needs_pixels && !app_sharing_is_on(player->gameplay.sharing))
        options.view.samples = app_painter_resting_samples(&player->painter, options.view.pass);
    // A screenshot is the picture that its command draws.
    options.scene.idle_ticks = player->painter.needs_pixels ? 0 : player->idle_ticks;
    player->watcher = (CoreHost){.progress = goes_on_with_frame, .context = player};
    options.tuning.host = &player->watcher;
    player->patient_until = core_clock_seconds() + patience;
    player->has_abandoned_frame = false;
    player->painter.is_hurried = app_pacer_reuses(&player->pacer);
    double lod_before = player->painter.coarse_lod;
    if (!app_painter_draw(&player->painter, &camera, &options, explorer->is_picture_stale, error)) {
        player->has_abandoned_frame |= player->has_left_level;
        return false;
    }
    report_detail(player, lod_before);
    return true;
}

// NULL on failure.
static const CoreImage *paint_exactly(AppPlayer *player, CoreError *error) {
    const RenderOptions *options = &player->explorer.outlook.options;
    // The picture may be left at another size, or half drawn.
    player->explorer.is_picture_stale = true;
    player->painter.needs_pixels = true;
    bool is_painted = paint(player, options->view.width, options->view.height, INFINITY, error);
    player->painter.needs_pixels = false;
    return is_painted ? &player->painter.picture : NULL;
}

static bool save_screenshot(AppPlayer *player, const CoreImage *picture, char path[PATH_MAX],
                            CoreError *error) {
    char folder[PATH_MAX];
    app_deputy_lend(player->painter.deputy);
    const bool is_saved =
        app_snapshot_save(picture, core_process_working_folder(folder) ? folder : ".", path, error);
    app_deputy_reclaim(player->painter.deputy);
    return is_saved;
}

static void take_screenshot(AppPlayer *player) {
    char path[PATH_MAX];
    CoreError error;
    const CoreImage *picture = &player->tracing.picture;
    if (!picture->rgba || player->explorer.is_picture_stale)
        picture = paint_exactly(player, &error);
    if (picture && save_screenshot(player, picture, path, &error)) {
        core_make_printable(path);
        app_explorer_notify(&player->explorer, "Saved %s", path);
        (void)fprintf(stderr, "Saved %s\n", path);
    } else {
        app_explorer_notify(&player->explorer, "No screenshot: %s", error.message);
        app_warning("no screenshot: %s", error.message);
    }
}

// The command reads the edits and the game from a world file.
static bool store_world(AppPlayer *player, EngineSceneOptions *scene, char path[PATH_MAX],
                        CoreError *error) {
    if (scene->use == ENGINE_PLAY) {
        bool is_saved = app_keeper_save(&player->keeper);
        *error = player->keeper.save_failure;
        return is_saved;
    }
    if (!player->has_edited && !player->gameplay.session) return true;
    const char *played = engine_scene_world_path(player->keeper.scene);
    if (played && core_file_is_same(played, scene->name)) scene->name = path;
    scene->world = path;
    return app_snapshot_keep_world(player->keeper.scene, path, error);
}

static void print_command(AppPlayer *player) {
    EngineSceneOptions scene = player->scene_options;
    char path[PATH_MAX];
    CoreError error;
    if (!store_world(player, &scene, path, &error)) {
        app_warning("the command lacks what is not saved: %s", error.message);
        scene = player->scene_options;
    }
    AppExplorer explorer = app_player_as_drawn(player);
    explorer.outlook.has_objects = player->gameplay.session;
    app_snapshot_print_command(stdout, &scene, &explorer.outlook);
    app_explorer_notify(&player->explorer, "Printed this view's command in the terminal");
}

static bool is_measuring(const AppExplorer *explorer) {
    return explorer->shows_statistics && !explorer->shows_help;
}

static bool may_shrink(const AppPlayer *player) {
    return !player->keeps_size && player->explorer.coarseness == 1;
}

// The share of each side to draw in this frame.
static double choose_scale(AppPlayer *player) {
    bool is_at_rest = !player->explorer.is_picture_stale &&
                      player->started_at - player->changed_at > RESTING_SECONDS;
    double scale = is_at_rest || !may_shrink(player) ? 1 : app_pacer_scale(&player->pacer);
    if (!player->painter.reuses) return scale;
    bool is_new_world = player->painter.picture.width == 0;
    return fmin(scale, app_reveal_next(&player->reveal, camera_of(player).position, is_new_world));
}

static void pace(AppPlayer *player, AppFrameTimes times, double before_painting) {
    const AppPainter *painter = &player->painter;
    RenderPass pass = player->explorer.outlook.options.view.pass;
    // With OpenGL, presenting waits for the screen, which is no work.
    app_pacer_add(&player->pacer,
                  (AppPacedFrame){.render = times.render,
                                  .other = before_painting + (painter->has_gl ? 0 : times.present),
                                  .drawing = painter->stats.drawing,
                                  .may_reuse = app_painter_can_reuse(painter, pass),
                                  .may_shrink = may_shrink(player),
                                  .is_growing = painter->stats.provisional_tiles > 0});
}

// Water moves with a game's ticks, and with the clock while the camera flies. False if none moved.
static bool move_water(AppPlayer *player, double seconds) {
    if (app_player_is_in_game(player)) player->idle_ticks = 0;
    if (app_player_is_in_game(player) || !player->painter.stats.has_ripples) return false;
    player->idle_ticks += fmin(seconds, LONGEST_STEP) * GAME_TICKS_PER_SECOND;
    return true;
}

static bool draw(AppPlayer *player, const UiSurface *surface, double interval, CoreError *error) {
    AppExplorer *explorer = &player->explorer;
    bool has_changed = explorer->is_picture_stale;
    double scale = choose_scale(player);
    int width = app_explorer_picture_side(explorer, (int)ceil(scale * surface->width));
    int height = app_explorer_picture_side(explorer, (int)ceil(scale * surface->height));
    const CoreImage *picture = &player->painter.picture;
    explorer->is_picture_stale |= picture->width != width || picture->height != height;
    bool repaints = move_water(player, interval) || explorer->is_picture_stale ||
                    is_measuring(explorer) || app_painter_wants_more(&player->painter);
    if (!repaints && !explorer->is_overlay_stale && !player->keeper.is_alert_stale) return true;

    double start = core_clock_seconds();
    bool is_painted = !repaints || paint(player, width, height, PATIENCE, error);
    double painted = core_clock_seconds();
    if (!is_painted) {
        explorer->is_picture_stale = true;
        return player->has_abandoned_frame;
    }
    if (explorer->is_overlay_stale) player->aged_at = painted; // A notice's time starts once seen.
    GLuint texture = app_painter_show(&player->painter, surface, scale < 1);
    app_player_draw_overlay(player, surface);
    explorer->is_picture_stale = explorer->is_overlay_stale = player->keeper.is_alert_stale = false;
    app_deputy_lend(player->painter.deputy);
    const bool is_shown = app_window_present(player->window, texture, error);
    app_deputy_reclaim(player->painter.deputy);
    if (!is_shown) return false;
    AppFrameTimes times = {interval, painted - start, core_clock_seconds() - painted};
    if (repaints) app_frame_meter_add(&player->meter, times);
    if (has_changed) player->changed_at = painted;
    if (has_changed && player->reveal.halvings == 0)
        pace(player, times, start - player->started_at);
    return true;
}

// While the view changes, the painter draws it.
static bool draw_or_trace(AppPlayer *player, const UiSurface *surface, double interval,
                          CoreError *error) {
    AppExplorer *explorer = &player->explorer;
    if (explorer->is_picture_stale) app_player_forget_traced(player);
    if (!player->tracing.is_on || explorer->is_picture_stale ||
        player->started_at - player->changed_at < RESTING_SECONDS)
        return draw(player, surface, interval, error);
    if (app_player_trace(player)) take_screenshot(player);
    if (!explorer->is_overlay_stale && !player->keeper.is_alert_stale) return true;
    player->aged_at = core_clock_seconds();
    return app_player_show_traced(player, error);
}

static bool tend_scene(AppPlayer *player, double now, CoreError *error) {
    if (player->gameplay.sharing.guest || !app_keeper_tend(&player->keeper, now)) return true;
    app_gameplay_tick_edits(&player->gameplay);
    if (!app_player_follow_level(player, error)) return false;
    EngineScene *old = app_keeper_reload(&player->keeper), *next = player->keeper.scene;
    if (!old) return true;
    app_painter_drop_world(&player->painter);
    app_gameplay_follow(&player->gameplay, next);
    engine_scene_close(old);
    const char *notice = engine_scene_notice(next);
    app_explorer_notify(&player->explorer, "Reloaded %s%s%s", engine_scene_path(next),
                        notice ? "\n" : "", ui_sentence(notice ? notice : "").text);
    return app_player_follow_scene(player, error);
}

static void take_dropped_file(AppPlayer *player, const char *path) {
    CoreError error;
    if (!app_player_may_edit(player)) return;
    if (app_editor_take_stamp(&player->editor, path, &error))
        app_window_start_editing(player->window);
    else
        app_explorer_notify(&player->explorer, "%s", error.message);
    player->explorer.is_overlay_stale = true;
}

static bool step_editor(AppPlayer *player, const AppInput *input, double seconds,
                        CoreError *error) {
    AppExplorer *explorer = &player->explorer;
    if (player->is_editing != (input->values[APP_AXIS_EDITING] > 0)) {
        player->is_editing = !player->is_editing;
        app_editor_cancel(&player->editor);
        explorer->notice_seconds = 0;
        explorer->is_overlay_stale = true;
        explorer->is_picture_stale |= app_gameplay_is_played(&player->gameplay);
    }
    if (!player->is_editing) return true;
    GameTerrain *terrain =
        app_painter_terrain(&player->painter, explorer->outlook.options.view.lod, error);
    if (!terrain) return false;
    CoreCamera camera = app_flight_camera(&explorer->outlook.flight);
    bool is_heard = player->gameplay.is_recording || player->gameplay.sharing.guest;
    player->editor.scribe =
        (AppScribe){is_heard ? app_gameplay_record_edit : NULL, &player->gameplay};
    AppEditorNews news = app_editor_step(&player->editor, terrain, &camera, input, seconds);
    player->has_edited |= news.has_changed_world;
    explorer->is_picture_stale |= news.has_changed_world;
    explorer->is_overlay_stale |= news.has_changed_display;
    if (news.has_changed_world) app_keeper_note_view(&player->keeper, &explorer->outlook.flight);
    if (news.refusal.message[0])
        app_explorer_notify(explorer, "%s", ui_sentence(news.refusal.message).text);
    return true;
}

static bool step(AppPlayer *player, AppWindowEvents *events, double seconds, CoreError *error) {
    AppExplorer *explorer = &player->explorer;
    const double *asked = events->input.values;
    age_notice(player);
    app_player_step_company(player, &events->input, seconds);
    app_player_switch_tracing(player, &events->input);
    if (player->title) app_player_step_title(player, &events->input, seconds);
    if (!app_player_step_game(player, events, seconds, error)) return false;
    // If the view was at rest, the last frame's time was not spent holding a key.
    double flown = fmin(seconds, player->is_moving ? LONGEST_STEP : FIRST_STEP);
    player->is_moving = app_explorer_step(explorer, &events->input, flown);
    bool has_flown = player->is_moving || asked[APP_ACTION_RESET] > 0 || asked[APP_AXIS_SPEED] != 0;
    if (has_flown && !app_player_is_in_game(player))
        app_keeper_note_view(&player->keeper, &explorer->outlook.flight);
    player->gameplay.menu.scale_percent = 100 / explorer->coarseness;
    explorer->is_overlay_stale |= events->is_damaged;
    if (events->dropped) take_dropped_file(player, events->dropped);
    if (!step_editor(player, &events->input, fmin(seconds, LONGEST_STEP), error)) return false;
    app_player_choose_mode(player, &events->input);
    return true;
}

static bool follow_technique(AppPlayer *player, CoreError *error) {
    AppPainter *painter = &player->painter;
    const AppOutlook *outlook = &player->explorer.outlook;
    EngineTechnique wanted = outlook->technique;
    if (wanted.row == painter->technique.row && wanted.is_smooth == painter->technique.is_smooth)
        return true;
    app_painter_drop_world(painter); // It may hold a context of its own.
    if (engine_about(wanted)->draws_meshes && !painter->has_gl) {
        painter->has_gl = app_window_start_gl(player->window);
        if (painter->has_gl) (void)fprintf(stderr, "OpenGL: %s\n", triangle_gl_renderer());
    }
    player->explorer.is_picture_stale = true;
    return app_painter_switch(painter, wanted, outlook->options.view.lod, error);
}

static bool show(AppPlayer *player, const double *asked, double seconds, CoreError *error) {
    RenderOptions *options = &player->explorer.outlook.options;
    if ((int)asked[APP_ACTION_FULLSCREEN] % 2) app_window_toggle_fullscreen(player->window);
    if (!follow_technique(player, error)) {
        player->explorer.outlook.technique = player->painter.technique;
        app_explorer_notify(&player->explorer, "%s", ui_sentence(error->message).text);
        app_warning("%s", error->message);
    }
    UiSurface surface;
    if (!app_window_surface(player->window, &surface, error)) return false;
    player->gameplay.brush = ui_brush(&surface, player->typeface);
    const int width = core_min(surface.width, CORE_IMAGE_MAX_SIDE),
              height = core_min(surface.height, CORE_IMAGE_MAX_SIDE);
    if (player->tracing.is_on && (width != options->view.width || height != options->view.height))
        player->explorer.is_picture_stale = true;
    options->view.width = width;
    options->view.height = height;
    if (asked[APP_ACTION_SCREENSHOT] > 0) take_screenshot(player);
    if (!app_player_follow_level(player, error)) return false;
    if (asked[APP_ACTION_PRINT_COMMAND] > 0) print_command(player);
    return asked[APP_ACTION_QUIT] > 0 || draw_or_trace(player, &surface, seconds, error);
}

static bool run(AppPlayer *player, CoreError *error) {
    for (double previous = core_clock_seconds();;) {
        double period = app_window_refresh_period(player->window);
        app_deputy_lend(player->painter.deputy);
        // The screen shows no more frames than this.
        core_clock_sleep(previous + period - core_clock_seconds());
        AppWindowEvents events = app_window_poll(player->window);
        app_deputy_reclaim(player->painter.deputy);
        if (!app_player_follow_level(player, error)) return false;
        double now = core_clock_seconds(), seconds = now - previous;
        previous = player->started_at = now;
        app_deputy_relieve(player->painter.deputy, now);
        const double *asked = events.input.values;
        if (!app_player_poll_company(player)) {
            player->has_lost_host = asked[APP_ACTION_QUIT] == 0;
            return true;
        }
        // A slow frame can gather last requests along with the one to quit, and they come first.
        if (!tend_scene(player, now, error) || !step(player, &events, seconds, error) ||
            !app_player_follow_hosting(player, error) ||
            (!events.is_hidden && !show(player, asked, seconds, error)))
            return false;
        player->wants_title &= asked[APP_ACTION_TERMINATE] == 0;
        if (asked[APP_ACTION_TERMINATE] > 0 || app_gameplay_is_over(&player->gameplay)) return true;
        if (asked[APP_ACTION_QUIT] == 0) continue;
        if (player->gameplay.sharing.guest || app_keeper_may_quit(&player->keeper)) return true;
        player->wants_title = false;
        player->explorer.shows_help = false; // It would hide the reason.
    }
}

bool app_player_run(AppPlayer *player, AppWindow *window, CoreError *error) {
    player->window = window;
    player->painter.scene = player->keeper.scene;
    player->aged_at = core_clock_seconds();
    player->scene_look = engine_scene_render_options(player->keeper.scene);
    UiTypeface typeface;
    ui_typeface_init(&typeface);
    player->typeface = &typeface;
    const RenderView *view = &player->explorer.first.options.view;
    player->gameplay.brush = ui_brush(
        &(UiSurface){.width = view->width, .height = view->height, .density = 1}, &typeface);
    app_player_show_icon(player);
    app_player_begin_company(player);
    if (player->title && player->doorway->is_open)
        app_doorway_open(player->doorway, &player->gameplay.brush, false);
    app_player_choose_mode(player, &(AppInput){0});
    bool has_run = follow_technique(player, error) && run(player, error);
    app_player_stop_deputy(player);
    CoreError trouble;
    bool has_finished = app_gameplay_finish(&player->gameplay, &trouble);
    app_player_end_company(player);
    app_window_stop_editing(window);
    app_gamepads_stop(&player->gamepads);
    ui_typeface_free(&typeface);
    player->typeface = NULL;
    app_editor_hud_free(&player->editor_hud);
    app_sight_free(&player->sight);
    app_player_forget_traced(player);
    app_painter_free(&player->painter);
    // While the window is open, a second signal cannot cut this short.
    bool is_saved = player->gameplay.sharing.guest || app_keeper_save(&player->keeper);
    if (!has_run) return false;
    if (!is_saved)
        return core_fail_as(error, player->keeper.save_failure.status,
                            "the last edits were lost: %s", player->keeper.save_failure.message);
    if (!has_finished) return core_fail_as(error, trouble.status, "%s", trouble.message);
    if (player->gameplay.failure.message[0])
        return core_fail(error, "the game was stopped by the error above");
    return !player->keeper.scene || engine_scene_check(player->keeper.scene, error);
}
