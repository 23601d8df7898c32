#include "app/commands/view.h"
#include "app/window/player.h"

#include <stdio.h>

// Those of render's options that mean the same in a window.
static void add_first_view(AppCommand *command, AppViewOptions *options) {
    static const char *const names[] = {"size", "camera",   "look-at", "fov",
                                        "sun",  "distance", "lod"};
    AppCommand render = {0};
    app_add_view(&render, options);
    for (int i = 0; i < render.option_count; i++) {
        const AppOption *option = &render.options[i];
        for (size_t name = 0; name < CORE_COUNT(names); name++)
            if (strcmp(option->name, names[name]) == 0)
                app_add_option(command, option->name, option->form, option->help, option->value);
    }
}

static AppOutlook first_outlook(const AppScene *scene, const AppView *view,
                                const CoreVec3 *look_at) {
    const CoreCamera *camera = &view->camera;
    CoreVec3 target = look_at ? *look_at : core_vec3_add(camera->position, camera->forward);
    const SvoVox *model = app_scene_model(scene);
    double speed =
        model ? app_flight_model_speed(svo_vox_source(model).extent) : APP_FLIGHT_LANDSCAPE_SPEED;
    return (AppOutlook){app_flight_start(camera->position, target, camera->fov, speed),
                        view->options};
}

// Where the player last was, unless the command line says otherwise.
static AppOutlook resume(const AppCommand *command, const AppScene *scene, AppOutlook first) {
    AppSavedView view;
    if (app_was_given(command, "camera") || app_was_given(command, "look-at") ||
        !app_scene_saved_view(scene, &view))
        return first;
    CoreVec3 forward = core_vec3_from_angles(view.azimuth, view.elevation);
    first.flight = app_flight_start(view.position, core_vec3_add(view.position, forward),
                                    first.flight.fov, view.speed);
    return first;
}

static void greet(AppPlayer *player) {
    const AppScene *scene = player->keeper.scene;
    char keeping[PATH_MAX + 32] = "Nothing will be saved.";
    if (player->scene_options.use == APP_PLAY)
        (void)snprintf(keeping, sizeof keeping, "Saving in %s", app_scene_world_path(scene));
    app_make_printable(keeping);
    (void)fprintf(stderr, "%s\n", keeping);
    const char *notice = app_scene_notice(scene);
    app_explorer_notify(&player->explorer,
                        "Click to look around. Tab edits. F1 lists the keys.\n%s\n%s", keeping,
                        notice ? app_sentence(notice).text : "");
}

static bool play(AppPlayer *player, const char *stamp, bool is_fullscreen, CoreError *error) {
    AppScene *scene = player->keeper.scene;
    if (!app_keeper_start(&player->keeper, error) ||
        !app_editor_attach(&player->editor, scene, error) ||
        (stamp && !app_editor_take_stamp(&player->editor, stamp, error)))
        return false;
    char title[256];
    (void)snprintf(title, sizeof title, "%s - voxkiln", app_scene_title(scene));
    app_make_printable(title);
    const RaycastOptions *first = &player->explorer.first.options;
    AppWindowOptions options = {title, first->width, first->height, is_fullscreen};
    AppWindow *window = app_window_open(&options, error);
    if (!window) return false;
    if (stamp) app_window_start_editing(window);
    greet(player);
    bool is_done = app_player_run(player, window, error);
    app_window_close(window);
    return is_done;
}

int app_command_play(int argc, char **argv) {
    static const char *const renderers[] = {"raycast", NULL};
    AppCommand command = {
        .name = "play",
        .about = "Fly through a scene in a window, and build in it. Click to look around; Tab "
                 "edits; F1 lists the keys. Edits are saved in your data folder, or in --world.",
        .example = "sheeponia --fly",
    };
    bool flies = false, is_fullscreen = false, saves_nothing = false;
    const char *stamp = NULL;
    AppViewOptions view_options;
    AppSceneOptions scene_options;
    app_add_flag(&command, "fly", "Fly freely. Games do not run yet, so this is the default.",
                 &flies);
    app_add_flag(&command, "fullscreen", "Start on the whole screen.", &is_fullscreen);
    app_add_flag(&command, "no-save", "Save nothing. Start afresh, or from --world.",
                 &saves_nothing);
    app_add_option(&command, "stamp", "FILE", "Start in the edit mode, ready to stamp this .vox.",
                   app_text_value(&stamp));
    add_first_view(&command, &view_options);
    app_add_option(&command, "renderer", "NAME", "raycast (default).",
                   app_choice_value(&view_options.renderer, renderers));
    app_add_scene(&command, &scene_options);
    AppStatus status;
    if (!app_command_parse(&command, argc, argv, &status)) return status;

    scene_options.use = saves_nothing ? APP_PLAY_UNSAVED : APP_PLAY;
    AppView view;
    AppScene *scene = app_view_open(&command, &scene_options, &view_options, &view, &status);
    if (!scene) return status;
    scene_options.seed = app_scene_seed(scene);
    if (!saves_nothing) scene_options.world = app_scene_world_path(scene);
    bool has_target = app_was_given(&command, "look-at");
    AppOutlook first = first_outlook(scene, &view, has_target ? &view_options.look_at : NULL);
    AppPlayer player = {
        .scene_options = scene_options,
        .explorer = {.first = first, .outlook = resume(&command, scene, first), .coarseness = 1},
        .keeper = {.scene = scene},
    };
    CoreError error;
    status =
        play(&player, stamp, is_fullscreen, &error) ? APP_DONE : app_error("%s", error.message);
    app_editor_free(&player.editor);
    app_keeper_free(&player.keeper);
    app_scene_close(player.keeper.scene);
    return status;
}
