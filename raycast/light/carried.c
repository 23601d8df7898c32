// Chooses the carried lights that a picture needs, and gives each a shadow map.
#include "raycast/light/carried.h"

#include <stdlib.h>

void raycast_carried_free(RaycastCarriedLights *lights) {
    for (int slot = 0; slot < RAYCAST_MAX_LIGHTS; slot++) free(lights->maps[slot]);
    *lights = (RaycastCarriedLights){0};
}

static bool is_in_view(CoreVec3 offset, double range, const CoreCamera *camera,
                       const RaycastOptions *options) {
    double pixel_size = core_camera_pixel_size(camera, options->height);
    double ahead = core_vec3_dot(offset, camera->forward);
    const double aside[2] = {core_vec3_dot(offset, camera->right),
                             core_vec3_dot(offset, camera->up)};
    const int pixels[2] = {options->width, options->height};
    bool is_parallel = camera->ortho_height > 0;
    for (int side = 0; side < 2; side++) {
        double half = pixel_size * pixels[side] / 2;
        double outside = is_parallel ? fabs(aside[side]) - half
                                     : (fabs(aside[side]) - ahead * half) / sqrt(1 + half * half);
        if (outside > range) return false;
    }
    // It must also span a pixel. A position that is not a number fails here.
    return ahead > -range && ahead < options->distance &&
           range > pixel_size * (is_parallel ? 1 : ahead);
}

static double away_from_eye(const RaycastCarriedLight *carried) {
    const float *from_eye = carried->from_eye;
    return core_vec3_length(core_vec3(from_eye[0], from_eye[1], from_eye[2])) -
           carried->light.range;
}

static int map_side_for(const RaycastCarriedLight *carried, const CoreCamera *camera,
                        const RaycastOptions *options) {
    const double most_pixels_for_half = 300; // Across its range: a texel is then about 6.
    double span = core_camera_pixel_size(camera, options->height) *
                  (camera->ortho_height > 0 ? 1 : away_from_eye(carried) + carried->light.range);
    return carried->light.range < span * most_pixels_for_half ? RAYCAST_MAP_SIDE / 2
                                                              : RAYCAST_MAP_SIDE;
}

// Keeps the list in order of distance.
static void keep_if_near(RaycastCarriedLights *lights, RaycastCarriedLight carried) {
    int place = lights->count;
    for (; place > 0 && away_from_eye(&lights->all[place - 1]) > away_from_eye(&carried); place--)
        if (place < RAYCAST_MAX_LIGHTS) lights->all[place] = lights->all[place - 1];
    if (place < RAYCAST_MAX_LIGHTS) lights->all[place] = carried;
    lights->count = core_min(lights->count + 1, RAYCAST_MAX_LIGHTS);
}

// How much of a map serves a light.
typedef enum { FITS_NOT, FITS_CELL, FITS_WHOLLY } Fit;

static Fit fit_of(const RaycastShadowMap *map, const RaycastCarriedLight *carried,
                  uint64_t changes) {
    const CoreLight *light = &carried->light;
    if (!map || map->range != light->range || map->changes_seen != changes) return FITS_NOT;
    for (int axis = 0; axis < 3; axis++)
        if (floor(map->position.at[axis]) != floor(light->position.at[axis])) return FITS_NOT;
    return map->side == carried->map_side && core_vec3_equal(map->position, light->position)
               ? FITS_WHOLLY
               : FITS_CELL;
}

static bool give_map(RaycastShadowMap **kept, RaycastCarriedLight *carried, Fit fit,
                     uint64_t changes) {
    if (!*kept) *kept = malloc(sizeof **kept);
    RaycastShadowMap *map = carried->map = *kept;
    if (!map) return false;
    map->position = carried->light.position;
    map->range = carried->light.range;
    map->side = carried->map_side;
    map->changes_seen = changes;
    if (fit < FITS_WHOLLY) memset(map->is_drawn, 0, sizeof map->is_drawn);
    if (fit < FITS_CELL) map->surroundings.is_known = false;
    return true;
}

// The best fits first.
static bool hand_out_maps(RaycastCarriedLights *lights, uint64_t changes) {
    bool is_taken[RAYCAST_MAX_LIGHTS] = {false};
    for (int fit = FITS_WHOLLY; fit >= FITS_NOT; fit--)
        for (RaycastCarriedLight *each = lights->all; each < lights->all + lights->count; each++)
            for (int slot = 0; slot < RAYCAST_MAX_LIGHTS && !each->map; slot++) {
                if (is_taken[slot] || fit_of(lights->maps[slot], each, changes) < (Fit)fit)
                    continue;
                if (!give_map(&lights->maps[slot], each, (Fit)fit, changes)) return false;
                is_taken[slot] = true;
            }
    return true;
}

bool raycast_carried_place(RaycastCarriedLights *lights, const CoreCamera *camera,
                           const RaycastOptions *options, const CoreChanges *changes) {
    lights->count = 0;
    for (int index = 0; index < options->light_count; index++) {
        RaycastCarriedLight carried = {.light = options->lights[index]};
        carried.light.range = fminf(carried.light.range, CORE_MAX_LIGHT_RANGE);
        CoreVec3 offset = core_vec3_subtract(carried.light.position, camera->position);
        bool is_in_world = true;
        for (int axis = 0; axis < 3; axis++) {
            carried.from_eye[axis] = (float)offset.at[axis];
            is_in_world &= fabs(carried.light.position.at[axis]) < CORE_WORLD_MAX;
        }
        carried.map_side = map_side_for(&carried, camera, options);
        if (is_in_world && is_in_view(offset, carried.light.range, camera, options))
            keep_if_near(lights, carried);
    }
    if (!hand_out_maps(lights, changes ? changes->count : 0)) return false;
    for (int index = 0; index < lights->count; index++) {
        lights->texels[index] = 1 / raycast_map_half_side(lights->all[index].map);
        lights->ranges[index] = lights->all[index].light.range;
        for (int axis = 0; axis < 3; axis++)
            lights->from_eye[axis][index] = lights->all[index].from_eye[axis];
    }
    return true;
}
