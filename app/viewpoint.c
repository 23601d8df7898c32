#include "app/viewpoint.h"

#include "app/cell_walk.h"

#define EYE_HEIGHT 1.6
#define OVERLOOK_HEIGHT 12.0
#define OVERLOOK_PITCH (-10.0)

enum {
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

static bool grow_box(void *context, const AppBlockPart *part) {
    CoreBox *solid = context, box = part->box;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++)
                if (app_block_part_cell(part, x, y, z) != CORE_AIR)
                    *solid = core_box_join(*solid, core_box_cube(core_cell(x, y, z), 0));
    return true;
}

CoreBox app_solid_box(CoreSource source, CoreBox within) {
    CoreBox solid = {0};
    AppCellVisitor visitor = {pokes_out_of_box, grow_box, &solid};
    return app_walk_cells(source, within, visitor) ? solid : within;
}

typedef struct {
    int32_t height; // Just above the highest cell so far.
    int steps;
} Ground;

static bool may_raise_ground(void *context, CoreBox box) {
    Ground *ground = context;
    return box.high.y > ground->height && ground->steps++ < MAX_GROUND_STEPS;
}

static bool raise_ground(void *context, const AppBlockPart *part) {
    Ground *ground = context;
    CoreBox box = part->box;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++)
                if (app_block_part_cell(part, x, y, z) != CORE_AIR)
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
    return core_camera_towards(lift_out_of_rock(landscape, core_inside_world(eye)),
                               core_vec3_from_angles(level->yaw, pitch), fov);
}

CoreCamera app_overlook(CoreCamera camera, double height) {
    const double pitch = -35, clearance = 3000;
    double yaw = core_atan2_degrees(camera.right.z, camera.right.x);
    CoreVec3 direction = core_vec3_from_angles(yaw, pitch);
    CoreVec3 back = core_vec3_scale(direction, -(clearance + 0.75 * height));
    return core_camera_towards(core_inside_world(core_vec3_add(camera.position, back)), direction,
                               camera.fov);
}
