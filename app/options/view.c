#include "app/options/view.h"

#include <string.h>

#define MIN_LENGTH 0.001 // Of --ortho and --distance, in cells: any less is lost in a float.
#define MAX_LOD 1024.0   // In pixels: a cell as tall as a screen.

enum { MAX_BACKENDS = 16, USUAL_FOV = 70 };
enum { SURFACE_CUBES, SURFACE_SMOOTH };

static bool read_region(const AppValue *value, const char *text, CoreError *error) {
    int32_t numbers[4] = {0};
    if (!core_read_integers(text, ',', 0, VXK_MAX_SIDE, numbers, 4, error)) return false;
    *(AppRegion *)value->target = (AppRegion){numbers[0], numbers[1], numbers[2], numbers[3]};
    return (numbers[2] && numbers[3]) || core_fail(error, "the region is empty");
}

static bool read_background(const AppValue *value, const char *text, CoreError *error) {
    static const char *const names[] = {"sky", "transparent", "#RRGGBB", NULL};
    AppBackground *background = value->target;
    if (text[0] == '#') {
        background->kind = VXK_PLAIN_COLOR;
        AppValue color = app_color_value(&background->color);
        return color.read(&color, text, error);
    }
    int index = 0;
    AppValue choice = app_choice_value(&index, names);
    if (!choice.read(&choice, text, error)) return false;
    background->kind = index == 0 ? VXK_SKY : VXK_TRANSPARENT;
    return true;
}

static bool read_ortho(const AppValue *value, const char *text, CoreError *error) {
    double *height = value->target;
    *height = VXK_ORTHO_FIT;
    AppValue number = app_real_value(height, MIN_LENGTH, VXK_MAX_DISTANCE);
    return strcmp(text, "fit") == 0 || number.read(&number, text, error);
}

AppViewOptions app_view_default_options(void) {
    return (AppViewOptions){.size = {1280, 720}, .fov = USUAL_FOV};
}

static void add_camera_options(AppCommand *command, AppViewOptions *options) {
    app_add_option(command, "size", "WxH", "Default 1280x720; at most 16384x16384.",
                   app_size_value(&options->size));
    app_add_option(command, "region", "X,Y,W,H", "Only this part, counted from the top left.",
                   (AppValue){.read = read_region, .target = &options->region});
    app_add_option(command, "camera", "X,Y,Z",
                   "Where the eye is; Y is up. Default: a model framed whole, or a level's spawn "
                   "point.",
                   app_point_value(&options->camera));
    app_add_option(command, "look-at", "X,Y,Z", "The point in the middle of the picture.",
                   app_point_value(&options->look_at));
    app_add_option(command, "fov", "DEG",
                   "The vertical field of view. Default 70, or 30 when a model is framed for you.",
                   app_fov_value(&options->fov));
    app_add_option(command, "ortho", "HEIGHT",
                   "Parallel rays, over this many cells from bottom to top; 'fit' frames a model, "
                   "a Minecraft save or a --box.",
                   (AppValue){.read = read_ortho, .target = &options->ortho_height});
    app_add_vantage(command, &options->vantage);
    app_add_option(command, "box", "X0,Y0,Z0,X1,Y1,Z1",
                   "A cutaway: draw only these cells, both corners included, and frame them.",
                   app_box_value(&options->box));
}

static void add_surface(AppCommand *command, AppViewOptions *options) {
    static const char *const surfaces[] = {
        [SURFACE_CUBES] = "cubes", [SURFACE_SMOOTH] = "smooth", NULL};
    app_add_option(command, "surface", "cubes|smooth",
                   "Default cubes. Smooth needs --renderer triangle or hybrid.",
                   app_choice_value(&options->surface, surfaces));
}

