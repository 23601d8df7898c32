#include "engine/renderer/view.h"

#include "core/cells/cutaway.h"
#include "engine/renderer/saved_view.h"
#include "engine/viewpoints/model_side.h"
#include "engine/viewpoints/parallel_view.h"
#include "engine/viewpoints/public.h"
#include "engine/viewpoints/turntable.h"
#include "engine/viewpoints/viewpoint.h"

// The default lens would swell the nearest corner of a model that fills the picture.
#define PORTRAIT_FOV 30.0
#define USUAL_AZIMUTH 160.0       // A model's sun suits any camera within 45 degrees of this.
#define LANDSCAPE_STANDOFF 128.0  // From a lens that is placed by angles to its subject.
#define LEAST_MAP_ELEVATION 5.0   // A lower parallel view of endless land is a section through it.
#define MOST_CELLS_TO_TRIM 0x1p28 // A larger box of a landscape is framed with its empty air.

_Static_assert((int)VXK_PASS_LEVEL == (int)RENDER_PASS_LEVEL &&
                   (int)VXK_PLAIN_COLOR == (int)RENDER_BACKGROUND_COLOR &&
                   (int)VXK_MAX_DISTANCE == (int)RENDER_MAX_DISTANCE &&
                   (int)VXK_MAX_SAMPLES == (int)RENDER_MAX_SAMPLES &&
                   (int)VXK_MAX_PATH_SAMPLES == (int)RENDER_MAX_PATH_SAMPLES &&
                   (int)VXK_PANORAMA == (int)RENDER_PANORAMA &&
                   (int)VXK_MAX_THREADS == (int)RENDER_MAX_THREADS &&
                   (int)VXK_MAX_SIDE == (int)CORE_IMAGE_MAX_SIDE,
               "the header has the renderers' numbers");

typedef struct {
    const EngineScene *scene;
    const VxkFraming *asked;
    bool is_model, is_ortho, fits;
    bool is_finite; // A model, or a box of a landscape: it is framed whole.
    CoreCutaway cutaway;
    CoreSource source; // If it is finite. With no type, all of its extent counts.
    CoreVec3 eye, target;
    double aspect;

    RenderOptions options;
    CoreCamera camera;
    CoreVec3 pivot;
} Framer;

static bool is_zero(CoreVec3 v) { return v.x == 0 && v.y == 0 && v.z == 0; }

// A map's camera may be far from its subject, and the ground at the top of it is farther still.
static void reach_across_map(Framer *framer, CoreVec3 subject) {
    const CoreCamera *camera = &framer->camera;
    double away = core_vec3_length(core_vec3_subtract(subject, camera->position));
    double descent = -camera->forward.y, *distance = &framer->options.view.distance;
    double beyond = descent > 0.01 ? camera->ortho_height / 2 * camera->up.y / descent : 0;
    if (framer->asked->distance == 0)
        *distance = fmax(*distance, away + beyond + *distance / 2);
    else if (!framer->asked->has_eye)
        *distance += away;
    *distance = fmin(*distance, RENDER_MAX_DISTANCE);
}

// The scene's own camera, for whatever was not asked.
static bool find_standard(Framer *framer, double fov, CoreCamera *standard) {
    const VxkFraming *asked = framer->asked;
    if (asked->has_eye && asked->has_target) return true;
    if (!framer->is_finite) {
        *standard = engine_scene_camera(framer->scene, fov, framer->aspect);
        return true;
    }
    // A piece of a world has no front to find.
    const bool has_front = framer->is_model && !engine_scene_model(framer->scene)->lazy;
    double turn = asked->has_eye || !has_front ? 0 : engine_model_turn(framer->source);
    if (isnan(turn)) return false;
    framer->options.scene.sun_azimuth += turn;
    *standard = framer->is_ortho ? engine_frame_model_ortho(framer->source, framer->aspect, turn)
                                 : engine_frame_model(framer->source, fov, framer->aspect, turn);
    return true;
}

static CoreVec3 find_direction(const Framer *framer, CoreVec3 position, CoreVec3 standard) {
    if (framer->asked->has_target) return core_vec3_subtract(framer->target, position);
    if (!framer->asked->has_eye || !framer->is_finite) return standard;
    CoreVec3 to_centre = core_vec3_subtract(engine_box_centre(framer->source.extent), position);
    return is_zero(to_centre) ? standard : to_centre;
}

