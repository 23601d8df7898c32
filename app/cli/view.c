#include "app/cli/view.h"

#include "app/terminal/progress.h"
#include "engine/scene/world.h"
#include "engine/viewpoints/model_side.h"
#include "engine/viewpoints/parallel_view.h"
#include "engine/viewpoints/viewpoint.h"

#define MIN_LENGTH 0.001 // Of --ortho and --distance, in cells: any less is lost in a float.
#define MAX_LOD 1024.0   // In pixels: a cell as tall as a screen.
#define ORTHO_FIT 0.0

enum { RENDERER_REFERENCE = ENGINE_BACKENDS };
enum { SURFACE_CUBES, SURFACE_SMOOTH };

static bool read_region(const AppValue *value, const char *text, CoreError *error) {
    int32_t numbers[4] = {0};
    if (!app_read_integers(text, ',', 0, CORE_IMAGE_MAX_SIDE, numbers, 4, error)) return false;
    *(AppRegion *)value->target = (AppRegion){numbers[0], numbers[1], numbers[2], numbers[3]};
    return (numbers[2] && numbers[3]) || core_fail(error, "the region is empty");
}

static bool read_sun(const AppValue *value, const char *text, CoreError *error) {
    double *angles = value->target;
    return app_read_reals(text, ',', angles, 2, error) &&
           (fabs(angles[1]) <= 90 || core_fail(error, "the elevation must be from -90 to 90"));
}

static bool read_background(const AppValue *value, const char *text, CoreError *error) {
    static const char *const names[] = {"sky", "transparent", "#RRGGBB", NULL};
    AppBackground *background = value->target;
    if (text[0] == '#') {
        background->kind = RENDER_BACKGROUND_COLOR;
        return core_parse_color(text, &background->color) ||
               core_fail(error, "expected three or six hexadecimal digits after the '#'");
    }
    int index = 0;
    AppValue choice = app_choice_value(&index, names);
    if (!choice.read(&choice, text, error)) return false;
    background->kind = index == 0 ? RENDER_BACKGROUND_SKY : RENDER_BACKGROUND_TRANSPARENT;
    return true;
}

static bool read_ortho(const AppValue *value, const char *text, CoreError *error) {
    double *height = value->target;
    *height = ORTHO_FIT;
    AppValue number = app_real_value(height, MIN_LENGTH, RENDER_MAX_DISTANCE);
    return strcmp(text, "fit") == 0 || number.read(&number, text, error);
}

AppViewOptions app_view_default_options(void) {
    return (AppViewOptions){.size = {1280, 720}, .fov = CORE_DEFAULT_FOV, .samples = 1};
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
                   "Parallel rays, over this many cells from bottom to top; 'fit' frames a model.",
                   (AppValue){.read = read_ortho, .target = &options->ortho_height});
}

static void add_surface(AppCommand *command, AppViewOptions *options) {
    static const char *const surfaces[] = {
        [SURFACE_CUBES] = "cubes", [SURFACE_SMOOTH] = "smooth", NULL};
    app_add_option(command, "surface", "cubes|smooth",
                   "Default cubes. Smooth needs --renderer triangle or hybrid.",
                   app_choice_value(&options->surface, surfaces));
}

#define BACKEND_NAMES                                                                              \
    [ENGINE_RAYCAST] = "raycast", [ENGINE_TRIANGLE] = "triangle", [ENGINE_HYBRID] = "hybrid"
#define BACKEND_HELP                                                                               \
    "raycast (default); triangle, with OpenGL; hybrid, which meshes only what shows"

void app_add_technique(AppCommand *command, AppViewOptions *options) {
    static const char *const renderers[] = {BACKEND_NAMES, NULL};
    app_add_option(command, "renderer", "NAME", BACKEND_HELP ". F4 switches.",
                   app_choice_value(&options->renderer, renderers));
    add_surface(command, options);
}