// A command has its options for as long as the program runs.
static void add_renderer(AppCommand *command, AppViewOptions *options, bool is_for_window) {
    static const char *names[2][MAX_BACKENDS + 1];
    static char helps[2][1024];
    char *help = helps[is_for_window];
    VxkBackend backend;
    size_t used = 0;
    for (int i = 0; i < MAX_BACKENDS && vxk_backend(i, &backend); i++) {
        if (is_for_window && (backend.is_reference || backend.traces_paths)) break;
        names[is_for_window][i] = backend.name;
        (void)snprintf(help + used, sizeof *helps - used, "%s%s, %s", i ? "; " : "", backend.name,
                       backend.summary);
        used = strlen(help);
    }
    (void)snprintf(help + used, sizeof *helps - used, is_for_window ? ". F4 switches." : ".");
    app_add_option(command, "renderer", "NAME", help,
                   app_choice_value(&options->renderer, names[is_for_window]));
    add_surface(command, options);
}

void app_add_technique(AppCommand *command, AppViewOptions *options) {
    add_renderer(command, options, true);
}

static const char *const passes[] = {[VXK_PASS_COLOR] = "color",
                                     [VXK_PASS_ALBEDO] = "albedo",
                                     [VXK_PASS_NORMAL] = "normal",
                                     [VXK_PASS_DEPTH] = "depth",
                                     [VXK_PASS_COST] = "cost",
                                     [VXK_PASS_LEVEL] = "level",
                                     NULL};

const char *app_pass_name(unsigned pass) { return passes[pass]; }

void app_add_view(AppCommand *command, AppViewOptions *options) {
    *options = app_view_default_options();
    add_camera_options(command, options);
    app_add_option(command, "pass", "NAME",
                   "color (default), albedo, normal, depth (a PFM file), cost or level.",
                   app_choice_value(&options->pass, passes));
    app_add_option(command, "background", "KIND", "sky (default), transparent or '#RRGGBB'.",
                   (AppValue){.read = read_background, .target = &options->background});
    app_add_option(command, "sun", "AZIMUTH,ELEVATION", "In degrees. Azimuth 0 is -Z and 90 is +X.",
                   app_angles_value(options->sun));
    app_add_option(
        command, "time", "HOURS",
        "The time of day, from 0 to 24, in place of the level's. It places the sun and the moon.",
        app_real_value(&options->hours, 0, 24));
    app_add_option(command, "samples", "N",
                   "N x N rays a pixel. Default 1; at most 16. For path, at most 256, and by "
                   "default as many as a clean picture needs.",
                   app_integer_value(&options->samples, 0, VXK_MAX_PATH_SAMPLES));
    app_add_option(command, "distance", "N",
                   "How far to see, in cells. Default 16384, 2048 in a Minecraft save, or all of a "
                   "model; at most 1048576.",
                   app_real_value(&options->distance, MIN_LENGTH, VXK_MAX_DISTANCE));
    app_add_option(command, "lod", "PIXELS",
                   "Use coarser cells where they would be no wider than this; 0 means never. "
                   "Default 2, or 0 for a model.",
                   app_real_value(&options->lod, 0, MAX_LOD));
    add_renderer(command, options, false);
    app_add_flag(command, "no-skip", "Start every ray alone at the root: the same picture, slower.",
                 &options->no_skip);
    app_add_studio(command, &options->studio);
}

static AppStatus refuse_look_at(const AppCommand *command) {
    return app_usage_error(command, "--look-at is where the camera is, which gives no direction");
}

VxkBackend app_backend_of(const AppViewOptions *options) {
    VxkBackend backend = {0};
    vxk_backend(options->renderer, &backend);
    return backend;
}

bool app_view_traces_paths(const AppViewOptions *options) {
    return app_backend_of(options).traces_paths && options->pass == VXK_PASS_COLOR;
}

