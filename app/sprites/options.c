#include "app/sprites/options.h"

#include "core/image/image_file.h"

#define LEAST_SCALE 0.001
#define MOST_SCALE 1024.0
#define USUAL_ELEVATION 30.0 // Level edges at 45 degrees then rise by one pixel in two.

enum { USUAL_SIDE = 64, FRONT_AZIMUTH = 180 };

void app_add_sprites(AppCommand *command, AppSpriteOptions *options) {
    *options = (AppSpriteOptions){0};
    app_add_option(command, "sprites", "N",
                   "A sprite sheet of a model, with a .json index beside it: a row for each of N "
                   "compass directions, and a column for each frame. --size is one sprite's, by "
                   "default 64x64, and --view is the first row's.",
                   app_integer_value(&options->directions, 1, APP_MOST_DIRECTIONS));
    app_add_option(command, "scale", "PIXELS",
                   "For sprites: the width of a cell. Their size then follows, unless it is given.",
                   app_real_value(&options->scale, LEAST_SCALE, MOST_SCALE));
    app_add_flag(command, "keep-palette",
                 "For sprites: only the model's own colours, and no soft edges.",
                 &options->keeps_palette);
}

static AppStatus check_sheet(const AppCommand *command, const AppSpriteOptions *options,
                             const AppRenderOptions *render) {
    static const char *const clashes[] = {"camera",     "fov",       "region",
                                          "path",       "turntable", "turn-frames",
                                          "day-frames", "ticks",     "ticks-per-frame"};
    for (size_t i = 0; i < CORE_COUNT(clashes); i++)
        if (app_was_given(command, clashes[i]))
            return app_usage_error(command, "--%s cannot be used with --sprites", clashes[i]);
    if (options->scale > 0 && app_was_given(command, "ortho"))
        return app_usage_error(command, "--scale and --ortho both set the scale: give one of them");
    if (render->view.vantage.text && !render->view.vantage.has_angles)
        return app_usage_error(
            command,
            "--view '%s': sprites need AZIMUTH,ELEVATION, or a name such as isometric or front",
            render->view.vantage.text);
    if (!app_is_ordinary_output(render->output))
        return app_usage_error(command, "--sprites needs a file for -o, to put the index beside");
    if (options->keeps_palette &&
        (render->view.pass > VXK_PASS_ALBEDO || app_names_linear_picture(render->output) ||
         core_image_names_jpeg(render->output)))
        return app_usage_error(command, "--keep-palette needs colours, in a .png or a .gif");
    return APP_DONE;
}

AppStatus app_settle_sprites(const AppCommand *command, const AppSpriteOptions *options,
                             AppRenderOptions *render) {
    if (!options->directions && (options->scale > 0 || options->keeps_palette))
        return app_usage_error(command, "--%s needs --sprites N",
                               options->keeps_palette ? "keep-palette" : "scale");
    if (!options->directions) return APP_DONE;
    AppViewOptions *view = &render->view;
    if (!app_was_given(command, "size")) view->size = (AppSize){USUAL_SIDE, USUAL_SIDE};
    if (!app_was_given(command, "background")) view->background.kind = VXK_TRANSPARENT;
    if (!view->vantage.text)
        view->vantage = (AppVantage){
            .has_angles = true, .azimuth = FRONT_AZIMUTH, .elevation = USUAL_ELEVATION};
    return check_sheet(command, options, render);
}
