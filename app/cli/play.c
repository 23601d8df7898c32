#include "app/cli/commands.h"
#include "app/cli/play_options.h"
#include "app/window/player.h"
#include "app/window/porch.h"
#include "engine/renderer/view.h"
#include "engine/scene/abandon.h"
#include "engine/viewpoints/public.h"

#include <stdio.h>

#define USUAL_HOST_NAME "Host"
enum { TITLE_FRAME_RATE = 30 };

static AppOutlook first_outlook(const EngineScene *scene, const VxkView *view,
                                const AppViewOptions *typed, bool has_target) {
    const CoreCamera camera = engine_camera_from(view->camera);
    CoreVec3 target = has_target ? engine_vec3_from(typed->look_at)
                                 : core_vec3_add(camera.position, camera.forward);
    const FormatModel *model = engine_scene_model(scene);
    double speed = engine_scene_is_exhibit(scene)
                       ? app_flight_model_speed(format_model_source(model).extent)
                       : APP_FLIGHT_LANDSCAPE_SPEED;
    return (AppOutlook){
        .flight = app_flight_start(camera.position, target, camera.fov, speed),
        .options = engine_view_options(scene, view),
        .technique = {.row = typed->renderer, .is_smooth = app_renderer_def(typed).is_smooth}};
}

// Where the player last was, unless the command line says otherwise.
static AppOutlook resume(const AppCommand *command, const EngineScene *scene, AppOutlook first) {
    EngineSavedView view;
    if (app_was_given(command, "camera") || app_was_given(command, "look-at") ||
        !engine_scene_saved_view(scene, &view))
        return first;
    CoreVec3 forward = core_vec3_from_angles(view.azimuth, view.elevation);
    first.flight = app_flight_start(view.position, core_vec3_add(view.position, forward),
                                    first.flight.fov, view.speed);
    return first;
}

static void greet(AppPlayer *player) {
    const EngineScene *scene = player->keeper.scene;
    if (player->gameplay.sharing.guest) {
        app_explorer_notify(&player->explorer, "%s. F1 lists the keys.",
                            app_gameplay_is_played(&player->gameplay) ? "Esc opens the menu"
                                                                      : "Click to look around");
        return;
    }
    char keeping[PATH_MAX + 32] = "The world will not be saved.";
    if (player->scene_options.use == ENGINE_PLAY)
        (void)snprintf(keeping, sizeof keeping, "Saving in %s", engine_scene_world_path(scene));
    core_make_printable(keeping);
    (void)fprintf(stderr, "%s\n", keeping);
    const char *notice = engine_scene_notice(scene);
    UiSentence news = ui_sentence(notice ? notice : "");
    const char *edits = app_player_may_edit(player) ? "Tab edits. " : "";
    if (app_gameplay_is_played(&player->gameplay))
        app_explorer_notify(
            &player->explorer, "Esc %s. %sF1 lists the keys.\n%s%s",
            player->gameplay.sharing.server ? "opens the menu" : "pauses", edits,
            player->scene_options.use == ENGINE_PLAY ? "" : "The world will not be saved.\n",
            news.text);
    else
        app_explorer_notify(&player->explorer, "Click to look around. %sF1 lists the keys.\n%s\n%s",
                            edits, keeping, news.text);
}

static AppTyped window_title(const EngineScene *scene) {
    AppTyped title;
    (void)snprintf(title.text, sizeof title.text, "%s - voxkiln", app_game_title(scene));
    core_make_printable(title.text);
    return title;
}

static AppWindow *open_window(const AppPlayer *player, bool is_fullscreen, CoreError *error) {
    const AppTyped title = window_title(player->keeper.scene);
    const RenderOptions *first = &player->explorer.first.options;
    AppWindowOptions options = {title.text, first->view.width, first->view.height, is_fullscreen,
                                engine_about(player->explorer.first.technique)->draws_meshes};
    triangle_gl_limit_threads(first->tuning.threads);
    return app_window_open(&options, error);
}

// The window is opened if it is not yet, and left open.
static bool play(AppPlayer *player, AppWindow **window, const char *stamp, bool is_fullscreen,
                 CoreError *error) {
    EngineScene *scene = player->keeper.scene;
    if (stamp && !app_player_may_edit(player))
        return core_fail(error, "%s: its Game definition has no editor, which --stamp needs",
                         engine_scene_path(scene));
    const bool is_guest = player->editor.stamps.is_far = player->gameplay.sharing.guest;
    if ((!is_guest && !app_keeper_start(&player->keeper, error)) ||
        !app_editor_attach(&player->editor, scene, error) ||
        (stamp && !app_editor_take_stamp(&player->editor, stamp, error)))
        return false;
    if (player->gameplay.options.will_host &&
        !app_lounge_host(&player->lounge, &player->gameplay, error))
        return false;
    if (*window) app_window_set_title(*window, window_title(scene).text);
    if (!*window) *window = open_window(player, is_fullscreen, error);
    if (!*window) return false;
    if (stamp) app_window_start_editing(*window);
    if (!player->title) greet(player);
    return app_player_run(player, *window, error);
}

