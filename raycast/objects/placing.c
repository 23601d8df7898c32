#include "raycast/objects/objects.h"

#include "core/os/memory.h"
#include "render/daylight.h"

#include <stdlib.h>

void raycast_objects_free(RaycastObjects *objects) {
    free(objects->all);
    core_free_aligned(objects->in_picture);
    core_free_aligned(objects->under_sun);
    core_free_aligned(objects->groups_in_picture);
    core_free_aligned(objects->groups_under_sun);
    core_free_aligned(objects->balls);
    *objects = (RaycastObjects){0};
}

static bool make_room(RaycastObjects *objects, int count) {
    if (count <= objects->capacity) return true;
    raycast_objects_free(objects);
    size_t groups = (size_t)count / RAYCAST_GROUP * 2 + 1,
           bytes = groups * sizeof(RaycastRectangles);
    objects->all = malloc(groups * RAYCAST_GROUP * sizeof *objects->all);
    objects->in_picture = core_allocate_aligned(_Alignof(RaycastRectangles), bytes);
    objects->under_sun = core_allocate_aligned(_Alignof(RaycastRectangles), bytes);
    const size_t joined_bytes = (groups / RAYCAST_GROUP + 1) * sizeof(RaycastRectangles);
    objects->groups_in_picture = core_allocate_aligned(_Alignof(RaycastRectangles), joined_bytes);
    objects->groups_under_sun = core_allocate_aligned(_Alignof(RaycastRectangles), joined_bytes);
    objects->balls = core_allocate_aligned(_Alignof(RaycastBalls), groups * sizeof(RaycastBalls));
    if (!objects->all || !objects->balls || !objects->in_picture || !objects->under_sun ||
        !objects->groups_in_picture || !objects->groups_under_sun)
        return false;
    objects->capacity = (int)groups * RAYCAST_GROUP;
    return true;
}

typedef struct {
    double low[2], high[2];
} Rectangle;

static const Rectangle nowhere = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static void include(Rectangle *rectangle, double x, double y, double margin) {
    const double point[2] = {x, y};
    for (int side = 0; side < 2; side++) {
        rectangle->low[side] = core_min_real(point[side] - margin, rectangle->low[side]);
        rectangle->high[side] = core_max_real(point[side] + margin, rectangle->high[side]);
    }
}

static void store(RaycastRectangles *rectangles, int index, Rectangle rectangle) {
    for (int side = 0; side < 2; side++) {
        rectangles[index / RAYCAST_GROUP].low[side][index % RAYCAST_GROUP] =
            (float)rectangle.low[side];
        rectangles[index / RAYCAST_GROUP].high[side][index % RAYCAST_GROUP] =
            (float)rectangle.high[side];
    }
}

static void store_ball(RaycastBalls *balls, int index, CoreVec3 centre, double radius) {
    RaycastBalls *group = &balls[index / RAYCAST_GROUP];
    for (int axis = 0; axis < 3; axis++)
        group->centre[axis][index % RAYCAST_GROUP] = (float)centre.at[axis];
    group->radius[index % RAYCAST_GROUP] = (float)radius;
}

// An object's parts come one after another, so a group of eight is seldom much larger than one.
static void join_groups(const RaycastRectangles *each, int count, RaycastRectangles *joined) {
    int groups = (count + RAYCAST_GROUP - 1) / RAYCAST_GROUP;
    for (int group = 0; group < groups || group % RAYCAST_GROUP; group++) {
        Rectangle all = nowhere;
        for (int lane = 0; group < groups && lane < RAYCAST_GROUP; lane++)
            for (int side = 0; side < 2; side++) {
                all.low[side] = core_min_real(each[group].low[side][lane], all.low[side]);
                all.high[side] = core_max_real(each[group].high[side][lane], all.high[side]);
            }
        store(joined, group, all);
    }
}

static Rectangle in_picture(const CoreVec3 corners[8], const CoreCamera *camera,
                            double pixel_size) {
    // Edges are cut this near the eye. What is nearer is in the picture only if it touches the eye.
    const double nearest = 1e-4;
    Rectangle rectangle = nowhere;
    CoreVec3 seen[8];
    for (int corner = 0; corner < 8; corner++)
        seen[corner] = core_vec3(
            core_vec3_dot(corners[corner], camera->right) / pixel_size,
            -core_vec3_dot(corners[corner], camera->up) / pixel_size,
            camera->ortho_height > 0 ? 1 : core_vec3_dot(corners[corner], camera->forward));
    for (int corner = 0; corner < 8; corner++) {
        CoreVec3 at = seen[corner];
        if (at.z < nearest) continue;
        include(&rectangle, at.x / at.z, at.y / at.z, 1);
        for (int axis = 0; axis < 3; axis++) {
            CoreVec3 other = seen[corner ^ 1 << axis];
            if (other.z >= nearest) continue;
            double share = (at.z - nearest) / (at.z - other.z);
            CoreVec3 cut = core_vec3_add(at, core_vec3_scale(core_vec3_subtract(other, at), share));
            include(&rectangle, cut.x / nearest, cut.y / nearest, 1);
        }
    }
    return rectangle;
}

