#include "app/viewpoint.h"

#include "app/cell_walk.h"
#include "raycast/renderer.h"

// A model's front faces +Z, and is turned towards the camera more than its side is.
#define MODEL_YAW (-35.0)
#define MODEL_PITCH (-30.0)
#define MODEL_FILL 0.92 // The share of the picture's width or height that a model spans.
#define EYE_HEIGHT 1.6
#define OVERLOOK_HEIGHT 12.0
#define OVERLOOK_PITCH (-10.0)

enum {
    CENTRING_STEPS = 7,
    // Searches give up or stride after this many steps, so that no landscape delays the start.
    MAX_GROUND_STEPS = 1 << 13,
    SINGLE_LIFT_STEPS = 1 << 12,
};

CoreVec3 app_box_centre(CoreBox box) {
    CoreVec3 centre;
    for (int axis = 0; axis < 3; axis++)
        centre.at[axis] = ((double)box.low.at[axis] + box.high.at[axis]) / 2;
    return centre;
}

double app_distance_to_far_corner(CoreBox box, CoreVec3 from) {
    if (core_box_is_empty(box)) return 0;
    for (int axis = 0; axis < 3; axis++)
        from.at[axis] = fmax(from.at[axis] - box.low.at[axis], box.high.at[axis] - from.at[axis]);
    return core_vec3_length(from);
}

static bool pokes_out_of_box(void *solid, CoreBox box) {
    return !core_box_equal(core_box_join(*(CoreBox *)solid, box), *(CoreBox *)solid);
}

static bool grow_box(void *context, const AppPatch *patch) {
    CoreBox *solid = context, box = patch->box;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++)
                if (app_patch_cell(patch, x, y, z) != CORE_AIR)
                    *solid = core_box_join(*solid, core_box_cube(core_cell(x, y, z), 0));
    return true;
}

CoreBox app_solid_box(CoreSource source, CoreBox within) {
    CoreBox solid = {0};
    AppCellVisitor visitor = {pokes_out_of_box, grow_box, &solid};
    return app_walk_cells(source, within, visitor) ? solid : within;
}

static CoreVec3 inside_world(CoreVec3 point) {
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] = core_clamp_real(point.at[axis], CORE_WORLD_MIN, CORE_WORLD_MAX + 0.5);
    return point;
}

typedef enum { RIGHT, LEFT, TOP, BOTTOM, FAR, NEAR, SIDE_COUNT } Side;

// The planes of a view, each pushed out along its normal until it just clears every cell.
typedef struct {
    CoreVec3 normals[SIDE_COUNT];
    double reach[SIDE_COUNT];
} Hull;

static double box_reach(CoreBox box, CoreVec3 normal) {
    double reach = 0;
    for (int axis = 0; axis < 3; axis++)
        reach += normal.at[axis] * (normal.at[axis] > 0 ? box.high : box.low).at[axis];
    return reach;
}

static bool pokes_out_of_hull(void *context, CoreBox box) {
    const Hull *hull = context;
    for (int side = 0; side < SIDE_COUNT; side++)
        if (box_reach(box, hull->normals[side]) > hull->reach[side]) return true;
    return false;
}

static void hull_add_box(Hull *hull, CoreBox box) {
    for (int side = 0; side < SIDE_COUNT; side++)
        hull->reach[side] = fmax(hull->reach[side], box_reach(box, hull->normals[side]));
}

static bool hull_add_patch(void *hull, const AppPatch *patch) {
    CoreBox box = patch->box;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++) {
            int32_t first = box.low.x, end = box.high.x; // Only a row's two ends can touch a plane.
            while (first < end && app_patch_cell(patch, first, y, z) == CORE_AIR) first++;
            while (first < end && app_patch_cell(patch, end - 1, y, z) == CORE_AIR) end--;
            if (first < end)
                hull_add_box(hull, (CoreBox){core_cell(first, y, z), core_cell(end, y + 1, z + 1)});
        }
    return true;
}

// Of the view's sides against its axis: sideways, then upward. 0 for parallel rays.
typedef struct {
    double at[2];
} Slopes;