static AppTyped own_name(const AppPlayOptions *options) {
    return options->joining.name ? app_typed(options->joining.name) : app_recall_name();
}

static void prepare_lounge(const AppPlayOptions *options, AppLounge *lounge) {
    const AppHosting *hosting = &options->hosting;
    lounge->hosting =
        (NetServerOptions){hosting->address, hosting->port, .max_guests = hosting->max_guests};
    lounge->name = own_name(options);
    if (!lounge->name.text[0] && options->game.will_host) lounge->name = app_typed(USUAL_HOST_NAME);
}

static AppStatus start(const AppCommand *command, const AppPlayOptions *options, AppPlayer *player,
                       AppWindow **window) {
    EngineScene *scene = player->keeper.scene;
    CoreError error;
    prepare_lounge(options, &player->lounge);
    player->gameplay.options = options->game;
    player->gameplay.options.session.leave_level = app_player_leave_level;
    player->gameplay.options.session.context = player;
    player->gameplay.options.is_backdrop = player->title;
    if (!app_gameplay_start(&player->gameplay, scene, &error)) {
        app_fail(&error);
        return APP_FAILED;
    }
    VxkView view; // A saved game may have gone on to another level.
    VxkFraming framing = app_view_framing(command, &options->view);
    bool is_framed = engine_frame_view(scene, &framing, &view, &error);
    AppStatus status = app_settle_view(command, &options->view, engine_scene_is_exhibit(scene),
                                       is_framed ? NULL : &error, &view);
    if (status != APP_DONE) return status;
    player->painter.reuses = !options->reuses_nothing;
    player->keeps_size = options->frame_rate == 0;
    player->pacer.rate = player->keeps_size ? APP_DEFAULT_FRAME_RATE : options->frame_rate;
    // A view that only drifts is better sharp than smooth.
    if (player->title) player->pacer.rate = core_min(player->pacer.rate, TITLE_FRAME_RATE);
    player->scene_options = options->scene;
    player->scene_options.seed = engine_scene_seed(scene);
    if (!options->saves_nothing) player->scene_options.world = engine_scene_world_path(scene);
    AppOutlook first = first_outlook(scene, &view, &options->view, framing.has_target);
    player->explorer =
        (AppExplorer){.first = first, .outlook = resume(command, scene, first), .coarseness = 1};
    return play(player, window, options->stamp, options->is_fullscreen, &error) ? APP_DONE
                                                                                : app_fail(&error);
}

// Closes the player's scene afterwards, unless it is a guest's.
static AppStatus visit(const AppCommand *command, const AppPlayOptions *options, AppPlayer *player,
                       AppWindow **window) {
    AppStatus status = start(command, options, player, window);
    const bool has_not_begun = status != APP_DONE && !*window;
    app_gameplay_free(&player->gameplay);
    app_editor_free(&player->editor);
    app_keeper_free(&player->keeper);
    if (!player->gameplay.sharing.guest)
        (has_not_begun ? engine_scene_abandon : engine_scene_close)(player->keeper.scene);
    return status;
}

static AppDoorway doorway_for(const AppPlayOptions *options) {
    return (AppDoorway){
        .options = {.scene = options->scene, .game.input = options->game.session.input},
        .invite = app_typed(options->joining.invite ? options->joining.invite : ""),
        .name = own_name(options)};
}

// For a guest who has arrived. It goes on through the host's reloads, and then hangs up. The card
// is left open if the user has not chosen to go.
static AppStatus play_as_guest(const AppCommand *command, AppPlayOptions options,
                               AppDoorway *doorway, AppWindow **window, bool *wants_title) {
    AppStatus status = APP_DONE;
    CoreError error;
    options.saves_nothing = true;
    options.scene.use = ENGINE_PLAY_UNSAVED;
    while (status == APP_DONE && doorway->is_open && app_doorway_has_arrived(doorway)) {
        AppPlayer player = {
            .keeper.scene = net_guest_scene(doorway->guest),
            .gameplay = {.sharing.guest = doorway->guest, .menu.has_title = doorway->has_title},
            .doorway = doorway};
        status = visit(command, &options, &player, window);
        *wants_title = player.wants_title;
        doorway->is_open = player.has_lost_host;
        if (status == APP_DONE && doorway->is_open && doorway->state < NET_GUEST_LEAVING) {
            if (!app_porch_run(doorway, *window, false, &error)) status = app_fail(&error);
            doorway->is_open |= doorway->failure.message[0] != '\0';
        }
    }
    app_doorway_hang_up(doorway);
    *wants_title |= doorway->is_open;
    return status;
}

