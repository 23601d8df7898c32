#include "app/commands/view.h"
#include "core/image_file.h"

static void warn_of_misleading_name(const char *path, RaycastPass pass) {
    bool is_depth = pass == RAYCAST_PASS_DEPTH;
    const char *dot = strrchr(path, '.');
    if (dot && !strchr(dot, '/') && !app_has_extension(path, is_depth ? ".pfm" : ".png"))
        app_warning("%s: is written as %s, whatever its name says", path, is_depth ? "PFM" : "PNG");
}

static AppStatus render_to_file(const AppScene *scene, const AppView *view, const char *path) {
    if (!app_check_scene_output(path, scene)) return APP_FAILED;
    warn_of_misleading_name(path, view->options.pass);
    if (core_box_is_empty(app_scene_source(scene).extent))
        app_warning("%s: has no visible cells", app_scene_path(scene));
    AppCanvas canvas;
    CoreError error;
    bool is_saved = app_canvas_create(&canvas, scene, view, &error) &&
                    app_canvas_draw(&canvas, view, NULL, &error) &&
                    core_image_write(&canvas.image, path, &error);
    app_canvas_destroy(&canvas);
    return is_saved ? APP_DONE : app_error("%s", error.message);
}

int app_command_render(int argc, char **argv) {
    AppCommand command = {
        .name = "render",
        .about = "Draw a picture of a scene, with no display.",
        .example = "sheeponia -o out.png --size 1920x1080 --samples 2",
    };
    const char *path = "";
    AppViewOptions view_options;
    AppSceneOptions scene_options;
    app_add_output(&command, "The PNG file to write, or PFM for --pass depth.", &path);
    app_add_view(&command, &view_options);
    app_add_scene(&command, &scene_options);
    AppStatus status;
    if (!app_command_parse(&command, argc, argv, &status)) return status;
    if (strcmp(path, "-") == 0)
        return app_usage_error(&command, "-o needs a file; for a pipe, give /dev/stdout");
    AppView view;
    AppScene *scene = app_view_open(&command, &scene_options, &view_options, &view, &status);
    if (scene) status = render_to_file(scene, &view, path);
    app_scene_close(scene);
    return status;
}