static Hull fit_hull(CoreSource model, const CoreCamera *camera, Slopes lens) {
    const CoreVec3 axes[] = {camera->right, camera->up, camera->forward};
    const double slopes[] = {lens.at[0], lens.at[1], 0};
    Hull hull;
    for (int side = 0; side < SIDE_COUNT; side++) {
        hull.normals[side] = core_vec3_subtract(core_vec3_scale(axes[side / 2], side % 2 ? -1 : 1),
                                                core_vec3_scale(camera->forward, slopes[side / 2]));
        hull.reach[side] = -HUGE_VAL;
    }
    AppCellVisitor visitor = {pokes_out_of_hull, hull_add_patch, &hull};
    if (!app_walk_cells(model, model.extent, visitor)) hull_add_box(&hull, model.extent);
    if (isinf(hull.reach[NEAR])) hull_add_box(&hull, core_box_cube(core_cell(0, 0, 0), 0));
    return hull;
}

// Midway between the hull's sides, and at `depth` along the view's axis.
static CoreVec3 centre_in_hull(const Hull *hull, const CoreCamera *camera, double depth) {
    CoreVec3 across = core_vec3_scale(camera->right, (hull->reach[RIGHT] - hull->reach[LEFT]) / 2);
    CoreVec3 upward = core_vec3_scale(camera->up, (hull->reach[TOP] - hull->reach[BOTTOM]) / 2);
    CoreVec3 along = core_vec3_scale(camera->forward, depth);
    return inside_world(core_vec3_add(core_vec3_add(across, upward), along));
}

// Two opposite planes meet in a line, at this depth. An eye behind it sees all between them.
static double meeting_depth(const Hull *hull, Slopes lens, int axis) {
    return -(hull->reach[2 * axis] + hull->reach[2 * axis + 1]) / (2 * lens.at[axis]);
}