// The plane through the eye and an edge, with the box's centre in front, as it cuts the picture.
static void add_line(RaycastOutline *outline, CoreVec3 normal, CoreVec3 centre,
                     const CoreCamera *camera, double pixel_size) {
    const double margin = 1, farthest = 1e7; // In pixels.
    if (core_vec3_dot(normal, centre) < 0) normal = core_vec3_scale(normal, -1);
    double a = core_vec3_dot(normal, camera->right) * pixel_size,
           b = -core_vec3_dot(normal, camera->up) * pixel_size, size = fabs(a) + fabs(b);
    double c = core_vec3_dot(normal, camera->forward) / size + margin;
    if (!(fabs(c) < farthest)) return;
    float *line = outline->lines[outline->count++];
    line[0] = (float)(a / size);
    line[1] = (float)(b / size);
    line[2] = (float)c;
}

// An edge is on the outline if just one of its two faces looks at the eye.
static void find_outline(RaycastObject *object, const CoreVec3 corners[8], const CoreCamera *camera,
                         double pixel_size) {
    const double rounding = 1e-4;
    int seen[3]; // 0 for the low face, 1 for the high one, or -1 for neither.
    for (int axis = 0; axis < 3; axis++) {
        double place = object->eye_in_model[axis] / object->size[axis];
        if (fabs(place) < rounding || fabs(place - 1) < rounding) return; // It is seen edge on.
        seen[axis] = place < 0 ? 0 : place > 1 ? 1 : -1;
    }
    const CoreVec3 centre = core_vec3_add(corners[0], corners[7]);
    for (int axis = 0; axis < 3; axis++)
        for (int corner = 0; corner < 8; corner++) {
            int u = raycast_u_axis(axis), v = raycast_v_axis(axis);
            if (corner >> axis & 1 ||
                (seen[u] == (corner >> u & 1)) == (seen[v] == (corner >> v & 1)))
                continue;
            add_line(&object->outline,
                     core_vec3_cross(corners[corner], corners[corner | 1 << axis]), centre, camera,
                     pixel_size);
        }
}

static float nearest_distance(const RaycastObject *object) {
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        double eye = object->eye_in_model[axis];
        double gap = eye - core_clamp_real(eye, 0, object->size[axis]);
        squared += gap * gap;
    }
    return (float)(sqrt(squared) * object->cell_size * 0.999);
}

static bool shows(Rectangle rectangle, const RenderView *view, int step) {
    double x = view->width / 2.0 / step, y = view->height / 2.0 / step;
    return rectangle.low[0] <= x && rectangle.high[0] >= -x && rectangle.low[1] <= y &&
           rectangle.high[1] >= -y;
}

RaycastObject raycast_object_of(const CoreInstance *instance, CoreVec3 origin, double cell_size) {
    RaycastObject object = {.model = instance->model,
                            .cell_size = (float)cell_size,
                            .flash = instance->flash,
                            .is_held = instance->is_held};
    for (int row = 0; row < 3; row++) {
        CoreVec3 normal = core_vec3_scale(instance->axes[row], 1 / cell_size);
        object.eye_in_model[row] = (float)(-core_vec3_dot(origin, normal) / cell_size);
        object.size[row] = (float)instance->model->box.high.at[row];
        for (int axis = 0; axis < 3; axis++) {
            object.normals[row][axis] = (float)normal.at[axis];
            object.to_model[row][axis] = (float)(normal.at[axis] / cell_size);
        }
    }
    return object;
}

static void place_under_sun(RaycastObjects *objects, const CoreVec3 corners[8],
                            const CoreCamera *sun, bool casts_shadow) {
    double margin = (core_vec3_length(corners[0]) +
                     core_vec3_length(core_vec3_subtract(corners[7], corners[0]))) *
                    0x1p-16;
    double most_sunward = -INFINITY;
    Rectangle shadow = nowhere;
    for (int corner = 0; corner < 8 && casts_shadow; corner++) {
        include(&shadow, core_vec3_dot(corners[corner], sun->right),
                core_vec3_dot(corners[corner], sun->up), margin);
        most_sunward =
            core_max_real(core_vec3_dot(corners[corner], sun->forward) + margin, most_sunward);
    }
    store(objects->under_sun, objects->count, shadow);
    objects->all[objects->count].most_sunward = (float)most_sunward;
}

