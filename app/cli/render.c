#include "app/cli/commands.h"
#include "app/film/film.h"

static AppStatus take_still(AppShot *shot) {
    const AppRenderOptions *options = shot->options;
    VxkError error;
    AppStatus status = app_shot_check_output(shot);
    if (status != APP_DONE) return status;
    if (app_was_given(shot->command, "ticks") &&
        !vxk_game_tick(shot->world, options->ticks, &error))
        return app_fail(&error);
    status = app_shot_frame(shot, app_view_framing(shot->command, &options->view));
    if (status != APP_DONE) return status;
    app_warn_if_empty(shot->world);
    bool is_saved = app_shot_follow_player(shot, 0, &error) && app_shot_draw(shot, &error) &&
                    vxk_image_write(&shot->image, options->output, &error);
    return is_saved ? APP_DONE : app_fail(&error);
}

AppStatus app_command_render(int argc, char **argv) {
    AppCommand command = {
        .name = "render",
        .about = "Draw a picture or a film of a scene, with no display.",
        .example =
            "sheeponia -o out.png --size 1920x1080 --samples 2\n"
            "  voxkiln render castle.vox --turntable -o - | " APP_FFMPEG_EXAMPLE " castle.mp4",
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
    options.scene.output = NULL;
    if (!app_was_given(&command, "ticks") && (options.scene.input_file || options.has_hud))
        return app_usage_error(&command, "%s needs --ticks N",
                               options.has_hud ? "--hud" : "--input");
    if (options.has_hud && options.view.pass == VXK_PASS_DEPTH)
        return app_usage_error(&command, "--hud cannot be drawn on --pass depth");
    status = app_check_film(&command, &options, &film);
    if (status != APP_DONE) return status;
    if (app_wants_film(&command)) return app_render_film(&command, &options, &film);
    AppShot shot = {.command = &command, .options = &options};
    status = app_shot_open(&shot, options.scene.host);
    if (status == APP_DONE) status = take_still(&shot);
    app_shot_close(&shot);
    return status;
}
