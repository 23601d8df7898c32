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
    double speed = app_scene_model(scene) ? app_flight_model_speed(app_scene_source(scene).extent)
                                          : APP_FLIGHT_LANDSCAPE_SPEED;
    return (AppOutlook){app_flight_start(camera->position, target, camera->fov, speed),
                        view->options};
}

static AppStatus play(const AppScene *scene, const AppSceneOptions *scene_options,
                      const AppOutlook *first, bool is_fullscreen) {
    char title[256];
    (void)snprintf(title, sizeof title, "%s - voxkiln", app_scene_title(scene));
    app_make_printable(title);
    AppWindowOptions options = {title, first->options.width, first->options.height, is_fullscreen};
    CoreError error;
    AppWindow *window = app_window_open(&options, &error);
    bool is_done = window && app_player_run(window, scene, scene_options, first, &error);
    app_window_close(window);
    return is_done ? APP_DONE : app_error("%s", error.message);
}

int app_command_play(int argc, char **argv) {
    static const char *const renderers[] = {"raycast", NULL};
    AppCommand command = {
        .name = "play",
        .about = "Fly through a scene in a window. Click to look around; F1 lists the keys.",
        .example = "sheeponia --fly",
    };
    bool flies = false, is_fullscreen = false;
    AppViewOptions view_options;
    AppSceneOptions scene_options;
    app_add_flag(&command, "fly", "Fly freely. Games do not run yet, so this is the default.",
                 &flies);
    app_add_flag(&command, "fullscreen", "Start on the whole screen.", &is_fullscreen);
    add_first_view(&command, &view_options);
    app_add_option(&command, "renderer", "NAME", "raycast (default).",
                   app_choice_value(&view_options.renderer, renderers));
    app_add_scene(&command, &scene_options);
    AppStatus status;
    if (!app_command_parse(&command, argc, argv, &status)) return status;

    AppView view;
    AppScene *scene = app_view_open(&command, &scene_options, &view_options, &view, &status);
    if (!scene) return status;
    bool has_target = app_was_given(&command, "look-at");
    AppOutlook first = first_outlook(scene, &view, has_target ? &view_options.look_at : NULL);
    status = play(scene, &scene_options, &first, is_fullscreen);
    app_scene_close(scene);
    return status;
}
