#include "raycast/path/cells/objects.h"

#include <stdlib.h>

// Floats could not place the cells of a finer or a farther model.
#define LEAST_CELL_SIZE 0x1p-14
#define FARTHEST 0x1p22

void path_objects_free(PathObjects *objects) {
    free(objects->all);
    free(objects->nodes);
    *objects = (PathObjects){0};
}

static bool place(const CoreInstance *instance, CoreCell anchor, PathObject *object) {
    const CoreVec3 origin = core_vec3_subtract(instance->origin, core_cell_corner(anchor));
    const CoreVec3 half = core_instance_half_diagonal(instance);
    const double cell_size = core_vec3_length(instance->axes[0]);
    const double away = core_vec3_length(origin) + 2 * core_vec3_length(half);
    if (core_box_is_empty(instance->model->box) ||
        !(cell_size > LEAST_CELL_SIZE && away < FARTHEST))
        return false;
    *object = (PathObject){raycast_object_of(instance, origin, cell_size), .owner = instance->owner,
                           .is_shadowless = !core_instance_casts_shadow(instance)};
    for (int axis = 0; axis < 3; axis++) {
        double reach = (away + 1) * 0x1p-16;
        for (int side = 0; side < 3; side++)
            reach += fabs(instance->axes[side].at[axis]) * instance->model->box.high.at[side] / 2;
        object->bounds.low[axis] = (float)(origin.at[axis] + half.at[axis] - reach);
        object->bounds.high[axis] = (float)(origin.at[axis] + half.at[axis] + reach);
    }
    return true;
}

static int compare_along(const PathObject *a, const PathObject *b, int axis) {
    const float gap =
        (a->bounds.low[axis] + a->bounds.high[axis]) - (b->bounds.low[axis] + b->bounds.high[axis]);
    return gap != 0 ? (gap > 0) - (gap < 0) : a->order - b->order;
}
static int by_x(const void *a, const void *b) { return compare_along(a, b, 0); }
static int by_y(const void *a, const void *b) { return compare_along(a, b, 1); }
static int by_z(const void *a, const void *b) { return compare_along(a, b, 2); }

// Halves them across the longest side of their box.
static void add_nodes(PathObjects *objects, int first, int count) {
    PathObjectNode *node = &objects->nodes[objects->node_count++];
    RaycastBounds bounds = objects->all[first].bounds;
    int longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        for (int index = first; index < first + count; index++) {
            bounds.low[axis] = fminf(bounds.low[axis], objects->all[index].bounds.low[axis]);
            bounds.high[axis] = fmaxf(bounds.high[axis], objects->all[index].bounds.high[axis]);
        }
        if (bounds.high[axis] - bounds.low[axis] > bounds.high[longest] - bounds.low[longest])
            longest = axis;
    }
    if (count > 1) {
        qsort(&objects->all[first], (size_t)count, sizeof *objects->all,
              longest == 0   ? by_x
              : longest == 1 ? by_y
                             : by_z);
        add_nodes(objects, first, count / 2);
        add_nodes(objects, first + count / 2, count - count / 2);
    }
    *node = (PathObjectNode){bounds, objects->node_count, count > 1 ? -1 : first};
}

static void add_objects(PathObjects *objects, const RenderScene *scene, CoreCell anchor,
                        bool is_held) {
    for (int index = 0; index < scene->instance_count; index++)
        if (scene->instances[index].is_held == is_held &&
            place(&scene->instances[index], anchor, &objects->all[objects->count]))
            objects->all[objects->count++].order = index;
}

bool path_objects_place(PathObjects *objects, const RenderScene *scene, CoreCell anchor) {
    path_objects_free(objects);
    if (scene->instance_count == 0) return true;
    objects->all = calloc((size_t)scene->instance_count, sizeof *objects->all);
    objects->nodes = calloc(2 * (size_t)scene->instance_count, sizeof *objects->nodes);
    if (!objects->all || !objects->nodes) return false;
    add_objects(objects, scene, anchor, true);
    objects->held_count = objects->count;
    add_objects(objects, scene, anchor, false);
    if (objects->count > objects->held_count)
        add_nodes(objects, objects->held_count, objects->count - objects->held_count);
    return true;
}
