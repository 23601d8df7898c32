#include "app/commands/view.h"
#include "app/game_session.h"
#include "app/window/hud/hud.h"
#include "core/image_file.h"

typedef struct {
    const char *path;
    AppViewOptions view;
    AppSceneOptions scene;
    AppGameOptions game;
    int ticks;
    bool has_hud;
} Options;

static void warn_of_misleading_name(const char *path, RaycastPass pass) {
    bool is_depth = pass == RAYCAST_PASS_DEPTH;
    const char *dot = strrchr(path, '.');
    if (dot && !strchr(dot, '/') && !app_has_extension(path, is_depth ? ".pfm" : ".png"))
        app_warning("%s: is written as %s, whatever its name says", path, is_depth ? "PFM" : "PNG");
}

static void draw_hud(const Game *game, const AppView *view, bool has_crosshair, CoreImage *image) {
    const RaycastOptions *options = &view->options;
    GameHud hud;
    game_hud(game, &hud);
    AppRectangle part = {options->left, options->top, image->width, image->height};
    app_game_hud_draw_on_image(image, part, options->width, options->height, &hud, has_crosshair);
}

// `hud_of` may be NULL.
static AppStatus render_to_file(const AppScene *scene, const AppView *view, const Game *hud_of,
                                bool has_crosshair, const char *path) {
    warn_of_misleading_name(path, view->options.pass);
    if (core_box_is_empty(app_scene_source(scene).extent))
        app_warning("%s: has no visible cells", app_scene_path(scene));
    AppCanvas canvas;
    CoreError error;
    bool is_drawn = app_canvas_create(&canvas, scene, view, &error) &&
                    app_canvas_draw(&canvas, view, NULL, &error);
    if (is_drawn && hud_of) draw_hud(hud_of, view, has_crosshair, &canvas.image);
    bool is_saved = is_drawn && core_image_write(&canvas.image, path, &error);
    app_canvas_destroy(&canvas);
    return is_saved ? APP_DONE : app_error("%s", error.message);
}

static AppStatus fail_game(const CoreError *error) {
    app_game_print_error(error);
    return APP_FAILED;
}

static AppStatus render_game(const AppCommand *command, const Options *options,
                             const AppScene *scene, AppGameSession *session) {
    CoreError error;
    if (!app_game_run(session, options->ticks, &error)) return fail_game(&error);
    AppView view; // The game may be in another level now.
    AppStatus status = app_view_resolve(command, &options->view, scene, &view);
    if (status != APP_DONE) return status;
    Game *game = app_game(session);
    bool is_players_view = game_has_player(game) && !app_was_given(command, "camera") &&
                           !app_was_given(command, "ortho");
    if (is_players_view) view.camera = game_camera(game, 1, view.camera.fov);
    if (is_players_view && app_was_given(command, "look-at")) {
        CoreVec3 direction = core_vec3_subtract(options->view.look_at, view.camera.position);
        if (core_vec3_length(direction) > 0)
            view.camera = core_camera_towards(view.camera.position, direction, view.camera.fov);
    }
    if (!app_game_show(session, 1, is_players_view, &view.options, &error))
        return fail_game(&error);
    bool has_crosshair = is_players_view && !app_is_third_person(app_scene_game(scene));
    return render_to_file(scene, &view, options->has_hud ? game : NULL, has_crosshair,
                          options->path);
}

static AppStatus render_scene(const AppCommand *command, const Options *options, AppScene *scene,
                              const AppView *view) {
    if (!app_check_scene_output(options->path, scene) ||
        (options->game.input && !app_check_output(options->path, options->game.input)))
        return APP_FAILED;
    if (options->scene.use == APP_READ)
        return render_to_file(scene, view, NULL, false, options->path);
    CoreError error;
    AppGameSession *session = app_game_open(scene, &options->game, &error);
    AppStatus status = session ? render_game(command, options, scene, session) : fail_game(&error);
    app_game_close(session);
    return status;
}

int app_command_render(int argc, char **argv) {
    AppCommand command = {
        .name = "render",
        .about = "Draw a picture of a scene, with no display.",
        .example = "sheeponia -o out.png --size 1920x1080 --samples 2",
    };
    Options options = {.path = ""};
    app_add_output(&command, "The PNG file to write, or PFM for --pass depth.", &options.path);
    app_add_view(&command, &options.view);
    app_add_option(&command, "ticks", "N",
                   "Play the game for so many ticks, and draw its objects as the player sees them.",
                   app_integer_value(&options.ticks, 0, INT32_MAX));
    app_add_option(&command, "input", "FILE", "Play these input events during the ticks.",
                   app_text_value(&options.game.input));
    app_add_flag(&command, "hud", "Draw the game's HUD too. Needs --ticks.", &options.has_hud);
    app_add_scene(&command, &options.scene);
    AppStatus status;
    if (!app_command_parse(&command, argc, argv, &status)) return status;
    if (strcmp(options.path, "-") == 0)
        return app_usage_error(&command, "-o needs a file; for a pipe, give /dev/stdout");
    if (app_was_given(&command, "ticks"))
        options.scene.use = APP_PLAY_UNSAVED;
    else if (options.game.input || options.has_hud)
        return app_usage_error(&command, "%s needs --ticks N",
                               options.has_hud ? "--hud" : "--input");
    if (options.has_hud && options.view.pass == RAYCAST_PASS_DEPTH)
        return app_usage_error(&command, "--hud cannot be drawn on --pass depth");
    AppView view;
    AppScene *scene = app_view_open(&command, &options.scene, &options.view, &view, &status);
    if (scene) status = render_scene(&command, &options, scene, &view);
    app_scene_close(scene);
    return status;
}
