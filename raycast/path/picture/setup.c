#include "raycast/path/picture/setup.h"

#include "core/cells/immersion.h"
#include "core/cells/shape_ray.h"
#include "raycast/frame/frame.h"

#include <stdlib.h>

#define OFF_LATTICE 0x1p-10   // The eye is kept so far from a cell's sides.
#define GROUND_HEIGHT 0x1p-9f // Over the model's base, so that a liquid there ends on the ground.
#define PATCH_PIXELS 12.0     // The cache's patches are about so wide, where the eye sees them,
#define LEAST_PATCH_SHARE (1 / 64.0) // or so much of the picture's height.

void path_frame_free(PathFrame *frame) {
    path_objects_free(&frame->objects);
    path_lamps_free(&frame->lamps);
    path_cache_free(&frame->cache);
    free(frame->highlights.at);
}

// The raycaster says how far to look, and in what detail.
static bool prepare_map(PathTeam *team, const CoreCamera *camera, const RenderOptions *options,
                        CoreError *error) {
    RaycastFrame view = {.options = *options, .camera = *camera};
    if (!raycast_frame_set_view(&view, true, error)) return false;
    const PathDetail detail =
        path_detail_for(view.primary.detail, view.primary.limits, camera, options);
    PathReader *readers[RENDER_MAX_THREADS];
    for (int thread = 0; thread < team->threads; thread++)
        readers[thread] = &team->workers[thread]->tracer.reader;
    return path_map_prepare(&team->map, &detail, readers, team->threads) ||
           core_fail_out_of_memory(error);
}

static PathCamera camera_for(const CoreCamera *given, const RenderView *view, CoreCell anchor) {
    PathCamera camera = {.pixel_size = (float)core_camera_pixel_size(given, view->height),
                         .is_parallel = given->ortho_height > 0,
                         .lens_radius = (float)view->aperture / 2,
                         .focus = (float)view->focus};
    for (int axis = 0; axis < 3; axis++) {
        const double cell = floor(given->position.at[axis]);
        camera.eye[axis] =
            (float)(cell - anchor.at[axis] +
                    core_clamp_real(given->position.at[axis] - cell, OFF_LATTICE, 1 - OFF_LATTICE));
        camera.forward[axis] = (float)given->forward.at[axis];
        camera.right[axis] = (float)given->right.at[axis];
        camera.down[axis] = (float)-given->up.at[axis];
    }
    return camera;
}

static PathSun sun_for(const RenderSky *sky, double size) {
    const CoreVec3 towards = core_vec3(sky->sun[0], sky->sun[1], sky->sun[2]);
    const CoreCamera frame = core_camera_towards(core_vec3(0, 0, 0), towards, CORE_DEFAULT_FOV);
    const double half_sine = core_sin_degrees(size / 4), cap = 2 * half_sine * half_sine;
    PathSun sun = {.cap = (float)cap, .least_alpha = (float)fmax(half_sine, 0.012)};
    for (int axis = 0; axis < 3; axis++) {
        sun.axes[0][axis] = (float)frame.right.at[axis];
        sun.axes[1][axis] = (float)frame.up.at[axis];
        sun.axes[2][axis] = sky->sun[axis];
        sun.light[axis] = (float)(sky->sunlight[axis] / (1 - cap / 2));
        sun.shines |= sun.light[axis] > 0;
    }
    return sun;
}

// Our own sky is painted for its looks, and says apart how much light it gives. Scaling it to that
// keeps a scene as bright as the raycaster draws it, by day and by night.
static void prepare_ambient(PathFrame *frame, const PathKernels *kernels, float on_ground[3]) {
    RenderSky *ambient = &frame->ambient;
    *ambient = frame->sky;
    memset(ambient->sunlight, 0, sizeof ambient->sunlight);
    ambient->stars = ambient->haze_density = 0;
    if (ambient->kind == RENDER_OWN_SKY && ambient->is_airless) {
        ambient->kind = RENDER_PLAIN_SKY;
        memcpy(ambient->zenith, ambient->skylight, sizeof ambient->zenith);
        memcpy(ambient->horizon, ambient->skylight, sizeof ambient->horizon);
    }
    for (int channel = 0; channel < 3; channel++) frame->ambient_scale[channel] = 1;
    kernels->measure_sky(frame, on_ground);
    for (int channel = 0; ambient->kind == RENDER_OWN_SKY && channel < 3; channel++) {
        if (on_ground[channel] > 0)
            frame->ambient_scale[channel] = ambient->skylight[channel] / on_ground[channel];
        on_ground[channel] *= frame->ambient_scale[channel];
    }
}

