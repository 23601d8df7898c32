#include "app/cli/render.h"

#include "app/film/film.h"
#include "core/image/image_file.h"
#include "engine/renderer/held_item.h"
#include "engine/renderer/hud.h"

void app_add_ticks(AppCommand *command, AppRenderOptions *options) {
    app_add_option(command, "ticks", "N",
                   "Play the game for so many ticks, and draw its objects as the player sees them.",
                   app_integer_value(&options->ticks, 0, INT32_MAX));
    app_add_option(command, "input", "FILE", "Play these input events during the ticks.",
                   app_text_value(&options->game.input));
}

void app_warn_if_empty(const EngineScene *scene) {
    if (core_box_is_empty(engine_scene_source(scene).extent))
        app_warning("%s: has no visible cells", engine_scene_path(scene));
}

AppStatus app_check_render_output(const AppCommand *command, const AppRenderOptions *options,
                                  const EngineScene *scene) {
    return app_check_picture_output(command, engine_scene_manifest(scene), options->output,
                                    options->view.pass == RENDER_PASS_DEPTH);
}

bool app_is_players_view(const AppCommand *command, const Game *game) {
    return game_has_player(game) && !app_was_given(command, "camera") &&
           !app_was_given(command, "ortho");
}

CoreCamera app_players_camera(const AppCommand *command, const AppRenderOptions *options,
                              Game *game, double blend, double fov) {
    CoreCamera camera = game_camera(game, blend, fov);
    CoreVec3 direction = core_vec3_subtract(options->view.look_at, camera.position);
    bool is_aimed = app_was_given(command, "look-at") && core_vec3_length(direction) > 0;
    return is_aimed ? core_camera_towards(camera.position, direction, fov) : camera;
}

void app_draw_hud(const EngineScene *scene, Game *game, const AppView *view, bool is_players_view,
                  CoreImage *image) {
    const RenderOptions *options = &view->options;
    EngineCrosshair crosshair = {.is_shown = is_players_view};
    if (is_players_view && engine_is_third_person(engine_scene_game(scene)))
        crosshair = engine_crosshair_on(&view->camera, game_aim_point(game, 1));
    GameHud hud;
    game_hud(game, &hud);
    UiRectangle part = {options->view.left, options->view.top, image->width, image->height};
    engine_game_hud_draw_on_image(image, part, options->view.width, options->view.height, &hud,
                                  crosshair);
}

// `hud_of` may be NULL.
static AppStatus render_to_file(const EngineScene *scene, const AppView *view, Game *hud_of,
                                bool is_players_view, const char *path) {
    app_warn_if_empty(scene);
    AppCanvas canvas;
    CoreError error;
    bool is_drawn = app_canvas_create(&canvas, scene, view, &error) &&
                    app_canvas_draw(&canvas, view, NULL, &error);
    if (is_drawn && hud_of) app_draw_hud(scene, hud_of, view, is_players_view, &canvas.image);
    bool is_saved = is_drawn && core_image_write(&canvas.image, path, &error);
    app_canvas_destroy(&canvas);
    return is_saved ? APP_DONE : app_error("%s", error.message);
}

static AppStatus fail_game(const CoreError *error) {
    engine_game_print_error(error);
    return APP_FAILED;
}

static AppStatus render_game(const AppCommand *command, const AppRenderOptions *options,
                             const EngineScene *scene, EngineGameSession *session) {
    CoreError error;
    if (!engine_game_run(session, options->ticks, &error)) return fail_game(&error);
    AppView view; // The game may be in another level now.
    AppStatus status = app_view_resolve(command, &options->view, scene, &view);
    if (status != APP_DONE) return status;
    Game *game = engine_game(session);
    bool is_players_view = app_is_players_view(command, game);
    if (is_players_view)
        view.camera = app_players_camera(command, options, game, 1, view.camera.fov);
    if (!engine_game_show(session, &view.camera, 1, is_players_view, &view.options, &error))
        return fail_game(&error);
    if (app_was_given(command, "look-at")) engine_drop_held_item(&view.options);
    return render_to_file(scene, &view, options->has_hud ? game : NULL, is_players_view,
                          options->output);
}

static AppStatus render_scene(const AppCommand *command, const AppRenderOptions *options,
                              EngineScene *scene, const AppView *view) {
    AppStatus status = app_check_render_output(command, options, scene);
    if (status != APP_DONE) return status;
    if (options->scene.use == ENGINE_READ)
        return render_to_file(scene, view, NULL, false, options->output);
    CoreError error;
    EngineGameSession *session = engine_game_open(scene, &options->game, &error);
    status = session ? render_game(command, options, scene, session) : fail_game(&error);
    engine_game_close(session);
    return status;
}

AppStatus app_command_render(int argc, char **argv) {
    AppCommand command = {
        .name = "render",
        .about = "Draw a picture or a film of a scene, with no display.",
        .example =
            "sheeponia -o out.png --size 1920x1080 --samples 2\n"
            "  voxkiln render castle.vox --turntable -o - | " FORMAT_FFMPEG_EXAMPLE " castle.mp4",
    };
    AppRenderOptions options = {.output = ""};
    AppFilmOptions film;
    app_add_output(&command,
                   "The PNG file to write, or PFM for --pass depth. For a film: a pattern such as "
                   "out%04d.png, a .y4m file, or - for Y4M on standard output.",
                   &options.output);
    app_add_view(&command, &options.view);
    app_add_ticks(&command, &options);
    app_add_flag(&command, "hud", "Draw the game's HUD too. Needs --ticks.", &options.has_hud);
    app_add_film(&command, &film);
    app_add_scene(&command, &options.scene);
    AppStatus status;
    if (!app_command_parse(&command, argc, argv, &status)) return status;
    options.scene.prints = false;
    options.scene.input = options.game.input;
    if (app_was_given(&command, "ticks"))
        options.scene.use = ENGINE_PLAY_UNSAVED;
    else if (options.game.input || options.has_hud)
        return app_usage_error(&command, "%s needs --ticks N",
                               options.has_hud ? "--hud" : "--input");
    if (options.has_hud && options.view.pass == RENDER_PASS_DEPTH)
        return app_usage_error(&command, "--hud cannot be drawn on --pass depth");
    status = app_check_film(&command, &options, &film);
    if (status != APP_DONE) return status;
    if (app_wants_film(&command)) return app_render_film(&command, &options, &film);
    AppView view;
    EngineScene *scene = app_view_open(&command, &options.scene, &options.view, &view, &status);
    if (scene) status = render_scene(&command, &options, scene, &view);
    engine_scene_close(scene);
    return status;
}
