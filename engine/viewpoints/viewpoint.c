#include "engine/viewpoints/viewpoint.h"

#include "engine/viewpoints/hull.h"
#include "game/systems/start.h"

#define EYE_HEIGHT 1.6
#define OVERLOOK_HEIGHT 12.0
#define OVERLOOK_PITCH (-10.0)

// An overlook clears what stands this near to the ground that it is over, and up to this high.
enum { OVERLOOK_REACH = 8, TALLEST_THING = 128 };
enum { CAVERN_REACH = 32, CAVERN_STEP = 4, CAVERN_ROOF = 128 };

CoreVec3 engine_box_centre(CoreBox box) {
    CoreVec3 centre;
    for (int axis = 0; axis < 3; axis++)
        centre.at[axis] = ((double)box.low.at[axis] + box.high.at[axis]) / 2;
    return centre;
}

double engine_distance_to_far_corner(CoreBox box, CoreVec3 from) {
    if (core_box_is_empty(box)) return 0;
    for (int axis = 0; axis < 3; axis++)
        from.at[axis] = fmax(from.at[axis] - box.low.at[axis], box.high.at[axis] - from.at[axis]);
    return core_vec3_length(from);
}

CoreBox engine_solid_box(CoreSource source, CoreBox within) {
    EngineHull hull = {.count = 6};
    for (int face = 0; face < hull.count; face++) {
        hull.normals[face].at[face / 2] = face % 2 ? 1 : -1;
        hull.reach[face] = -HUGE_VAL;
    }
    engine_hull_add_cells(&hull, source, within);
    CoreBox solid = {0};
    for (int axis = 0; axis < 3 && !isinf(hull.reach[0]); axis++) {
        solid.low.at[axis] = (int32_t)-hull.reach[2 * axis];
        solid.high.at[axis] = (int32_t)hull.reach[2 * axis + 1];
    }
    return solid;
}

static CoreCell cell_holding(CoreVec3 point) {
    return core_cell((int32_t)floor(point.x), (int32_t)floor(point.y), (int32_t)floor(point.z));
}

static CoreMaterialId material_at(CoreSource landscape, CoreCell cell) {
    void *reader = core_box_contains(core_box_world(), cell)
                       ? landscape.type->open_reader(landscape.self)
                       : NULL;
    if (!reader) return CORE_AIR;
    CoreMaterialId material = landscape.type->cell(reader, cell);
    landscape.type->close_reader(reader);
    return material;
}

static CoreVec3 overlook_point(CoreSource landscape, CoreVec3 origin) {
    CoreVec3 ground;
    if (!game_find_dry_ground(landscape, origin, &ground))
        return core_vec3(origin.x, origin.y + OVERLOOK_HEIGHT, origin.z);
    CoreCell foot = cell_holding(ground);
    CoreBox round = {core_cell_add(foot, core_cell(-OVERLOOK_REACH, -1, -OVERLOOK_REACH)),
                     core_cell_add(foot, core_cell(OVERLOOK_REACH, TALLEST_THING, OVERLOOK_REACH))};
    CoreBox solid = engine_solid_box(landscape, core_box_intersect(round, core_box_world()));
    return core_vec3(ground.x, solid.high.y + OVERLOOK_HEIGHT, ground.z);
}

// An eye in water or glass can see, so it stays there.
static CoreVec3 leave_rock(CoreSource landscape, CoreVec3 eye) {
    CoreCell air = cell_holding(eye);
    CoreMaterialId material = material_at(landscape, air);
    if (material == CORE_AIR || core_palette_get(landscape.palette, material)->transparency > 0)
        return eye;
    CoreVec3 feet;
    if (game_find_air_near(landscape, eye, &air))
        feet = core_vec3(air.x + eye.x - floor(eye.x), air.y, air.z + eye.z - floor(eye.z));
    else if (!game_find_dry_ground(landscape, eye, &feet))
        return eye;
    CoreVec3 standing = core_vec3(feet.x, feet.y + EYE_HEIGHT, feet.z);
    bool has_headroom = material_at(landscape, cell_holding(standing)) == CORE_AIR;
    return has_headroom ? standing : core_vec3(feet.x, feet.y + 0.5, feet.z);
}

// In the tallest gap of the columns round the spawn. False if they have none.
static bool find_cavern(CoreSource landscape, CoreCell spawn, CoreVec3 *eye) {
    void *reader = landscape.type->open_reader(landscape.self);
    int tallest = 0;
    for (int z = -CAVERN_REACH; reader && z <= CAVERN_REACH; z += CAVERN_STEP)
        for (int x = -CAVERN_REACH; x <= CAVERN_REACH; x += CAVERN_STEP)
            for (int y = 0, gap = 0; y < CAVERN_ROOF; y++) {
                const CoreCell cell = core_cell(spawn.x + x, y, spawn.z + z);
                if (landscape.type->cell(reader, cell) == CORE_AIR) {
                    gap++;
                    continue;
                }
                if (gap > tallest) *eye = core_vec3(cell.x + 0.5, y - gap / 2.0, cell.z + 0.5);
                tallest = core_max(tallest, gap);
                gap = 0;
            }
    if (reader) landscape.type->close_reader(reader);
    return tallest > 0;
}

CoreCamera engine_view_landscape(CoreSource landscape, const FormatLandscape *place, double fov) {
    CoreVec3 eye;
    if (!place->is_roofed || !find_cavern(landscape, place->spawn, &eye))
        eye = overlook_point(landscape, core_cell_centre(place->spawn));
    return core_camera_towards(eye, core_vec3_from_angles(0, OVERLOOK_PITCH), fov);
}

CoreCamera engine_view_level(CoreSource landscape, const GdlLevel *level, double fov) {
    CoreVec3 eye = level->has_spawn_point ? level->spawn_point
                                          : overlook_point(landscape, core_vec3(0.5, 0, 0.5));
    double pitch = level->has_spawn_point || level->pitch != 0 ? level->pitch : OVERLOOK_PITCH;
    return core_camera_towards(core_inside_world(leave_rock(landscape, core_inside_world(eye))),
                               core_vec3_from_angles(level->yaw, pitch), fov);
}

CoreCamera engine_camera_at_angles(double azimuth, double elevation, double fov) {
    const double heading = fmod(azimuth, 360) + 180;
    CoreCamera camera = {.forward = core_vec3_from_angles(heading, -elevation),
                         .right = core_vec3_from_angles(heading + 90, 0),
                         .fov = fov};
    camera.up = core_vec3_cross(camera.right, camera.forward);
    return camera;
}

static CoreVec3 point_behind(CoreVec3 point, CoreVec3 direction, double height) {
    const double clearance = 3000;
    return core_inside_world(
        core_vec3_add(point, core_vec3_scale(direction, -(clearance + 0.75 * height))));
}

CoreCamera engine_back_away(CoreCamera camera, double height) {
    camera.position = point_behind(camera.position, camera.forward, height);
    return camera;
}

CoreCamera engine_overlook(CoreCamera camera, double height) {
    const double pitch = -35;
    double yaw = core_atan2_degrees(camera.right.z, camera.right.x);
    CoreVec3 direction = core_vec3_from_angles(yaw, pitch);
    return core_camera_towards(point_behind(camera.position, direction, height), direction,
                               camera.fov);
}