static void prepare_light(PathFrame *frame, const PathKernels *kernels) {
    const RenderScene *scene = &frame->options.scene;
    PathGround *ground = &frame->ground;
    float light[3];
    frame->sun = sun_for(&frame->sky, scene->lighting.sun_size);
    prepare_ambient(frame, kernels, light);
    frame->exposure = (float)core_exp2(frame->options.view.exposure);
    ground->kind = core_box_is_empty(scene->model_box) ? RENDER_NO_GROUND : scene->lighting.ground;
    ground->height = (float)((double)scene->model_box.low.y - frame->map->anchor.y) + GROUND_HEIGHT;
    for (int channel = 0; channel < 3; channel++) {
        light[channel] += frame->highlights.on_ground[channel];
        frame->daylight = fmaxf(frame->daylight, light[channel] + frame->sky.sunlight[channel]);
        light[channel] += frame->sky.sunlight[channel] * fmaxf(frame->sky.sun[1], 0);
        ground->inverse_light[channel] = light[channel] > 1e-6f ? 1 / light[channel] : 0;
        ground->albedo[channel] = (float)core_linear_from_srgb(
            (scene->lighting.ground_color >> (16 - 8 * channel) & 0xff) / 255.0);
    }
    frame->white = fmaxf(frame->daylight, 1 / frame->exposure);
}

typedef struct {
    PathFrame *frame;
    const PathKernels *kernels;
    CoreVec3 eye;
} Look;

// `within` counts from the corner of a cell of this material.
static CoreMaterialId medium_at(const CorePalette *palette, CoreMaterialId id, CoreVec3 within) {
    if (id == CORE_AIR || palette->materials[id].transparency == 0) return CORE_AIR;
    if (!core_geometry_of(palette, id)) return id;
    const CoreShapeRay ray = {within, core_vec3(0, 1, 0), .face = CORE_NO_FACE};
    return core_shape_hit(palette, id, &ray, &(CoreShapeHit){0}) ? palette->variants[id].cube
                                                                 : CORE_AIR;
}

static CoreMaterialId read_cell(void *worker, CoreCell cell) {
    return path_map_cell(&((PathWorker *)worker)->tracer.reader, cell);
}

// With nothing in the middle of the picture, the focus is on the model, or else far away.
static void look_ahead(PathWorker *worker, int number, void *context) {
    const Look *look = context;
    PathFrame *frame = look->frame;
    PathCamera *camera = &frame->camera;
    (void)number;
    const CoreCell cell = core_cell((int32_t)floor(look->eye.x), (int32_t)floor(look->eye.y),
                                    (int32_t)floor(look->eye.z));
    const CorePalette *palette = frame->map->source.palette;
    if (!camera->is_parallel) {
        const CoreMaterialId round = core_liquid_round(palette, read_cell, worker, cell);
        camera->medium = medium_at(palette, round ? round : read_cell(worker, cell),
                                   core_vec3_subtract(look->eye, core_cell_corner(cell)));
    }
    if (frame->options.view.focus > 0 || camera->lens_radius == 0) return;
    const CoreBox box = frame->options.scene.model_box;
    const CoreVec3 middle =
        core_vec3_scale(core_vec3_add(core_cell_corner(box.low), core_cell_corner(box.high)), 0.5);
    camera->focus = look->kernels->measure_depth(worker);
    if (!(camera->focus < RENDER_MAX_DISTANCE))
        camera->focus = core_box_is_empty(box)
                            ? RENDER_MAX_DISTANCE
                            : (float)core_vec3_length(core_vec3_subtract(middle, look->eye));
    camera->focus = fmaxf(camera->focus, 0.1f);
}

bool path_frame_prepare(PathFrame *frame, PathTeam *team, const PathFinishes *finishes,
                        const RenderNoiseTexture *noise, const CoreCamera *camera,
                        const RenderOptions *options, CoreError *error) {
    const RenderScene *scene = &options->scene;
    const RenderView *view = &options->view;
    *frame = (PathFrame){.options = *options, .map = &team->map, .finishes = finishes};
    if (!prepare_map(team, camera, options, error)) return false;
    if (!path_objects_place(&frame->objects, scene, team->map.anchor) ||
        !path_find_highlights(&frame->highlights, &scene->lighting))
        return core_fail_out_of_memory(error);
    frame->camera = camera_for(camera, view, team->map.anchor);
    frame->sky = render_sky_for(scene, view->distance, frame->camera.is_parallel, noise);
    frame->waves = render_waves_at(scene->tick + scene->idle_ticks);
    prepare_light(frame, team->kernels);
    for (int face = 0; face < CORE_FACES; face++)
        for (int axis = 0; axis < 3; axis++) {
            frame->face_axes[face][0][axis] = core_face_right[face][axis];
            frame->face_axes[face][1][axis] = core_face_up[face][axis];
        }
    const bool is_near_only = !path_map_is_whole(&team->map) && !scene->is_model;
    frame->survey_range =
        fminf((float)view->distance, is_near_only ? team->map.detail.rule.reach : INFINITY);
    frame->patch_scale =
        frame->camera.pixel_size * (float)fmax(PATCH_PIXELS, LEAST_PATCH_SHARE * view->height);
    frame->has_finishes = finishes->traits & (PATH_HAS_FINISH | PATH_IS_TEXTURED);
    frame->has_shapes = team->map.source.palette->has_shapes;
    frame->has_bumps = finishes->traits & (PATH_IS_LIQUID | PATH_IS_TEXTURED);
    team->share = 0;
    return path_team_run(team, frame, 1, look_ahead,
                         &(Look){frame, team->kernels, camera->position}, error);
}