static void place(RaycastObjects *objects, const CoreInstance *instance, const CoreCamera *camera,
                  const CoreCamera *sun, const RenderOptions *options, int step,
                  RaycastMethod method) {
    CoreVec3 corners[8] = {core_vec3_subtract(instance->origin, camera->position)};
    double cell_size = core_vec3_length(instance->axes[0]);
    for (int axis = 0; axis < 3; axis++)
        for (int corner = 0; corner < 1 << axis; corner++)
            corners[corner | 1 << axis] =
                core_vec3_add(corners[corner], core_vec3_scale(instance->axes[axis],
                                                               instance->model->box.high.at[axis]));
    double away = core_vec3_length(corners[0]),
           diagonal = core_vec3_length(core_vec3_subtract(corners[7], corners[0]));
    // The negation also drops what is not a number. Floats could not place a smaller cell.
    bool in_range =
        away - diagonal < options->view.distance +
                              camera->ortho_height * options->view.width / options->view.height +
                              camera->ortho_height;
    if (!(in_range && cell_size > away * 0x1p-20 && diagonal < RENDER_MAX_DISTANCE) ||
        core_box_is_empty(instance->model->box))
        return;

    RaycastObject *object = &objects->all[objects->count];
    *object = raycast_object_of(instance, corners[0], cell_size);
    place_under_sun(objects, corners, sun, core_instance_casts_shadow(instance));
    store_ball(objects->balls, objects->count,
               core_vec3_scale(core_vec3_add(corners[0], corners[7]), 0.5),
               instance->is_held ? NAN : 0.501 * diagonal + away * 0x1p-16);
    const double pixel_size = core_camera_pixel_size(camera, options->view.height);
    const bool is_parallel = camera->ortho_height > 0;
    Rectangle seen = in_picture(corners, camera, pixel_size * step);
    store(objects->in_picture, objects->count, seen);
    if (method != RAYCAST_TILE_WALK) { // The slow methods cull by rectangles alone.
        object->most_sunward = INFINITY;
    } else if (!is_parallel && shows(seen, &options->view, step)) {
        find_outline(object, corners, camera, pixel_size * step);
        object->nearest = nearest_distance(object);
    }
    // A held thing may poke into a wall, so it takes the light that the eye is in.
    object->lit_from =
        core_vec3_add(camera->position, core_vec3_scale(core_vec3_add(corners[0], corners[7]),
                                                        instance->is_held ? 0 : 0.5));
    double span = is_parallel ? pixel_size : pixel_size * (away - diagonal);
    object->detail = render_detail_at(&options->view, span);
    object->is_lit_by_point = instance->is_wall && object->detail == 0;
    if (instance->is_wall) object->lit_from.y = svo_wall_box(instance).high.y; // Not from inside.
    objects->count++;
    if (instance->is_held) objects->held_end = objects->count;
}

bool raycast_objects_place(RaycastObjects *objects, const CoreCamera *camera,
                           const RenderOptions *options, int step, RaycastMethod method) {
    objects->count = objects->held_end = 0;
    if (!make_room(objects, options->scene.instance_count)) return false;
    CoreCamera sun = core_camera_towards(
        camera->position, render_daylight_direction(&options->scene), CORE_DEFAULT_FOV);
    for (int axis = 0; axis < 3; axis++) {
        objects->sun_axes[0][axis] = (float)sun.right.at[axis];
        objects->sun_axes[1][axis] = (float)sun.up.at[axis];
        objects->sun_axes[2][axis] = (float)sun.forward.at[axis];
    }
    for (int index = 0; index < options->scene.instance_count; index++)
        place(objects, &options->scene.instances[index], camera, &sun, options, step, method);
    for (int spare = objects->count; spare % RAYCAST_GROUP; spare++) {
        store(objects->under_sun, spare, nowhere);
        store(objects->in_picture, spare, nowhere);
        store_ball(objects->balls, spare, core_vec3(0, 0, 0), NAN);
    }
    join_groups(objects->in_picture, objects->count, objects->groups_in_picture);
    join_groups(objects->under_sun, objects->count, objects->groups_under_sun);
    return true;
}

SvoLight raycast_object_light(const RaycastObject *object, SvoReader *reader,
                              const RenderOptions *options) {
    SvoLight light = svo_light_from_afar(reader, object->lit_from, object->detail);
    light.sky = render_daylight_share(&options->scene, light.sky);
    return light;
}
