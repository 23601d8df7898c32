#include "app/options/shot.h"

#include "core/image/image_file.h"

#include <stdlib.h>

void app_add_ticks(AppCommand *command, AppRenderOptions *options) {
    app_add_option(command, "ticks", "N",
                   "Play the game for so many ticks, and draw its objects as the player sees them.",
                   app_integer_value(&options->ticks, 0, INT32_MAX));
    app_add_option(command, "input", "FILE", "Play these input events during the ticks.",
                   app_text_value(&options->scene.input_file));
}

VxkPixelFormat app_pixel_format(const AppRenderOptions *options) {
    if (options->view.pass == VXK_PASS_DEPTH) return VXK_DEPTH;
    return options->view.pass == VXK_PASS_COLOR && options->output &&
                   app_names_linear_picture(options->output)
               ? VXK_LINEAR
               : VXK_RGBA;
}

static AppStatus check_linear(const AppCommand *command, const AppRenderOptions *options) {
    if (app_pixel_format(options) != VXK_LINEAR) return APP_DONE;
    if (app_backend_of(&options->view).draws_meshes)
        return app_usage_error(command, "%s: linear light needs --renderer raycast or path",
                               options->output);
    if (options->has_hud)
        return app_usage_error(command, "--hud cannot be drawn in linear light: give a .png file");
    if (options->view.background.kind == VXK_TRANSPARENT &&
        core_path_has_extension(options->output, ".pfm"))
        app_warning("%s: PFM has no transparency, so the background is black; .exr keeps it",
                    options->output);
    return APP_DONE;
}

static AppStatus check_jpeg(const AppCommand *command, const AppRenderOptions *options) {
    const bool is_jpeg = options->output && core_image_names_jpeg(options->output);
    if (options->quality && !is_jpeg)
        return app_usage_error(command, "--quality is for a .jpg file");
    if (is_jpeg && options->view.background.kind == VXK_TRANSPARENT)
        return app_usage_error(
            command, "JPEG has no transparency: give a .png file, or a colour for --background");
    return APP_DONE;
}

AppStatus app_check_shot(const AppCommand *command, const AppRenderOptions *options) {
    AppStatus status = app_check_view(command, &options->view);
    if (status == APP_DONE) status = check_linear(command, options);
    return status == APP_DONE ? check_jpeg(command, options) : status;
}

AppStatus app_shot_open(AppShot *shot, VxkHost host) {
    const AppViewOptions *typed = &shot->options->view;
    VxkWorldDef def = shot->options->scene;
    def.host = host;
    def.plays = app_was_given(shot->command, "ticks");
    if (def.plays) def.access = VXK_EDIT_UNSAVED;
    VxkError error;
    shot->world = vxk_world_open(&def, &error);
    if (!shot->world) return app_fail_to_open(&error);
    VxkRendererDef renderer = app_renderer_def(typed);
    if (def.plays && app_was_given(shot->command, "surface") &&
        !vxk_game_set_smooth(shot->world, renderer.is_smooth, &error))
        return app_fail(&error);
    shot->renderer = vxk_renderer_create(shot->world, &renderer, &error);
    AppSize size =
        typed->region.width ? (AppSize){typed->region.width, typed->region.height} : typed->size;
    shot->image = (VxkImage){size.width, size.height, .format = app_pixel_format(shot->options)};
    const char *sky = typed->studio.lighting.panorama;
    return shot->renderer && (!sky || vxk_claim_file(shot->world, sky, VXK_WILL_READ, &error))
               ? APP_DONE
               : app_fail(&error);
}

AppStatus app_shot_check_output(const AppShot *shot) {
    const char *path = shot->options->output;
    VxkError error;
    if (strcmp(path, "-") != 0 && !vxk_claim_file(shot->world, path, VXK_WILL_WRITE, &error))
        return app_fail(&error);
    return app_check_picture_output(shot->command, path, shot->image.format);
}

AppStatus app_shot_frame(AppShot *shot, VxkFraming framing) {
    VxkWorldInfo info;
    VxkError error;
    if (!vxk_world_info(shot->world, &info, &error)) return app_fail(&error);
    if (!app_apply_vantage(&shot->options->view.vantage, shot->world, &framing, &error))
        return app_fail(&error);
    bool is_framed = vxk_view_frame(shot->world, &framing, &shot->view, &error);
    AppStatus status = app_settle_view(shot->command, &shot->options->view, info.is_model,
                                       is_framed ? NULL : &error, &shot->view);
    shot->view.shows_hud = shot->options->has_hud;
    return status;
}

void app_shot_close(AppShot *shot) {
    vxk_renderer_destroy(shot->renderer);
    vxk_world_close(shot->world);
    free(shot->image.pixels);
}

// The lowest number of a player with an object, since player 0 may have left.
static int first_player(VxkWorld *world) {
    VxkPlayer player;
    for (int number = 0; number < VXK_MAX_PLAYERS; number++)
        if (vxk_game_player(world, number, &player, NULL) && player.object) return number;
    return VXK_NO_PLAYER;
}

bool app_shot_follow_player(AppShot *shot, double turn, VxkError *error) {
    const AppCommand *command = shot->command;
    VxkView *view = &shot->view;
    if (!app_was_given(command, "ticks") || app_was_given(command, "camera") ||
        app_was_given(command, "ortho") || app_was_given(command, "view") ||
        app_is_framed_whole(shot->options->view.box))
        return true;
    view->player = first_player(shot->world);
    if (view->player == VXK_NO_PLAYER) return true;
    bool is_aimed = app_was_given(command, "look-at");
    view->is_aiming &= !is_aimed;
    if (!vxk_game_camera(shot->world, view->player, view->blend, is_aimed ? 0 : turn, &view->camera,
                         error))
        return false;
    VxkVec3 eye = view->camera.position, target = shot->options->view.look_at;
    if (is_aimed && !app_is_same_point(eye, target))
        view->camera = vxk_camera_look_at(eye, target, view->camera.fov);
    if (is_aimed && turn != 0) view->camera = vxk_camera_orbit(view->camera, target, turn);
    return true;
}

bool app_shot_draw(AppShot *shot, VxkError *error) {
    VxkImage *image = &shot->image;
    if (!image->pixels)
        image->pixels = calloc((size_t)image->width * (size_t)image->height,
                               core_pixel_bytes((CoreImageFormat)image->format));
    if (image->pixels) return vxk_render(shot->renderer, &shot->view, image, error);
    core_fail_out_of_memory(error);
    return core_blame(error, "a picture of %dx%d", image->width, image->height);
}

bool app_shot_save(const AppShot *shot, VxkError *error) {
    const VxkImage *drawn = &shot->image;
    const CoreImage image = {
        drawn->width, drawn->height, (CoreImageFormat)drawn->format, {drawn->pixels}};
    return core_image_write_graded(&image, NULL, shot->options->quality, shot->options->output,
                                   error);
}

void app_warn_if_empty(const VxkWorld *world) {
    VxkWorldInfo info;
    if (vxk_world_info(world, &info, NULL) && info.bounds.low.x == info.bounds.high.x)
        app_warning("%s: has no visible cells", info.path);
}