static const char *const passes[] = {[RENDER_PASS_COLOR] = "color",
                                     [RENDER_PASS_ALBEDO] = "albedo",
                                     [RENDER_PASS_NORMAL] = "normal",
                                     [RENDER_PASS_DEPTH] = "depth",
                                     [RENDER_PASS_COST] = "cost",
                                     [RENDER_PASS_LEVEL] = "level",
                                     NULL};

const char *app_pass_name(RenderPass pass) { return passes[pass]; }

void app_add_view(AppCommand *command, AppViewOptions *options) {
    static const char *const renderers[] = {BACKEND_NAMES, [RENDERER_REFERENCE] = "reference",
                                            NULL};
    *options = app_view_default_options();
    add_camera_options(command, options);
    app_add_option(command, "pass", "NAME",
                   "color (default), albedo, normal, depth (a PFM file), cost or level.",
                   app_choice_value(&options->pass, passes));
    app_add_option(command, "background", "KIND", "sky (default), transparent or '#RRGGBB'.",
                   (AppValue){.read = read_background, .target = &options->background});
    app_add_option(command, "sun", "AZIMUTH,ELEVATION", "In degrees. Azimuth 0 is -Z and 90 is +X.",
                   (AppValue){.read = read_sun, .target = options->sun});
    app_add_option(
        command, "time", "HOURS",
        "The time of day, from 0 to 24, in place of the level's. It places the sun and the moon.",
        app_real_value(&options->hours, 0, 24));
    app_add_option(command, "samples", "N", "N x N rays a pixel. Default 1; at most 16.",
                   app_integer_value(&options->samples, 1, RENDER_MAX_SAMPLES));
    app_add_option(command, "distance", "N",
                   "How far to see, in cells. Default 16384, or all of a model; at most 1048576.",
                   app_real_value(&options->distance, MIN_LENGTH, RENDER_MAX_DISTANCE));
    app_add_option(command, "lod", "PIXELS",
                   "Use coarser cells where they would be no wider than this; 0 means never. "
                   "Default 2, or 0 for a model.",
                   app_real_value(&options->lod, 0, MAX_LOD));
    app_add_option(command, "renderer", "NAME",
                   BACKEND_HELP "; or reference: slow and plain, for small pictures and short "
                                "distances.",
                   app_choice_value(&options->renderer, renderers));
    add_surface(command, options);
    app_add_flag(command, "no-skip", "Start every ray alone at the root: the same picture, slower.",
                 &options->no_skip);
}

static bool is_zero(CoreVec3 v) { return v.x == 0 && v.y == 0 && v.z == 0; }

static AppStatus refuse_look_at(const AppCommand *command) {
    return app_usage_error(command, "--look-at is where the camera is, which gives no direction");
}

static bool draws_triangles(const AppViewOptions *options) {
    return options->renderer == ENGINE_TRIANGLE || options->renderer == ENGINE_HYBRID;
}

static AppStatus check_options(const AppCommand *command, const AppViewOptions *options) {
    if (options->surface == SURFACE_SMOOTH && !draws_triangles(options))
        return app_usage_error(command, "--surface smooth needs --renderer triangle or hybrid");
    if (options->no_skip && draws_triangles(options))
        return app_usage_error(command, "--no-skip is for rays, so it needs --renderer raycast");
    AppRegion region = options->region;
    AppSize size = options->size;
    if (region.left + region.width > size.width || region.top + region.height > size.height)
        return app_usage_error(command, "--region %d,%d,%d,%d reaches outside the %dx%d picture",
                               region.left, region.top, region.width, region.height, size.width,
                               size.height);
    if (app_was_given(command, "camera") && app_was_given(command, "look-at") &&
        is_zero(core_vec3_subtract(options->look_at, options->camera)))
        return refuse_look_at(command);
    if (app_was_given(command, "sun") && app_was_given(command, "time"))
        return app_usage_error(command, "--sun and --time both place the sun: give one of them");
    return APP_DONE;
}

