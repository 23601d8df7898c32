// Frames a model, by fitting the planes of the view round its cells.
#include "engine/viewpoints/hull.h"
#include "engine/viewpoints/parallel_view.h"
#include "engine/viewpoints/viewpoint.h"
#include "render/options.h"

// A model's front faces +Z, and is turned towards the camera more than its side is.
#define MODEL_YAW (-35.0)
#define MODEL_PITCH (-30.0)
#define MODEL_FILL 0.92 // The share of the picture's width or height that a model spans.

enum { CENTRING_STEPS = 7 };

typedef enum { RIGHT, LEFT, TOP, BOTTOM, FAR, NEAR, SIDE_COUNT } Side;

// Of the view's sides against its axis: sideways, then upward. 0 for parallel rays.
typedef struct {
    double at[2];
} Slopes;

static EngineHull fit_hull(CoreSource model, const CoreCamera *camera, Slopes lens) {
    const CoreVec3 axes[] = {camera->right, camera->up, camera->forward};
    const double slopes[] = {lens.at[0], lens.at[1], 0};
    EngineHull hull = {.count = SIDE_COUNT};
    for (int side = 0; side < SIDE_COUNT; side++) {
        hull.normals[side] = core_vec3_subtract(core_vec3_scale(axes[side / 2], side % 2 ? -1 : 1),
                                                core_vec3_scale(camera->forward, slopes[side / 2]));
        hull.reach[side] = -HUGE_VAL;
    }
    engine_hull_add_cells(&hull, model, model.extent);
    if (isinf(hull.reach[NEAR])) engine_hull_add_box(&hull, core_box_cube(core_cell(0, 0, 0), 0));
    return hull;
}

// Midway between the hull's sides, and at `depth` along the view's axis.
static CoreVec3 centre_in_hull(const EngineHull *hull, const CoreCamera *camera, double depth) {
    CoreVec3 across = core_vec3_scale(camera->right, (hull->reach[RIGHT] - hull->reach[LEFT]) / 2);
    CoreVec3 upward = core_vec3_scale(camera->up, (hull->reach[TOP] - hull->reach[BOTTOM]) / 2);
    CoreVec3 along = core_vec3_scale(camera->forward, depth);
    return core_inside_world(core_vec3_add(core_vec3_add(across, upward), along));
}

// Two opposite planes meet in a line, at this depth. An eye behind it sees all between them.
static double meeting_depth(const EngineHull *hull, Slopes lens, int axis) {
    return -(hull->reach[2 * axis] + hull->reach[2 * axis + 1]) / (2 * lens.at[axis]);
}

// Where the lens has room to spare, perspective shifts the model to one side of it. The narrowest
// lens that holds the model from this depth has none, so its middle is the model's.
static EngineHull narrow_hull(CoreSource model, const CoreCamera *camera, Slopes lens,
                              double depth) {
    Slopes step = lens;
    for (int i = 0; i < CENTRING_STEPS; i++) {
        Slopes trial;
        for (int axis = 0; axis < 2; axis++) trial.at[axis] = lens.at[axis] - (step.at[axis] /= 2);
        EngineHull hull = fit_hull(model, camera, trial);
        for (int axis = 0; axis < 2; axis++)
            if (meeting_depth(&hull, trial, axis) >= depth) lens.at[axis] = trial.at[axis];
    }
    return fit_hull(model, camera, lens);
}

// A wide lens comes close, so it looks down more steeply to stay above the model's top.
static CoreCamera three_quarter_view(double fov, double turn) {
    double pitch = core_clamp_real(-0.6 * fov, 2 * MODEL_PITCH, MODEL_PITCH);
    return core_camera_towards(core_vec3(0, 0, 0), core_vec3_from_angles(MODEL_YAW + turn, pitch),
                               fov);
}

CoreCamera engine_frame_model(CoreSource model, double fov, double aspect, double turn) {
    return engine_fit_perspective(model, three_quarter_view(fov, turn), aspect);
}

CoreCamera engine_fit_perspective(CoreSource model, CoreCamera camera, double aspect) {
    double upward = MODEL_FILL * core_camera_pixel_size(&camera, 2);
    Slopes lens = {{upward * aspect, upward}};
    EngineHull hull = fit_hull(model, &camera, lens);
    double depth = fmin(meeting_depth(&hull, lens, 0), meeting_depth(&hull, lens, 1));
    // A very long lens crops the model rather than lose it beyond the greatest view distance.
    depth = fmax(depth, hull.reach[FAR] - 0.99 * RENDER_MAX_DISTANCE);
    depth = fmin(depth, -hull.reach[NEAR] - 0.25);
    hull = narrow_hull(model, &camera, lens, depth);
    camera.position = centre_in_hull(&hull, &camera, depth);
    return camera;
}

CoreCamera engine_fit_parallel(CoreSource model, CoreCamera camera, double aspect, bool keeps_aim) {
    EngineHull hull = fit_hull(model, &camera, (Slopes){{0, 0}});
    for (int side = 0; keeps_aim && side < FAR; side += 2) {
        double middle = core_vec3_dot(camera.position, hull.normals[side]);
        double half = fmax(hull.reach[side] - middle, hull.reach[side + 1] + middle);
        hull.reach[side] = half + middle;
        hull.reach[side + 1] = half - middle;
    }
    double width = hull.reach[RIGHT] + hull.reach[LEFT];
    double height = hull.reach[TOP] + hull.reach[BOTTOM];
    camera.ortho_height = fmax(height, width / aspect) / MODEL_FILL;
    double depth = fmin(core_vec3_dot(camera.position, camera.forward), -hull.reach[NEAR] - 1);
    camera.position = centre_in_hull(&hull, &camera, depth);
    return camera;
}

CoreCamera engine_frame_model_ortho(CoreSource model, double aspect, double turn) {
    CoreCamera camera = three_quarter_view(0, turn);
    camera.fov = CORE_DEFAULT_FOV;
    return engine_fit_parallel_from_afar(model, camera, aspect);
}

CoreCamera engine_fit_parallel_from_afar(CoreSource model, CoreCamera camera, double aspect) {
    camera.position = engine_box_centre(model.extent);
    camera = engine_fit_parallel(model, camera, aspect, false);
    // Far enough back that the plane of the rays' starts misses the model when it is turned to it.
    camera.position = core_inside_world(
        core_vec3_subtract(camera.position, core_vec3_scale(camera.forward, camera.ortho_height)));
    return camera;
}
