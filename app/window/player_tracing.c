#include "app/window/player_tracing.h"

#include "app/terminal/console.h"
#include "app/window/player_overlay.h"
#include "core/os/clock.h"

#define PEEK_SECONDS 0.02
#define SHOW_SECONDS 0.25

static const int rounds[] = {1, 2, 4, 0}; // Samples a side. 0 is as many as a clean picture needs.

void app_player_forget_traced(AppPlayer *player) {
    core_image_free(&player->tracing.picture);
    player->tracing.round = 0;
}

static void turn(AppPlayer *player, bool is_on) {
    app_player_forget_traced(player);
    app_painter_drop_tracer(&player->painter);
    player->tracing.is_on = is_on;
    player->explorer.is_picture_stale = true;
    app_explorer_notify(&player->explorer, "Path tracing: %s", is_on ? "on" : "off");
}

// Whatever else a key does here comes first.
static bool is_taken(const AppPlayer *player, int trigger) {
    if (player->title) return true;
    if (app_player_is_in_game(player))
        return player->gameplay.menu.page != APP_PAGE_NONE ||
               app_keymap_game_takes(&player->gameplay.keymap, trigger);
    return app_bindings_find(app_flying_bindings(), trigger) ||
           (player->is_editing && app_bindings_find(app_editing_bindings(), trigger));
}

static int count_presses(const AppPlayer *player, const AppInput *input) {
    const AppGameControl *control = app_keymap_tracing(&player->gameplay.keymap);
    int presses = 0;
    for (int i = 0; i < input->signal_count; i++) {
        const AppSignal *signal = &input->signals[i];
        presses += signal->is_press && !signal->is_repeat &&
                   app_control_has(control, signal->trigger) && !is_taken(player, signal->trigger);
    }
    return presses;
}

// A player who is paused does not look round.
static void hold_still(const AppPlayer *player, AppInput *input) {
    if (app_player_is_in_game(player))
        input->values[APP_AXIS_MOUSE_X] = input->values[APP_AXIS_MOUSE_Y] = 0;
}

void app_player_switch_tracing(AppPlayer *player, AppInput *input) {
    const bool wants_menu = app_player_is_in_game(player) && input->values[APP_ACTION_ESCAPE] > 0;
    if (app_sharing_is_on(player->gameplay.sharing)) {
        if (count_presses(player, input) > 0)
            app_explorer_notify(&player->explorer,
                                "A shared game does not hold still for tracing.");
        return;
    }
    if (count_presses(player, input) % 2 || (player->tracing.is_on && wants_menu))
        turn(player, !player->tracing.is_on);
    if (player->tracing.is_on) hold_still(player, input);
}

static bool asks_anything(const AppPlayer *player, AppInput *input) {
    hold_still(player, input);
    input->values[APP_AXIS_BOOST] = 0;
    input->values[APP_AXIS_EDITING] -= player->is_editing;
    for (int control = 0; control < APP_CONTROL_COUNT; control++)
        if (input->values[control] != 0) return true;
    return count_presses(player, input) > 0;
}

static bool show(AppPlayer *player, bool *has_resized, CoreError *error) {
    const RenderView *view = &player->explorer.outlook.options.view;
    UiSurface surface;
    if (!app_window_surface(player->window, &surface, error)) return false;
    *has_resized = core_min(surface.width, CORE_IMAGE_MAX_SIDE) != view->width ||
                   core_min(surface.height, CORE_IMAGE_MAX_SIDE) != view->height;
    GLuint texture = 0;
    if (player->tracing.picture.rgba)
        ui_surface_show(&surface, &player->tracing.picture, 1);
    else
        texture = app_painter_show(&player->painter, &surface, false);
    app_player_draw_overlay(player, &surface);
    player->explorer.is_overlay_stale = player->keeper.is_alert_stale = false;
    player->tracing.shown_at = core_clock_seconds();
    return app_window_present(player->window, texture, error);
}

bool app_player_show_traced(AppPlayer *player, CoreError *error) {
    bool has_resized = false;
    return show(player, &has_resized, error);
}

static bool goes_on(void *context, VxkTask task, double fraction) {
    (void)task;
    AppPlayer *player = context;
    AppTracing *tracing = &player->tracing;
    const double now = core_clock_seconds();
    if (now - tracing->peeked_at < PEEK_SECONDS) return true;
    tracing->peeked_at = now;
    AppInput input = app_window_peek(player->window);
    if (asks_anything(player, &input)) return false;
    if (now - tracing->shown_at < SHOW_SECONDS) return true;
    app_explorer_notify(&player->explorer, "Path tracing: round %d of %zu, %.0f%%",
                        tracing->round + 1, CORE_COUNT(rounds), floor(100 * fraction));
    bool has_resized = false;
    return show(player, &has_resized, &(CoreError){0}) && !has_resized;
}

static bool draw(AppPlayer *player, CoreImage *picture, CoreError *error) {
    const CoreCamera camera = player->camera;
    const CoreHost host = {.progress = goes_on, .context = player};
    RenderOptions options = app_player_as_drawn(player).outlook.options;
    options.view.samples = rounds[player->tracing.round];
    options.tuning.host = &host;
    return app_sight_show(&player->sight, &player->gameplay,
                          app_player_is_in_game(player) ? NULL : &camera, camera.fov, &options,
                          error) &&
           core_image_create(picture, options.view.width, options.view.height, CORE_IMAGE_RGBA,
                             error) &&
           app_painter_trace(&player->painter, &camera, &options, picture, error);
}

bool app_player_trace(AppPlayer *player) {
    AppTracing *tracing = &player->tracing;
    if (tracing->round == CORE_COUNT(rounds)) return false;
    CoreImage picture = {0};
    CoreError error;
    if (draw(player, &picture, &error)) {
        core_image_free(&tracing->picture);
        tracing->picture = picture;
        player->explorer.is_overlay_stale = true;
        return ++tracing->round == CORE_COUNT(rounds);
    }
    core_image_free(&picture);
    if (error.status == VXK_CANCELLED) return false;
    turn(player, false);
    app_explorer_notify(&player->explorer, "No path tracing: %s", error.message);
    app_warning("no path tracing: %s", error.message);
    return false;
}
