#include "engine/viewpoints/turntable.h"

#include "engine/viewpoints/hull.h"
#include "engine/viewpoints/viewpoint.h"
#include "render/options.h"

#define FILL 0.94 // The share of the picture's width or height that the model sweeps.

CoreCamera engine_orbit(CoreCamera camera, CoreVec3 pivot, double degrees) {
    if (degrees == 0) return camera;
    CoreVec3 offset = core_vec3_turn(core_vec3_subtract(camera.position, pivot), degrees);
    camera.position =
        core_inside_world(core_vec3(pivot.x + offset.x, camera.position.y, pivot.z + offset.z));
    camera.forward = core_vec3_turn(camera.forward, degrees);
    camera.right = core_vec3_turn(camera.right, degrees);
    camera.up = core_vec3_turn(camera.up, degrees);
    return camera;
}

typedef enum { SIDE, TOP, BOTTOM, NEAR, PLANE_COUNT } Plane;

// `slope` is that of the view's top against its axis: 0 for parallel rays.
static EngineHull fit_hull(CoreSource model, const CoreCamera *camera, double slope,
                           double aspect) {
    CoreVec3 back = core_vec3_scale(camera->forward, -1), tilt = core_vec3_scale(back, slope);
    EngineHull hull = {
        .count = PLANE_COUNT,
        .spins = true,
        .pivot = engine_box_centre(model.extent),
        .normals = {[SIDE] = core_vec3_add(core_vec3_scale(tilt, aspect), camera->right),
                    [TOP] = core_vec3_add(tilt, camera->up),
                    [BOTTOM] = core_vec3_subtract(tilt, camera->up),
                    [NEAR] = back}};
    engine_hull_add_cells(&hull, model, model.extent);
    return hull;
}

CoreCamera engine_frame_turntable(CoreSource model, CoreCamera camera, double aspect,
                                  bool fits_ortho) {
    if (core_box_is_empty(model.extent)) return camera;
    bool is_ortho = camera.ortho_height > 0;
    double slope = is_ortho ? 0 : FILL * core_camera_pixel_size(&camera, 2);
    EngineHull hull = fit_hull(model, &camera, slope, aspect);
    double half_height =
        fmax((hull.reach[TOP] + hull.reach[BOTTOM]) / 2, hull.reach[SIDE] / aspect);
    double distance = is_ortho ? hull.reach[NEAR] + 2 * half_height
                               : fmax(half_height / slope, hull.reach[NEAR] + 0.25);
    // As for a still, a very long lens crops the model rather than lose it in the distance.
    distance = fmin(distance, RENDER_MAX_DISTANCE / 2.0);
    if (fits_ortho) camera.ortho_height = 2 * half_height / FILL;
    CoreVec3 lift = core_vec3_scale(camera.up, (hull.reach[TOP] - hull.reach[BOTTOM]) / 2);
    camera.position = core_inside_world(core_vec3_subtract(
        core_vec3_add(hull.pivot, lift), core_vec3_scale(camera.forward, distance)));
    return camera;
}