static double fov_of(const Framer *framer) {
    if (framer->asked->fov != 0) return framer->asked->fov;
    return framer->is_finite && !framer->asked->has_eye ? PORTRAIT_FOV : CORE_DEFAULT_FOV;
}

// From its subject, so that all of a model is in view.
static double find_standoff(const Framer *framer, const CoreCamera *camera) {
    if (!framer->is_finite) return framer->is_ortho ? 0 : LANDSCAPE_STANDOFF;
    const double radius =
        engine_distance_to_far_corner(framer->source.extent, camera->position) + 1;
    if (framer->is_ortho) return 2 * radius;
    const double slope = core_camera_pixel_size(camera, 2) * fmin(framer->aspect, 1);
    return fmin(radius * sqrt(1 + slope * slope) / slope, RENDER_MAX_DISTANCE / 2.0);
}

static CoreCamera stand_off(Framer *framer, CoreCamera camera) {
    const VxkFraming *asked = framer->asked;
    framer->pivot = camera.position =
        asked->has_target ? framer->target
                          : engine_scene_camera(framer->scene, camera.fov, framer->aspect).position;
    if (!framer->is_finite && framer->is_ortho && asked->elevation >= LEAST_MAP_ELEVATION)
        return engine_back_away(camera, asked->ortho_height);
    camera.position = core_inside_world(core_vec3_subtract(
        camera.position, core_vec3_scale(camera.forward, find_standoff(framer, &camera))));
    return camera;
}

static void place_camera_by_angles(Framer *framer) {
    const VxkFraming *asked = framer->asked;
    CoreCamera camera = engine_camera_at_angles(asked->azimuth, asked->elevation, fov_of(framer));
    if (asked->has_eye)
        framer->pivot = camera.position = framer->eye;
    else if (asked->has_target || !framer->is_finite)
        camera = stand_off(framer, camera);
    else
        camera = (framer->is_ortho ? engine_fit_parallel_from_afar : engine_fit_perspective)(
            framer->source, camera, framer->aspect);
    if (!framer->fits)
        camera.ortho_height = asked->ortho_height;
    else if (asked->has_eye || asked->has_target)
        camera = engine_fit_parallel(framer->source, camera, framer->aspect, asked->has_target);
    framer->camera = camera;
    if (framer->is_ortho && !framer->is_finite) reach_across_map(framer, framer->pivot);
    // By quarter turns, so that each side of a model is lit as its front is.
    if (framer->is_model)
        framer->options.scene.sun_azimuth +=
            90 * floor((fmod(asked->azimuth, 360) - USUAL_AZIMUTH) / 90 + 0.5);
}

static bool place_camera(Framer *framer, CoreError *error) {
    const VxkFraming *asked = framer->asked;
    const double fov = fov_of(framer);
    bool is_map = framer->is_ortho && !framer->is_finite;
    CoreCamera standard = {0};
    if (!find_standard(framer, fov, &standard)) return core_fail_out_of_memory(error);
    CoreVec3 subject = asked->has_target ? framer->target
                       : asked->has_eye  ? framer->eye
                                         : standard.position;
    if (is_map && !asked->has_eye) standard = engine_overlook(standard, asked->ortho_height);
    CoreVec3 position = asked->has_eye ? framer->eye : standard.position;
    CoreVec3 direction = find_direction(framer, position, standard.forward);
    if (is_zero(direction))
        return core_fail_as(error, VXK_BAD_ARGUMENT,
                            "the target is where the camera is, which gives no direction");
    CoreCamera *camera = &framer->camera;
    *camera = core_camera_towards(position, direction, fov);
    camera->ortho_height = framer->fits ? standard.ortho_height : asked->ortho_height;
    if (framer->fits && (asked->has_eye || asked->has_target))
        *camera = engine_fit_parallel(framer->source, *camera, framer->aspect, asked->has_target);
    if (is_map) reach_across_map(framer, subject);
    framer->pivot = camera->position;
    return true;
}

// So that a parallel view holds the model from any side, with this point in its middle.
static void fit_round(Framer *framer, CoreVec3 middle) {
    double height = 2 * engine_distance_to_far_corner(framer->source.extent, middle) *
                    fmax((double)framer->asked->height / framer->asked->width, 1);
    framer->camera.ortho_height = fmax(framer->camera.ortho_height, height);
}