static AppStatus join(const AppCommand *command, const AppPlayOptions *options,
                      AppWindow **window) {
    AppDoorway doorway = doorway_for(options);
    CoreError error;
    if (doorway.name.text[0] && !app_doorway_call(&doorway)) return APP_FAILED;
    const AppWindowOptions plain = {"voxkiln", options->view.size.width, options->view.size.height,
                                    .is_fullscreen = options->is_fullscreen};
    *window = app_window_open(&plain, &error);
    AppStatus status = *window ? APP_DONE : app_fail(&error);
    // A script that gives a limit expects no question.
    const bool asks_again = options->ticks < 0;
    for (bool goes_on = true; goes_on && status == APP_DONE; goes_on &= asks_again) {
        goes_on = false;
        status = app_porch_run(&doorway, *window, asks_again, &error)
                     ? play_as_guest(command, *options, &doorway, window, &goes_on)
                     : app_fail(&error);
    }
    app_doorway_free(&doorway);
    return doorway.failure.message[0] ? APP_FAILED : status;
}

// Plays the world that was chosen. If that cannot be opened, the title screen says why.
static AppStatus play_chosen(const AppCommand *command, AppPlayOptions options, AppTitle *title,
                             AppWindow **window, bool *wants_title) {
    CoreError error;
    options.scene.world = title->chosen;
    options.scene.seed = title->chosen_seed;
    AppPlayer player = {.keeper.scene = engine_scene_open(&options.scene, &error),
                        .gameplay.menu.has_title = true,
                        .lounge.is_open = title->hosts};
    if (!player.keeper.scene) app_title_complain(title, error.message);
    *wants_title = !player.keeper.scene;
    if (!player.keeper.scene) return APP_DONE;
    AppStatus status = visit(command, &options, &player, window);
    *wants_title = player.wants_title;
    return status;
}

static AppStatus go_by_title(const AppCommand *command, const AppPlayOptions *options,
                             EngineScene *backdrop, AppWindow **window) {
    AppTitle title = {0};
    AppDoorway doorway = doorway_for(options);
    doorway.has_title = true;
    AppStatus status = APP_DONE;
    while (backdrop) {
        AppPlayOptions unsaved = *options;
        unsaved.saves_nothing = true;
        unsaved.scene.use = ENGINE_PLAY_UNSAVED;
        app_title_open(&title, backdrop, &options->scene);
        status = visit(command, &unsaved,
                       &(AppPlayer){.keeper.scene = backdrop, .title = &title, .doorway = &doorway},
                       window);
        bool goes_on = status == APP_DONE && title.chosen[0];
        if (goes_on)
            status = play_chosen(command, *options, &title, window, &goes_on);
        else if (status == APP_DONE && app_doorway_has_arrived(&doorway))
            status = play_as_guest(command, *options, &doorway, window, &goes_on);
        backdrop = goes_on && status == APP_DONE ? app_open_backdrop(&options->scene) : NULL;
    }
    app_doorway_free(&doorway);
    app_title_free(&title);
    return status;
}

static AppStatus offer_to_look(const char *world) {
    app_print_shell_word(stderr, "To look without saving: voxkiln play --no-save ", world);
    (void)fputc('\n', stderr);
    return APP_FAILED;
}

static AppStatus go_straight_in(const AppCommand *command, const AppPlayOptions *given,
                                AppWindow **window) {
    VxkError error;
    char readable_world[PATH_MAX] = "";
    AppPlayOptions options = *given;
    options.scene.readable_world = &readable_world;
    EngineScene *scene = engine_scene_open(&options.scene, &error);
    if (!scene) return *readable_world ? offer_to_look(readable_world) : app_fail_to_open(&error);
    return visit(command, &options, &(AppPlayer){.keeper.scene = scene}, window);
}

AppStatus app_command_play(int argc, char **argv) {
    AppCommand command = {
        .name = "play",
        .about = "Play a game in a window, or fly through a scene that has no Player. Tab edits; "
                 "F1 lists the keys. It is saved in your data folder, or in --world. With --host, "
                 "friends can --join.",
        .example = "sheeponia --fullscreen",
    };
    AppPlayOptions options = {.ticks = -1, .volume = 100, .frame_rate = APP_DEFAULT_FRAME_RATE};
    app_add_play_options(&command, &options);
    AppStatus status;
    if (!app_command_parse(&command, argc, argv, &status)) return status;
    status = app_settle_play_options(&command, &options);
    if (status != APP_DONE) return status;
    AppWindow *window = NULL;
    EngineScene *backdrop = options.joining.invite || app_skips_title(&command)
                                ? NULL
                                : app_open_backdrop(&options.scene);
    status = options.joining.invite ? join(&command, &options, &window)
             : backdrop             ? go_by_title(&command, &options, backdrop, &window)
                                    : go_straight_in(&command, &options, &window);
    app_window_close(window);
    return status;
}
