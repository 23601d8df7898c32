#include "app/window/player_game.h"

#include <SDL_events.h>

void app_player_leave_level(void *context) {
    AppPlayer *player = context;
    app_painter_leave_level(&player->painter);
    player->has_left_level = true;
}

// A setting that the user has not chosen follows the scene's text.
static void follow_options(RenderOptions *options, const RenderOptions *before,
                           const RenderOptions *now) {
    if (!options->scene.keeps_sun) {
        options->scene.sun_azimuth = now->scene.sun_azimuth;
        options->scene.sun_elevation = now->scene.sun_elevation;
        options->scene.has_clock = now->scene.has_clock;
        options->scene.hours = now->scene.hours;
    }
    options->scene.ambient = now->scene.ambient;
    options->scene.is_airless = now->scene.is_airless;
    if (options->view.distance == before->view.distance)
        options->view.distance = now->view.distance;
    options->scene.is_model = now->scene.is_model;
}

bool app_player_follow_scene(AppPlayer *player, CoreError *error) {
    EngineScene *scene = player->keeper.scene;
    AppExplorer *explorer = &player->explorer;
    player->has_left_level = false;
    if (!engine_scene_edits(scene)) return core_fail(error, "the game has no level to go on in");
    RenderOptions now = engine_scene_render_options(scene);
    follow_options(&explorer->first.options, &player->scene_look, &now);
    follow_options(&explorer->outlook.options, &player->scene_look, &now);
    player->scene_look = now;
    player->painter.scene = scene;
    if (player->scene_options.level)
        player->scene_options.level =
            engine_scene_level(scene) ? engine_scene_level(scene)->name : NULL;
    explorer->is_picture_stale = true;
    app_editor_hud_free(&player->editor_hud);
    return app_editor_attach(&player->editor, scene, error);
}

bool app_player_follow_level(AppPlayer *player, CoreError *error) {
    return !player->has_left_level || app_player_follow_scene(player, error);
}

// The free camera waits at the player's eye, so the edit mode starts from there.
static void bring_flight_along(AppPlayer *player) {
    AppFlight *flight = &player->explorer.outlook.flight;
    CoreCamera eye = game_camera(engine_game(player->gameplay.session), 0, 1, flight->fov);
    *flight = app_flight_start(eye.position, core_vec3_add(eye.position, eye.forward), flight->fov,
                               flight->speed);
    player->explorer.first.flight = *flight;
}

static void tend_gamepads(AppPlayer *player) {
    if (!player->has_tried_gamepads) player->gamepads = app_gamepads_start();
    player->has_tried_gamepads = true;
    const char *name = app_gamepads_tend(&player->gamepads);
    if (name) app_explorer_notify(&player->explorer, "Gamepad: %s. Start pauses.", name);
}

// In the frame that leaves the edit mode, only what came after that is the game's.
static void drop_editors_input(AppInput *input) {
    int first = input->signal_count;
    for (; first > 0; first--) {
        const AppSignal *signal = &input->signals[first - 1];
        const AppBinding *binding = app_bindings_find(app_playing_bindings(), signal->trigger);
        if (signal->is_press && binding && binding->control == APP_AXIS_EDITING) break;
    }
    input->signal_count -= first;
    memmove(input->signals, input->signals + first,
            (size_t)input->signal_count * sizeof(AppSignal));
    input->values[APP_AXIS_MOUSE_X] = input->values[APP_AXIS_MOUSE_Y] = 0;
}

bool app_player_step_game(AppPlayer *player, AppWindowEvents *events, double seconds,
                          CoreError *error) {
    AppGameplay *gameplay = &player->gameplay;
    AppExplorer *explorer = &player->explorer;
    double *asked = events->input.values;
    bool is_played = app_gameplay_is_played(gameplay), had_form = app_gameplay_form(gameplay);
    if (is_played || player->title) tend_gamepads(player);
    if ((int)asked[APP_ACTION_INSPECT] % 2) {
        player->sight.is_inspecting = !player->sight.is_inspecting;
        explorer->is_overlay_stale = true;
    }
    // Esc closes the help, and leaves the game paused in the menu.
    bool is_helped = explorer->shows_help && asked[APP_ACTION_ESCAPE] == 0;
    bool is_suspended = asked[APP_AXIS_EDITING] > 0 || is_helped || player->tracing.is_on ||
                        app_player_company_form(player);
    if (is_played && player->is_editing && !is_suspended) drop_editors_input(&events->input);
    const EngineTechnique technique = explorer->outlook.technique;
    gameplay->is_smooth = technique.is_smooth && engine_about(technique)->draws_meshes;
    AppGameplayNews news = app_gameplay_step(gameplay, &events->input, seconds, is_suspended);
    explorer->is_picture_stale |= news.has_changed_picture;
    explorer->is_overlay_stale |= news.has_changed_display;
    asked[APP_ACTION_NEXT_SCALE] += news.scale_steps;
    asked[APP_ACTION_FULLSCREEN] += news.fullscreen_toggles;
    player->wants_title = news.wants_title && asked[APP_ACTION_QUIT] == 0;
    asked[APP_ACTION_QUIT] += news.wants_to_quit;
    if (!had_form && app_gameplay_form(gameplay)) explorer->notice_seconds = 0;
    if (news.wants_company) {
        app_lounge_open(&player->lounge, gameplay, gameplay->menu.navigator.has_pad);
        explorer->is_overlay_stale = true;
    }
    if (news.has_restarted) player->sight.inspected = (GameId){0};
    if (news.has_ended_replay) app_explorer_notify(explorer, "The recording has ended. Play on.");
    // The mouse has turned the player, and must not turn the flight.
    if (!is_suspended && is_played) asked[APP_AXIS_MOUSE_X] = asked[APP_AXIS_MOUSE_Y] = 0;
    if (!app_player_follow_level(player, error)) return false;
    if (app_player_is_in_game(player)) bring_flight_along(player);
    return true;
}

void app_player_choose_mode(AppPlayer *player, const AppInput *input) {
    const AppGameplay *gameplay = &player->gameplay;
    const UiForm *company = app_player_company_form(player);
    const UiForm *form = company ? company : app_gameplay_form(gameplay);
    if (player->title && !form)
        form = player->doorway->is_open ? &player->doorway->sheet.form : &player->title->form;
    // Letters may follow the key that starts the typing within one frame.
    app_window_take_text(player->window, form && ui_form_has_entry(form));
    app_window_bar_editing(player->window, !app_player_may_edit(player) || company ||
                                               form == &gameplay->screens.screen);
    const bool is_pointing = app_gameplay_is_pointing(gameplay) && !player->is_editing && !company;
    SDL_ShowCursor(is_pointing && gameplay->pointer.is_steered ? SDL_DISABLE : SDL_ENABLE);
    bool needs_mouse =
        !form && !is_pointing && !gameplay->is_replaying && !gameplay->failure.message[0];
    AppMode mode = !app_player_is_in_game(player) && !player->title && !company ? APP_MODE_FLYING
                   : needs_mouse                                                ? APP_MODE_PLAYING
                                                                                : APP_MODE_MENU;
    AppKeySet keys = app_keymap_held_keys(&gameplay->keymap);
    app_window_leave_keys(player->window, &keys);
    // Esc frees the mouse even when it closes the menu.
    if (mode == player->mode && input->values[APP_ACTION_ESCAPE] == 0) return;
    player->mode = mode;
    app_window_set_mode(mode);
}