static void leave_room_to_move(Framer *framer) {
    const VxkFraming *asked = framer->asked;
    if (asked->has_target || framer->is_finite)
        framer->pivot =
            asked->has_target ? framer->target : engine_box_centre(framer->source.extent);
    if (asked->orbits && asked->has_target && framer->fits) fit_round(framer, framer->pivot);
    if (asked->orbits && !asked->has_target && framer->is_finite &&
        (!asked->has_eye || framer->fits))
        framer->camera =
            engine_frame_turntable(framer->source, framer->camera, framer->aspect, framer->fits);
    for (size_t i = 0; framer->fits && i < asked->later_target_count; i++)
        fit_round(framer, engine_vec3_from(asked->later_targets[i]));
}

static double distance_to_hold(CoreBox model, CoreVec3 eye) {
    return engine_distance_to_far_corner(model, eye) + 1;
}

static void reach_whole_model(Framer *framer) {
    double needed = distance_to_hold(framer->source.extent, framer->camera.position);
    double *distance = &framer->options.view.distance;
    // A landscape fades into haze towards the view distance.
    *distance =
        core_clamp_real(framer->is_model ? needed : 8 * needed, *distance, RENDER_MAX_DISTANCE);
    if (needed > RENDER_MAX_DISTANCE)
        core_warn(engine_scene_host(framer->scene),
                  "%s: the model reaches past the greatest view distance, %d cells",
                  engine_scene_path(framer->scene), RENDER_MAX_DISTANCE);
}

static VxkView view_of(const Framer *framer) {
    const RenderOptions *options = &framer->options;
    const bool is_from_below = framer->asked->has_angles && framer->asked->elevation < 0;
    return (VxkView){.camera = engine_public_camera(framer->camera),
                     .pivot = engine_public_vec3(framer->pivot),
                     .width = framer->asked->width,
                     .height = framer->asked->height,
                     .distance = options->view.distance,
                     .reaches_model = framer->is_model && framer->asked->distance == 0,
                     .lod = options->view.lod,
                     .hours = options->scene.has_clock ? options->scene.hours : NAN,
                     .sun_azimuth = options->scene.sun_azimuth,
                     .sun_elevation = options->scene.sun_elevation,
                     .model_box = engine_public_box(options->scene.model_box),
                     .frame = -1,
                     .blend = 1,
                     .player = VXK_NO_PLAYER,
                     .is_aiming = true,
                     .lighting = {.sky_strength = 1,
                                  .sun_strength = 1,
                                  .sun_color = 0xffffff,
                                  .sun_size = VXK_USUAL_SUN_SIZE,
                                  .ground = is_from_below ? VXK_NO_GROUND : VXK_USUAL_GROUND},
                     .box = framer->asked->box};
}

static bool is_small_enough_to_frame(CoreBox box) {
    for (int axis = 0; axis < 3; axis++)
        if ((int64_t)box.high.at[axis] - box.low.at[axis] > VXK_MAX_FRAMED_SIDE) return false;
    return true;
}

// A save is framed whole if it is to be fitted, or if it is small and has no spawn to start from.
static CoreBox box_to_frame(const Framer *framer) {
    const VxkFraming *asked = framer->asked;
    const FormatModel *model = engine_scene_model(framer->scene);
    const CoreBox box = engine_box_from(asked->box);
    if (!core_box_is_empty(box) || !model || framer->is_model) return box;
    const CoreBox extent = format_model_source(model).extent;
    const bool is_placed = model->landscape.has_spawn || model->landscape.is_roofed ||
                           asked->has_eye || asked->has_target;
    return framer->fits || (!is_placed && core_box_volume(extent) <= MOST_CELLS_TO_TRIM) ? extent
                                                                                         : box;
}

static void choose_subject(Framer *framer) {
    const CoreBox box = box_to_frame(framer);
    CoreSource *source = &framer->source;
    framer->is_finite = framer->is_model;
    *source =
        framer->is_model ? engine_scene_exhibit(framer->scene) : engine_scene_source(framer->scene);
    if (core_box_is_empty(box)) return;
    framer->cutaway = (CoreCutaway){*source, box};
    *source = core_cutaway_source(&framer->cutaway);
    framer->is_finite |= is_small_enough_to_frame(box);
    if (!framer->is_finite) return;
    if (framer->is_model || core_box_volume(source->extent) <= MOST_CELLS_TO_TRIM)
        source->extent = engine_solid_box(*source, source->extent);
    if (core_box_is_empty(source->extent))
        core_warn(engine_scene_host(framer->scene), "%s: the box holds no cells",
                  engine_scene_path(framer->scene));
    if (framer->is_model)
        framer->options.scene.model_box = source->extent;
    else
        source->type = NULL; // Its cells are costly, and fill most of their box.
}

