#include "engine/renderer/cut_objects.h"

static bool holds(CoreBox box, CoreVec3 point) {
    for (int axis = 0; axis < 3; axis++)
        if (point.at[axis] < box.low.at[axis] || point.at[axis] > box.high.at[axis]) return false;
    return true;
}

static CoreVec3 middle_of(const CoreInstance *instance) {
    return core_vec3_add(instance->origin, core_instance_half_diagonal(instance));
}

static bool cut_instances(const CoreInstance **instances, int *count, CoreBox box,
                          CoreArena *arena) {
    if (*count == 0) return true;
    CoreInstance *kept = core_arena_push(arena, (size_t)*count, sizeof *kept);
    if (!kept) return false;
    int kept_count = 0;
    for (const CoreInstance *one = *instances; one < *instances + *count; one++)
        if (one->is_held || holds(box, middle_of(one))) kept[kept_count++] = *one;
    *instances = kept;
    *count = kept_count;
    return true;
}

static bool cut_lights(RenderScene *scene, CoreBox box, CoreArena *arena) {
    if (scene->light_count == 0) return true;
    CoreLight *kept = core_arena_push(arena, (size_t)scene->light_count, sizeof *kept);
    if (!kept) return false;
    int kept_count = 0;
    for (int i = 0; i < scene->light_count; i++)
        if (holds(box, scene->lights[i].position)) kept[kept_count++] = scene->lights[i];
    scene->lights = kept;
    scene->light_count = kept_count;
    return true;
}

bool engine_cut_objects(RenderScene *scene, CoreBox box, CoreArena *arena) {
    return cut_instances(&scene->instances, &scene->instance_count, box, arena) &&
           cut_instances(&scene->walls, &scene->wall_count, box, arena) &&
           cut_lights(scene, box, arena);
}
