#include "app/window/player.h"

#include "app/console.h"
#include "app/window/painter.h"
#include "app/window/snapshot.h"
#include "app/window/statistics.h"
#include "core/clock.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define LONGEST_STEP 0.25 // Seconds. After a stall, the camera does not leap.
#define FIRST_STEP (1.0 / 30)
#define PATIENCE 1.0 // How long a frame may keep someone from quitting.

typedef struct {
    AppWindow *window;
    const AppSceneOptions *scene_options;
    AppExplorer explorer;
    AppPainter painter;
    AppFrameMeter meter;
    double aged_at;       // When the notice was last aged.
    double patient_until; // When the frame being drawn runs out of PATIENCE.
    bool is_moving;
} Player;

static void age_notice(Player *player) {
    double now = core_clock_seconds();
    app_explorer_age_notice(&player->explorer, now - player->aged_at);
    player->aged_at = now;
}

// A slow frame can gather a last request along with the one to quit, and that is served first.
static bool only_quits(const AppInput *input) {
    const double *asked = input->values;
    return asked[APP_ACTION_QUIT] > 0 && asked[APP_ACTION_SCREENSHOT] == 0 &&
           asked[APP_ACTION_PRINT_COMMAND] == 0;
}

// A frame cannot be stopped, and with a small --lod it may take minutes. Flying leaves nothing to
// save, so the program ends on the spot.
static void watch_slow_frame(void *context, double fraction) {
    (void)fraction;
    Player *player = context;
    if (core_clock_seconds() < player->patient_until) return;
    AppInput input = app_window_peek(player->window);
    if (only_quits(&input)) _Exit(APP_DONE);
}

static bool paint(Player *player, int width, int height, double patience, CoreError *error) {
    AppOutlook *outlook = &player->explorer.outlook;
    CoreCamera camera = app_flight_camera(&outlook->flight);
    RaycastOptions options = outlook->options;
    options.width = width;
    options.height = height;
    options.report_progress = watch_slow_frame;
    options.progress_context = player;
    player->patient_until = core_clock_seconds() + patience;
    if (!app_painter_draw(&player->painter, &camera, &options, error)) return false;
    if (options.lod == outlook->options.lod) return true;
    outlook->options.lod = options.lod;
    app_explorer_notify(&player->explorer,
                        "Out of world memory, so detail is coarser (--lod %g). "
                        "A larger --memory keeps it.",
                        options.lod);
    app_warning("%s", player->explorer.notice);
    return true;
}

static void take_screenshot(Player *player) {
    const RaycastOptions *options = &player->explorer.outlook.options;
    char folder[PATH_MAX], path[PATH_MAX];
    CoreError error;
    // The picture may be left at another size, or half drawn.
    player->explorer.is_picture_stale = true;
    if (paint(player, options->width, options->height, INFINITY, &error) &&
        app_snapshot_save(&player->painter.picture, getcwd(folder, sizeof folder) ? folder : ".",
                          path, &error)) {
        app_make_printable(path);
        app_explorer_notify(&player->explorer, "Saved %s", path);
        (void)fprintf(stderr, "Saved %s\n", path);
    } else {
        app_explorer_notify(&player->explorer, "No screenshot: %s", error.message);
        app_warning("no screenshot: %s", error.message);
    }
}

static void print_command(Player *player) {
    app_snapshot_print_command(stdout, player->scene_options, &player->explorer.outlook);
    app_explorer_notify(&player->explorer, "Printed this view's command in the terminal");
}

static void draw_overlay(const Player *player, const AppSurface *surface) {
    const AppExplorer *explorer = &player->explorer;
    const AppPainter *painter = &player->painter;
    AppPanel panel = {0};
    if (explorer->shows_help) {
        app_window_write_help(player->window, &panel);
        app_panel_draw(&panel, APP_PANEL_CENTRE, surface);
        return; // The other panels would run into it.
    }
    if (explorer->shows_statistics) {
        AppStatistics statistics = {.times = player->meter.mean,
                                    .width = painter->picture.width,
                                    .height = painter->picture.height,
                                    .world_bytes = svo_tree_usage(painter->tree).bytes,
                                    .budget_bytes = player->scene_options->memory,
                                    .stats = painter->stats};
        app_statistics_write(&statistics, explorer, &panel);
        app_panel_draw(&panel, APP_PANEL_TOP_LEFT, surface);
    }
    if (explorer->notice_seconds > 0) {
        panel.count = 0;
        app_panel_add(&panel, "", "%s", explorer->notice);
        app_panel_draw(&panel, APP_PANEL_BOTTOM, surface);
    }
}