// A map's camera may be far from its subject, and the ground at the top of it is farther still.
static void reach_across_map(const AppCommand *command, CoreVec3 subject, AppView *view) {
    const CoreCamera *camera = &view->camera;
    double away = core_vec3_length(core_vec3_subtract(subject, camera->position));
    double descent = -camera->forward.y, *distance = &view->options.view.distance;
    double beyond = descent > 0.01 ? camera->ortho_height / 2 * camera->up.y / descent : 0;
    if (!app_was_given(command, "distance"))
        *distance = fmax(*distance, away + beyond + *distance / 2);
    else if (!app_was_given(command, "camera"))
        *distance += away;
    *distance = fmin(*distance, RENDER_MAX_DISTANCE);
}

static AppStatus place_camera(const AppCommand *command, const AppViewOptions *options,
                              const EngineScene *scene, AppView *view) {
    CoreCamera *camera = &view->camera;
    bool is_model = engine_scene_model(scene) != NULL, is_ortho = app_was_given(command, "ortho");
    bool has_position = app_was_given(command, "camera");
    bool has_target = app_was_given(command, "look-at");
    bool fits = is_ortho && options->ortho_height == ORTHO_FIT;
    if (fits && !is_model)
        return app_usage_error(command, "--ortho fit needs a model: give a landscape a height");
    CoreSource source = is_model ? engine_scene_exhibit(scene) : engine_scene_source(scene);
    double aspect = (double)options->size.width / options->size.height;
    // The default lens would swell the nearest corner of a model that fills the picture.
    const double portrait_fov = 30;
    bool is_portrait = is_model && !has_position && !app_was_given(command, "fov");
    double fov = is_portrait ? portrait_fov : options->fov;
    CoreCamera standard = {0};
    if (is_model && (!has_position || !has_target)) {
        double turn = has_position ? 0 : engine_model_turn(source);
        if (isnan(turn)) return app_error("out of memory");
        view->options.scene.sun_azimuth += turn;
        standard = is_ortho ? engine_frame_model_ortho(source, aspect, turn)
                            : engine_frame_model(source, fov, aspect, turn);
    } else if (!has_position || !has_target) {
        standard = engine_scene_camera(scene, fov, aspect);
    }
    CoreVec3 subject = has_target     ? options->look_at
                       : has_position ? options->camera
                                      : standard.position;
    if (is_ortho && !is_model && !has_position)
        standard = engine_overlook(standard, options->ortho_height);
    CoreVec3 position = has_position ? options->camera : standard.position;
    CoreVec3 direction = standard.forward;
    if (has_target) {
        direction = core_vec3_subtract(options->look_at, position);
        if (is_zero(direction)) return refuse_look_at(command);
    } else if (has_position && is_model) {
        CoreVec3 to_centre =
            core_vec3_subtract(engine_box_centre(view->options.scene.model_box), position);
        if (!is_zero(to_centre)) direction = to_centre;
    }
    *camera = core_camera_towards(position, direction, fov);
    camera->ortho_height = fits ? standard.ortho_height : options->ortho_height;
    if (fits && (has_position || has_target))
        *camera = engine_fit_parallel(source, *camera, aspect, has_target);
    if (is_ortho && !is_model) reach_across_map(command, subject, view);
    return APP_DONE;
}

static void reach_whole_model(const EngineScene *scene, AppView *view) {
    double needed =
        engine_distance_to_far_corner(view->options.scene.model_box, view->camera.position) + 1;
    view->options.view.distance =
        core_clamp_real(needed, view->options.view.distance, RENDER_MAX_DISTANCE);
    if (needed > RENDER_MAX_DISTANCE)
        app_warning("%s: the model reaches past the greatest view distance, %d cells",
                    engine_scene_path(scene), RENDER_MAX_DISTANCE);
}