static bool frame(const EngineScene *scene, const VxkFraming *framing, VxkView *view,
                  CoreError *error) {
    bool is_model = engine_scene_is_exhibit(scene);
    Framer framer = {.scene = scene,
                     .asked = framing,
                     .is_model = is_model,
                     .is_ortho = framing->ortho_height != 0,
                     .fits = framing->ortho_height == VXK_ORTHO_FIT,
                     .eye = engine_vec3_from(framing->eye),
                     .target = engine_vec3_from(framing->target),
                     .aspect = (double)framing->width / framing->height,
                     .options = engine_scene_render_options(scene)};
    choose_subject(&framer);
    if (framer.fits && !framer.is_finite)
        return core_fail_as(error, VXK_BAD_ARGUMENT,
                            "only a model or a box can be fitted: give a landscape a height");
    if (framing->distance != 0) framer.options.view.distance = framing->distance;
    if (framing->has_angles)
        place_camera_by_angles(&framer);
    else if (!place_camera(&framer, error))
        return false;
    if (framer.is_finite && framing->distance == 0) reach_whole_model(&framer);
    leave_room_to_move(&framer);
    *view = view_of(&framer);
    return true;
}

bool engine_frame_view(const EngineScene *scene, const VxkFraming *framing, VxkView *view,
                       CoreError *error) {
    if (!framing->saved_view) return frame(scene, framing, view, error);
    const FormatView *saved = engine_find_saved_view(scene, framing->saved_view, error);
    if (!saved) return false;
    const VxkFraming as_saved = engine_frame_as_saved(saved, *framing);
    if (!frame(scene, &as_saved, view, error)) return false;
    engine_light_as_saved(scene, saved, framing->traces_paths, view);
    return true;
}

static RenderLighting lighting_from(const VxkLighting *given) {
    RenderLighting lighting = {.sky = (RenderSkyKind)given->sky,
                               .panorama_turn = given->panorama_turn,
                               .sky_strength = given->sky_strength,
                               .sun_strength = given->sun_strength,
                               .sun_size = given->sun_size,
                               .ground = given->ground == VXK_NO_GROUND ? RENDER_NO_GROUND
                                         : given->ground == VXK_PAINTED_GROUND
                                             ? RENDER_PAINTED_GROUND
                                             : RENDER_SHADOW_GROUND,
                               .ground_color = given->ground_color,
                               .shadow_is_alpha = given->ground == VXK_SHADOW_GROUND};
    core_linear_from_color(given->sky_color, lighting.sky_color);
    core_linear_from_color(given->sun_color, lighting.sun_tint);
    return lighting;
}

static void place_sun(const VxkView *view, RenderScene *scene) {
    scene->keeps_sun = view->sun != VXK_SUN_OF_SCENE;
    if (view->sun == VXK_SUN_AT_HOURS) {
        render_set_time(scene, view->hours);
    } else if (view->sun == VXK_SUN_AT_ANGLES || !scene->has_clock) {
        scene->has_clock = false;
        scene->sun_azimuth = view->sun_azimuth;
        scene->sun_elevation = view->sun_elevation;
    }
}

RenderOptions engine_view_options(const EngineScene *scene, const VxkView *view) {
    RenderOptions options = {engine_scene_setting(scene),
                             {.width = view->width,
                              .height = view->height,
                              .left = view->left,
                              .top = view->top,
                              .pass = (RenderPass)view->pass,
                              .background = (RenderBackground)view->background,
                              .background_color = view->background_color,
                              .distance = view->distance,
                              .lod = view->lod,
                              .samples = core_max(view->samples, 1),
                              .exposure = view->exposure,
                              .aperture = view->aperture,
                              .focus = view->focus,
                              .bloom = view->bloom,
                              .is_unbiased = view->is_unbiased},
                             engine_scene_tuning(scene)};
    place_sun(view, &options.scene);
    options.scene.lighting = lighting_from(&view->lighting);
    options.scene.tick = view->ticks;
    if (!options.scene.is_model) return options;
    options.scene.model_box = engine_box_from(view->model_box);
    double needed =
        distance_to_hold(options.scene.model_box, engine_vec3_from(view->camera.position));
    if (view->reaches_model)
        options.view.distance = core_clamp_real(needed, view->distance, RENDER_MAX_DISTANCE);
    return options;
}
