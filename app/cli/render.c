#include "app/batch/batch.h"
#include "app/cli/commands.h"
#include "app/film/film.h"
#include "app/sprites/sheet.h"
#include "core/os/signals.h"

typedef struct {
    AppShot shot;
    VxkHost terminal;
    CoreInterrupts interrupts;
    bool holds_interrupts;
} Still;

static bool goes_on(void *context, VxkTask task, double fraction) {
    const Still *still = context;
    still->terminal.progress(still->terminal.context, task, fraction);
    return !still->holds_interrupts || !core_interrupts_are_waiting(&still->interrupts);
}

static AppStatus draw_and_save(AppShot *shot) {
    const char *path = shot->options->output;
    VxkError error;
    bool is_finished = app_shot_follow_player(shot, 0, &error) && app_shot_draw(shot, &error);
    if ((!is_finished && error.status != VXK_CANCELLED) || !app_shot_save(shot, &error))
        return app_fail(&error);
    if (is_finished) return APP_DONE;
    app_warning("%s: was interrupted, and holds what had been drawn so far", path);
    return APP_FAILED;
}

static AppStatus take_still(AppShot *shot) {
    const AppRenderOptions *options = shot->options;
    VxkError error;
    AppStatus status = app_shot_check_output(shot);
    if (status != APP_DONE) return status;
    if (app_was_given(shot->command, "ticks") &&
        !vxk_game_tick(shot->world, options->ticks, &error))
        return error.status == VXK_CANCELLED ? APP_FAILED : app_fail(&error);
    status = app_shot_frame(shot, app_view_framing(shot->command, &options->view));
    if (status != APP_DONE) return status;
    app_warn_if_empty(shot->world);
    return draw_and_save(shot);
}

// Ctrl-C waits until traced paths have been saved, since they make a whole picture at any time.
static AppStatus render_still(const AppCommand *command, const AppRenderOptions *options) {
    Still still = {{.command = command, .options = options}, .terminal = options->scene.host};
    AppStatus status = app_shot_open(&still.shot, (VxkHost){app_print_message, goes_on, &still});
    // Before there are other threads, so that they hold them too.
    still.holds_interrupts =
        app_view_traces_paths(&options->view) && app_is_ordinary_output(options->output);
    if (still.holds_interrupts) still.interrupts = core_interrupts_hold();
    if (status == APP_DONE) status = take_still(&still.shot);
    if (still.holds_interrupts) core_interrupts_release(&still.interrupts);
    app_shot_close(&still.shot);
    return status;
}

typedef struct {
    AppCommand command;
    AppRenderOptions render;
    AppFilmOptions film;
    AppSpriteOptions sprites;
} Order;

static AppStatus render_scene(const void *context, AppBatchJob job) {
    const Order *order = context;
    const AppCommand *command = &order->command;
    AppRenderOptions options = order->render;
    options.scene.scene = job.scene;
    options.output = job.output;
    options.guard = job.guard;
    if (order->sprites.directions)
        return app_render_sprites(command, &options, &order->film, &order->sprites);
    return app_wants_film(command) ? app_render_film(command, &options, &order->film)
                                   : render_still(command, &options);
}

static void add_options(Order *order) {
    AppCommand *command = &order->command;
    AppRenderOptions *options = &order->render;
    app_add_output(
        command,
        "The .png, .jpg or .gif file to write; or .exr or .pfm for linear light, and .pfm "
        "for --pass depth. For a film: a .gif, .mp4 or .y4m file, a pattern such as "
        "out%04d.png, or - for Y4M on standard output. " APP_BATCH_HELP,
        &options->output);
    app_add_option(command, "quality", "N", "Of a JPEG, from 1 to 100. Default 90.",
                   app_integer_value(&options->quality, 1, 100));
    app_add_view(command, &options->view);
    app_add_ticks(command, options);
    app_add_flag(command, "hud", "Draw the game's HUD too. Needs --ticks.", &options->has_hud);
    app_add_film(command, &order->film);
    app_add_sprites(command, &order->sprites);
    app_add_scene(command, &options->scene);
    options->scene.output = NULL;
}

static AppStatus check_order(Order *order) {
    const AppCommand *command = &order->command;
    AppRenderOptions *options = &order->render;
    if (!app_was_given(command, "ticks") && (options->scene.input_file || options->has_hud))
        return app_usage_error(command, "%s needs --ticks N",
                               options->has_hud ? "--hud" : "--input");
    if (options->has_hud && options->view.pass == VXK_PASS_DEPTH)
        return app_usage_error(command, "--hud cannot be drawn on --pass depth");
    order->film.is_one_file = app_is_one_file_film(options->output);
    AppStatus status = app_settle_sprites(command, &order->sprites, options);
    if (status == APP_DONE && !order->sprites.directions)
        status = app_check_film(command, options, &order->film);
    if (status == APP_DONE) status = app_check_shot(command, options);
    // Said once, and not for each scene.
    if (status == APP_DONE && command->scenes.count > 1 && !order->film.is_one_file)
        status = app_check_picture_name(command, options->output, app_pixel_format(options));
    return status;
}

AppStatus app_command_render(int argc, char **argv) {
    Order order = {
        .command =
            {.name = "render",
             .about = "Draw a picture, a film or a sprite sheet of each scene, with no display.",
             .example =
                 "sheeponia -o out.png --size 1920x1080 --samples 2\n"
                 "  voxkiln render *.vox --view isometric --size 256x256 -o thumbs/{name}.png\n"
                 "  voxkiln render walker.vox --sprites 8 --scale 2 -o walker.png\n"
                 "  voxkiln render castle.vox --turntable -o castle.mp4\n"
                 "  voxkiln render castle.vox --turntable -o - | " APP_FFMPEG_EXAMPLE " castle.mp4",
             .takes_many_scenes = true},
        .render.output = ""};
    add_options(&order);
    AppStatus status;
    if (!app_command_parse(&order.command, argc, argv, &status)) return status;
    status = check_order(&order);
    if (status != APP_DONE) return status;
    const char *output = order.render.output;
    const bool is_numbered =
        app_wants_film(&order.command) && !order.sprites.directions && !order.film.is_one_file;
    return app_run_batch(&(AppBatch){&order.command, &order.render.scene, output, is_numbered,
                                     render_scene, &order});
}