static bool is_measuring(const AppExplorer *explorer) {
    return explorer->shows_statistics && !explorer->shows_help;
}

static bool draw(Player *player, const AppSurface *surface, double interval, CoreError *error) {
    AppExplorer *explorer = &player->explorer;
    int width = app_explorer_picture_side(explorer, surface->width);
    int height = app_explorer_picture_side(explorer, surface->height);
    const CoreImage *picture = &player->painter.picture;
    bool repaints = explorer->is_picture_stale || is_measuring(explorer) ||
                    picture->width != width || picture->height != height;
    if (!repaints && !explorer->is_overlay_stale) return true;

    double start = core_clock_seconds();
    if (repaints && !paint(player, width, height, PATIENCE, error)) return false;
    double painted = core_clock_seconds();
    if (explorer->is_overlay_stale) player->aged_at = painted; // A notice's time starts once seen.
    app_surface_show(surface, picture);
    draw_overlay(player, surface);
    app_window_present(player->window);
    explorer->is_picture_stale = explorer->is_overlay_stale = false;
    AppFrameTimes times = {interval, painted - start, core_clock_seconds() - painted};
    if (repaints) app_frame_meter_add(&player->meter, times);
    return true;
}

static bool run_frame(Player *player, const AppWindowEvents *events, double seconds,
                      CoreError *error) {
    AppExplorer *explorer = &player->explorer;
    const double *asked = events->input.values;
    age_notice(player);
    if (events->is_hidden) return true;
    // If the view was at rest, the last frame's time was not spent holding a key.
    double step = fmin(seconds, player->is_moving ? LONGEST_STEP : FIRST_STEP);
    player->is_moving = app_explorer_step(explorer, &events->input, step);
    explorer->is_overlay_stale |= events->is_damaged;
    if ((int)asked[APP_ACTION_FULLSCREEN] % 2) app_window_toggle_fullscreen(player->window);

    AppSurface surface;
    if (!app_window_surface(player->window, &surface, error)) return false;
    explorer->outlook.options.width = core_min(surface.width, CORE_IMAGE_MAX_SIDE);
    explorer->outlook.options.height = core_min(surface.height, CORE_IMAGE_MAX_SIDE);
    if (asked[APP_ACTION_SCREENSHOT] > 0) take_screenshot(player);
    if (asked[APP_ACTION_PRINT_COMMAND] > 0) print_command(player);
    return draw(player, &surface, seconds, error);
}

static void sleep_for(double seconds) {
    if (seconds > 0) nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
}

static bool run(Player *player, CoreError *error) {
    for (double previous = core_clock_seconds();;) {
        double period = app_window_refresh_period(player->window);
        sleep_for(previous + period - core_clock_seconds()); // The screen shows no more frames.
        AppWindowEvents events = app_window_poll(player->window);
        double now = core_clock_seconds(), seconds = now - previous;
        previous = now;
        if (only_quits(&events.input)) return true;
        if (!run_frame(player, &events, seconds, error)) return false;
        if (events.input.values[APP_ACTION_QUIT] > 0) return true;
    }
}

bool app_player_run(AppWindow *window, const AppScene *scene, const AppSceneOptions *opened_with,
                    const AppOutlook *first, CoreError *error) {
    Player player = {.window = window,
                     .scene_options = opened_with,
                     .explorer = {.first = *first, .outlook = *first, .coarseness = 1},
                     .painter = {.scene = scene},
                     .aged_at = core_clock_seconds()};
    app_explorer_notify(&player.explorer, "Click to look around. F1 lists the keys.");
    bool has_succeeded = run(&player, error);
    app_painter_free(&player.painter);
    return has_succeeded;
}
