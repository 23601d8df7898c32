// Chooses the carried lights that a picture needs, and sorts them into groups.
#include "raycast/light/carried.h"

#include "core/base/list.h"

#include <stdlib.h>

void raycast_carried_free(RaycastCarriedLights *lights) {
    raycast_maps_free(&lights->maps);
    free(lights->casters.at);
    free(lights->groups);
    free(lights->all);
}

static bool is_in_view(CoreVec3 offset, double range, const CoreCamera *camera,
                       const RenderOptions *options) {
    double pixel_size = core_camera_pixel_size(camera, options->view.height);
    double ahead = core_vec3_dot(offset, camera->forward);
    const double aside[2] = {core_vec3_dot(offset, camera->right),
                             core_vec3_dot(offset, camera->up)};
    const int pixels[2] = {options->view.width, options->view.height};
    bool is_parallel = camera->ortho_height > 0;
    for (int side = 0; side < 2; side++) {
        double half = pixel_size * pixels[side] / 2;
        double outside = is_parallel ? fabs(aside[side]) - half
                                     : (fabs(aside[side]) - ahead * half) / sqrt(1 + half * half);
        if (outside > range) return false;
    }
    // It must also span a pixel. A position that is not a number fails here.
    return ahead > -range && ahead < options->view.distance &&
           range > pixel_size * (is_parallel ? 1 : ahead);
}

// A mirror shows nothing nearer or larger than it is.
static bool may_be_mirrored(double away, double range, const CoreCamera *camera,
                            const RenderOptions *options) {
    const double pixel_size = core_camera_pixel_size(camera, options->view.height);
    if (camera->ortho_height > 0)
        return range > pixel_size &&
               away < 2 * options->view.distance +
                          pixel_size * (options->view.width + options->view.height);
    return away - range < options->view.distance && range > pixel_size * away;
}

static int map_side_for(double away, double range, const CoreCamera *camera,
                        const RenderOptions *options) {
    const double most_pixels_for_half = 300; // Across its range: a texel is then about 6.
    double span = core_camera_pixel_size(camera, options->view.height) *
                  (camera->ortho_height > 0 ? 1 : away);
    return range < span * most_pixels_for_half ? RAYCAST_MAP_SIDE / 2 : RAYCAST_MAP_SIDE;
}

static void consider(RaycastCarriedLights *lights, int number, const CoreCamera *camera,
                     const RenderOptions *options) {
    RaycastCarriedLight carried = {.light = options->scene.lights[number], .number = number};
    const double range = carried.light.range = fminf(carried.light.range, CORE_MAX_LIGHT_RANGE);
    const CoreVec3 offset = core_vec3_subtract(carried.light.position, camera->position);
    for (int axis = 0; axis < 3; axis++) {
        if (!(fabs(carried.light.position.at[axis]) < CORE_WORLD_MAX)) return;
        carried.from_eye[axis] = (float)offset.at[axis];
    }
    const double away = core_vec3_length(offset);
    carried.is_in_view = is_in_view(offset, range, camera, options);
    if (!carried.is_in_view && !may_be_mirrored(away, range, camera, options)) return;
    carried.gap = away - range;
    carried.map_side = map_side_for(away, range, camera, options);
    lights->count_in_view += carried.is_in_view;
    lights->all[lights->count++] = carried;
}

static int compare_lights(const void *one, const void *other) {
    const RaycastCarriedLight *a = one, *b = other;
    if (a->is_in_view != b->is_in_view) return b->is_in_view - a->is_in_view;
    return a->gap != b->gap ? (a->gap > b->gap) - (a->gap < b->gap) : a->number - b->number;
}

static bool add_groups(RaycastCarriedLights *lights, int first, int end) {
    for (; first < end; first += RAYCAST_GROUP_LIGHTS) {
        if (!CORE_RESERVE(lights->groups, lights->group_capacity, lights->group_count + 1))
            return false;
        RaycastLightGroup *group = &lights->groups[lights->group_count++];
        *group = (RaycastLightGroup){.all = &lights->all[first],
                                     .count = core_min(end - first, RAYCAST_GROUP_LIGHTS)};
        for (int index = 0; index < group->count; index++) {
            const RaycastCarriedLight *carried = &group->all[index];
            group->texels[index] = 1 / raycast_half_side(carried->map_side);
            group->ranges[index] = carried->light.range;
            for (int axis = 0; axis < 3; axis++)
                group->from_eye[axis][index] = carried->from_eye[axis];
        }
    }
    return true;
}

static bool find_maps(RaycastCarriedLights *lights, const RenderOptions *options) {
    if (!render_list_casters(&lights->casters, options->scene.instances,
                             options->scene.instance_count))
        return false;
    lights->count_with_maps =
        raycast_keep_maps(&lights->maps, &lights->casters, lights->all, lights->count_in_view);
    return lights->count_with_maps == lights->count ||
           raycast_ready_spare_maps(&lights->maps, render_thread_count(options->tuning.threads));
}

bool raycast_carried_place(RaycastCarriedLights *lights, const CoreCamera *camera,
                           const RenderOptions *options) {
    lights->count = lights->count_in_view = lights->count_with_maps = 0;
    lights->group_count = lights->groups_in_view = 0;
    if (!CORE_RESERVE(lights->all, lights->capacity, options->scene.light_count)) return false;
    for (int number = 0; number < options->scene.light_count; number++)
        consider(lights, number, camera, options);
    if (lights->count == 0) return true;
    qsort(lights->all, (size_t)lights->count, sizeof *lights->all, compare_lights);
    if (!add_groups(lights, 0, lights->count_in_view)) return false;
    lights->groups_in_view = lights->group_count;
    return add_groups(lights, lights->count_in_view, lights->count) && find_maps(lights, options);
}

bool raycast_carried_give_way(RaycastCarriedLights *lights, int threads) {
    if (raycast_maps_bytes(&lights->maps) == 0 || !raycast_ready_spare_maps(&lights->maps, threads))
        return false;
    raycast_maps_give_way(&lights->maps);
    while (lights->count_with_maps) lights->all[--lights->count_with_maps].map = NULL;
    return true;
}