// Where the lens has room to spare, perspective shifts the model to one side of it. The narrowest
// lens that holds the model from this depth has none, so its middle is the model's.
static Hull narrow_hull(CoreSource model, const CoreCamera *camera, Slopes lens, double depth) {
    Slopes step = lens;
    for (int i = 0; i < CENTRING_STEPS; i++) {
        Slopes trial;
        for (int axis = 0; axis < 2; axis++) trial.at[axis] = lens.at[axis] - (step.at[axis] /= 2);
        Hull hull = fit_hull(model, camera, trial);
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

CoreCamera app_frame_model(CoreSource model, double fov, double aspect, double turn) {
    CoreCamera camera = three_quarter_view(fov, turn);
    double upward = MODEL_FILL * core_camera_pixel_size(&camera, 2);
    Slopes lens = {{upward * aspect, upward}};
    Hull hull = fit_hull(model, &camera, lens);
    double depth = fmin(meeting_depth(&hull, lens, 0), meeting_depth(&hull, lens, 1));
    // A very long lens crops the model rather than lose it beyond the greatest view distance.
    depth = fmax(depth, hull.reach[FAR] - 0.99 * RAYCAST_MAX_DISTANCE);
    depth = fmin(depth, -hull.reach[NEAR] - 0.25);
    hull = narrow_hull(model, &camera, lens, depth);
    camera.position = centre_in_hull(&hull, &camera, depth);
    return camera;
}

CoreCamera app_frame_model_ortho(CoreSource model, double aspect, double turn) {
    CoreCamera camera = three_quarter_view(0, turn);
    camera.fov = CORE_DEFAULT_FOV;
    Hull hull = fit_hull(model, &camera, (Slopes){{0, 0}});
    double width = hull.reach[RIGHT] + hull.reach[LEFT];
    double height = hull.reach[TOP] + hull.reach[BOTTOM];
    camera.ortho_height = fmax(height, width / aspect) / MODEL_FILL;
    // Far enough back that the plane of the rays' starts misses the model when it is turned to it.
    camera.position = centre_in_hull(&hull, &camera, -hull.reach[NEAR] - fmax(width, height));
    return camera;
}

typedef struct {
    int32_t height; // Just above the highest cell so far.
    int steps;
} Ground;

static bool may_raise_ground(void *context, CoreBox box) {
    Ground *ground = context;
    return box.high.y > ground->height && ground->steps++ < MAX_GROUND_STEPS;
}

static bool raise_ground(void *context, const AppPatch *patch) {
    Ground *ground = context;
    CoreBox box = patch->box;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++)
                if (app_patch_cell(patch, x, y, z) != CORE_AIR)
                    ground->height = core_max(ground->height, y + 1);
    return true;
}

// Of the highest thing near the origin; 0 where there is no ground, or no sky above it.
static int32_t ground_height(CoreSource landscape) {
    const CoreBox columns = {core_cell(-8, CORE_WORLD_MIN, -8), core_cell(8, CORE_WORLD_MAX, 8)};
    Ground ground = {.height = CORE_WORLD_MIN};
    (void)app_walk_cells(landscape, columns,
                         (AppCellVisitor){may_raise_ground, raise_ground, &ground});
    bool is_open = ground.height > CORE_WORLD_MIN && ground.height < CORE_WORLD_MAX / 2;
    return is_open ? ground.height : 0;
}

typedef struct {
    const CoreSourceType *type;
    void *reader;
    int32_t x, z;
} Column;

static CoreMaterialId column_cell(Column column, int64_t y) {
    if (y > CORE_WORLD_MAX) return CORE_AIR;
    return column.type->cell(column.reader, core_cell(column.x, (int32_t)y, column.z));
}

// An air cell that rests on something, above the solid cell `floor`: the nearest, if it is near.
static int64_t air_above(Column column, int64_t floor) {
    int64_t air = floor + 1;
    for (int64_t steps = 0, stride = 1; column_cell(column, air) != CORE_AIR; steps++) {
        if (steps > SINGLE_LIFT_STEPS) stride *= 2;
        floor = air;
        air += stride;
    }
    while (air - floor > 1) {
        int64_t middle = floor + (air - floor) / 2;
        *(column_cell(column, middle) == CORE_AIR ? &air : &floor) = middle;
    }
    return air;
}

// An eye in water or glass can see, so it stays there.
static CoreVec3 lift_out_of_rock(CoreSource landscape, CoreVec3 eye) {
    Column column = {landscape.type, landscape.type->open_reader(landscape.self),
                     (int32_t)floor(eye.x), (int32_t)floor(eye.z)};
    if (!column.reader) return eye;
    CoreMaterialId material = column_cell(column, (int64_t)floor(eye.y));
    if (material != CORE_AIR && core_palette_get(landscape.palette, material)->transparency == 0) {
        int64_t air = air_above(column, (int64_t)floor(eye.y));
        bool has_headroom = column_cell(column, air + 1) == CORE_AIR;
        if (air < CORE_WORLD_MAX) eye.y = (double)air + (has_headroom ? EYE_HEIGHT : 0.5);
    }
    landscape.type->close_reader(column.reader);
    return eye;
}

CoreCamera app_view_level(CoreSource landscape, const GdlLevel *level, double fov) {
    CoreVec3 eye = level->spawn_point;
    double pitch = level->pitch;
    if (!level->has_spawn_point) {
        eye = core_vec3(0.5, ground_height(landscape) + OVERLOOK_HEIGHT, 0.5);
        if (pitch == 0) pitch = OVERLOOK_PITCH;
    }
    return core_camera_towards(lift_out_of_rock(landscape, inside_world(eye)),
                               core_vec3_from_angles(level->yaw, pitch), fov);
}

CoreCamera app_overlook(CoreCamera camera, double height) {
    const double pitch = -35, clearance = 3000;
    double yaw = core_atan2_degrees(camera.right.z, camera.right.x);
    CoreVec3 direction = core_vec3_from_angles(yaw, pitch);
    CoreVec3 back = core_vec3_scale(direction, -(clearance + 0.75 * height));
    return core_camera_towards(inside_world(core_vec3_add(camera.position, back)), direction,
                               camera.fov);
}