AppStatus app_view_resolve(const AppCommand *command, const AppViewOptions *options,
                           const EngineScene *scene, AppView *view) {
    *view = (AppView){.options = engine_scene_render_options(scene), .image_size = options->size};
    if (app_was_given(command, "distance")) view->options.view.distance = options->distance;
    AppStatus status = place_camera(command, options, scene, view);
    if (status != APP_DONE) return status;
    RenderOptions *settings = &view->options;
    settings->view.width = options->size.width;
    settings->view.height = options->size.height;
    settings->view.left = options->region.left;
    settings->view.top = options->region.top;
    if (options->region.width)
        view->image_size = (AppSize){options->region.width, options->region.height};
    settings->view.pass = (RenderPass)options->pass;
    settings->view.samples = options->samples;
    settings->view.background = options->background.kind;
    settings->view.background_color = options->background.color;
    settings->scene.keeps_sun = app_was_given(command, "sun") || app_was_given(command, "time");
    if (app_was_given(command, "time")) render_set_time(settings, options->hours);
    if (app_was_given(command, "sun")) {
        settings->scene.has_clock = false;
        settings->scene.sun_azimuth = options->sun[0];
        settings->scene.sun_elevation = options->sun[1];
    }
    if (!app_was_given(command, "distance") && engine_scene_model(scene))
        reach_whole_model(scene, view);
    if (app_was_given(command, "lod")) settings->view.lod = options->lod;
    if (options->no_skip) settings->tuning.method = RENDER_NO_SKIP;
    if (draws_triangles(options))
        view->technique =
            (EngineTechnique){(EngineBackend)options->renderer, options->surface == SURFACE_SMOOTH};
    if (options->renderer == RENDERER_REFERENCE) {
        if (!app_was_given(command, "distance") && !engine_scene_model(scene))
            app_warning("the reference renderer steps through every cell: a short --distance, such "
                        "as 200, is far quicker");
        settings->tuning.method = RENDER_REFERENCE;
        settings->view.lod = 0;
    }
    return APP_DONE;
}

EngineScene *app_view_open(const AppCommand *command, const EngineSceneOptions *scene_options,
                           const AppViewOptions *options, AppView *view, AppStatus *status) {
    *status = check_options(command, options);
    if (*status != APP_DONE) return NULL;
    EngineScene *scene = engine_scene_open(scene_options);
    *status = scene ? app_view_resolve(command, options, scene, view) : APP_FAILED;
    if (*status == APP_DONE) return scene;
    engine_scene_close(scene);
    return NULL;
}

bool app_canvas_create(AppCanvas *canvas, const EngineScene *scene, const AppView *view,
                       CoreError *error) {
    EngineRendererOptions options = {.technique = view->technique, .lod = view->options.view.lod};
    *canvas =
        (AppCanvas){.scene = scene, .renderer = engine_renderer_create(scene, &options, error)};
    if (!canvas->renderer) return false;
    bool is_depth = view->options.view.pass == RENDER_PASS_DEPTH;
    return core_image_create(&canvas->image, view->image_size.width, view->image_size.height,
                             is_depth ? CORE_IMAGE_DEPTH : CORE_IMAGE_RGBA, error);
}

void app_canvas_destroy(AppCanvas *canvas) {
    core_image_free(&canvas->image);
    engine_renderer_destroy(canvas->renderer);
    *canvas = (AppCanvas){0};
}

bool app_canvas_draw(AppCanvas *canvas, const AppView *view, RenderStats *stats, CoreError *error) {
    AppProgress progress = app_progress_start("Rendering");
    RenderOptions options = view->options;
    options.tuning.report_progress = app_progress_report;
    options.tuning.progress_context = &progress;
    bool is_drawn = engine_renderer_draw(canvas->renderer, &view->camera, &options, &canvas->image,
                                         stats, error);
    app_progress_finish(&progress);
    return engine_scene_check(canvas->scene, error) && is_drawn;
}
