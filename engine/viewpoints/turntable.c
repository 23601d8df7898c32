#include "engine/viewpoints/turntable.h"

#include "core/cells/cell_walk.h"
#include "engine/viewpoints/viewpoint.h"
#include "raycast/renderer.h"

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

// The planes of the view, each pushed out from the pivot until it clears the spinning model.
typedef struct {
    CoreVec3 pivot, normals[PLANE_COUNT];
    double reach[PLANE_COUNT];
} Hull;

static double spun_reach(const Hull *hull, CoreBox box, CoreVec3 normal) {
    CoreVec3 pivot = hull->pivot;
    double x = fmax(pivot.x - box.low.x, box.high.x - pivot.x);
    double z = fmax(pivot.z - box.low.z, box.high.z - pivot.z);
    return sqrt((x * x + z * z) * (normal.x * normal.x + normal.z * normal.z)) +
           normal.y * ((normal.y > 0 ? box.high.y : box.low.y) - pivot.y);
}

static bool pokes_out(void *context, CoreBox box) {
    const Hull *hull = context;
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        if (spun_reach(hull, box, hull->normals[plane]) > hull->reach[plane]) return true;
    return false;
}

static void add_box(Hull *hull, CoreBox box) {
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        hull->reach[plane] = fmax(hull->reach[plane], spun_reach(hull, box, hull->normals[plane]));
}

static bool add_part(void *hull, const CoreBlockPart *part) {
    CoreBox box = part->box;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++)
                if (core_block_part_cell(part, x, y, z) != CORE_AIR)
                    add_box(hull, core_box_cube(core_cell(x, y, z), 0));
    return true;
}

// `slope` is that of the view's top against its axis: 0 for parallel rays.
static Hull fit_hull(CoreSource model, const CoreCamera *camera, double slope, double aspect) {
    CoreVec3 back = core_vec3_scale(camera->forward, -1), tilt = core_vec3_scale(back, slope);
    Hull hull = {.pivot = engine_box_centre(model.extent),
                 .normals = {[SIDE] = core_vec3_add(core_vec3_scale(tilt, aspect), camera->right),
                             [TOP] = core_vec3_add(tilt, camera->up),
                             [BOTTOM] = core_vec3_subtract(tilt, camera->up),
                             [NEAR] = back}};
    if (!core_walk_cells(model, model.extent, (CoreCellVisitor){pokes_out, add_part, &hull}))
        add_box(&hull, model.extent);
    return hull;
}

CoreCamera engine_frame_turntable(CoreSource model, CoreCamera camera, double aspect,
                                  bool fits_ortho) {
    if (core_box_is_empty(model.extent)) return camera;
    bool is_ortho = camera.ortho_height > 0;
    double slope = is_ortho ? 0 : FILL * core_camera_pixel_size(&camera, 2);
    Hull hull = fit_hull(model, &camera, slope, aspect);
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