AppStatus app_check_view(const AppCommand *command, const AppViewOptions *options) {
    if (app_was_given(command, "samples") && !app_view_traces_paths(options) &&
        (options->samples < 1 || options->samples > VXK_MAX_SAMPLES))
        return app_usage_error(command,
                               "--samples %d is outside the range 1 to %d; only the colours of "
                               "--renderer path take more",
                               options->samples, VXK_MAX_SAMPLES);
    if (options->surface == SURFACE_SMOOTH && !app_backend_of(options).draws_meshes)
        return app_usage_error(command, "--surface smooth needs --renderer triangle or hybrid");
    if (options->no_skip && app_backend_of(options).draws_meshes)
        return app_usage_error(command, "--no-skip is for rays, so it needs --renderer raycast");
    AppRegion region = options->region;
    AppSize size = options->size;
    if (region.left + region.width > size.width || region.top + region.height > size.height)
        return app_usage_error(command, "--region %d,%d,%d,%d reaches outside the %dx%d picture",
                               region.left, region.top, region.width, region.height, size.width,
                               size.height);
    if (app_was_given(command, "camera") && app_was_given(command, "look-at") &&
        app_is_same_point(options->look_at, options->camera))
        return refuse_look_at(command);
    if (options->vantage.has_angles && app_was_given(command, "camera") &&
        app_was_given(command, "look-at"))
        return app_usage_error(command,
                               "--camera and --look-at leave --view %s no direction to choose",
                               options->vantage.text);
    if (app_was_given(command, "sun") && app_was_given(command, "time"))
        return app_usage_error(command, "--sun and --time both place the sun: give one of them");
    return app_check_studio(command, &options->studio, app_backend_of(options));
}

VxkRendererDef app_renderer_def(const AppViewOptions *options) {
    return (VxkRendererDef){.backend = app_backend_of(options).name,
                            .is_smooth = options->surface == SURFACE_SMOOTH,
                            .skips_nothing = options->no_skip};
}

VxkFraming app_view_framing(const AppCommand *command, const AppViewOptions *options) {
    VxkFraming framing = {.width = options->size.width, .height = options->size.height};
    framing.has_eye = app_was_given(command, "camera");
    framing.has_target = app_was_given(command, "look-at");
    framing.eye = options->camera;
    framing.target = options->look_at;
    framing.fov = app_was_given(command, "fov") ? options->fov : 0;
    framing.ortho_height = options->ortho_height;
    framing.distance = options->distance;
    framing.box = options->box;
    framing.traces_paths = app_backend_of(options).traces_paths;
    return framing;
}

static void place_sun(const AppCommand *command, const AppViewOptions *options, VxkView *view) {
    if (app_was_given(command, "time")) {
        view->sun = VXK_SUN_AT_HOURS;
        view->hours = options->hours;
    } else if (app_was_given(command, "sun")) {
        view->sun = VXK_SUN_AT_ANGLES;
        view->sun_azimuth = options->sun[0];
        view->sun_elevation = options->sun[1];
    }
}

AppStatus app_settle_view(const AppCommand *command, const AppViewOptions *options, bool is_model,
                          const VxkError *failure, VxkView *view) {
    if (failure && options->ortho_height == VXK_ORTHO_FIT && !is_model &&
        !app_is_framed_whole(options->box))
        return app_usage_error(command,
                               "--ortho fit needs a model, or a --box of up to %d cells a side: "
                               "give a landscape a height",
                               VXK_MAX_FRAMED_SIDE);
    if (failure)
        return failure->status == VXK_BAD_ARGUMENT ? refuse_look_at(command) : app_fail(failure);
    view->left = options->region.left;
    view->top = options->region.top;
    view->pass = (VxkPass)options->pass;
    view->samples =
        app_view_traces_paths(options) ? options->samples : core_max(options->samples, 1);
    view->background = options->background.kind;
    view->background_color = options->background.color;
    if (app_was_given(command, "lod")) view->lod = options->lod;
    place_sun(command, options, view);
    if (app_backend_of(options).is_reference && !app_was_given(command, "distance") && !is_model)
        app_warning("the reference renderer steps through every cell: a short --distance, such as "
                    "200, is far quicker");
    return app_settle_studio(command, &options->studio, is_model, view);
}
