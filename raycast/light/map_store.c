#include "raycast/light/map_store.h"

#include "core/base/list.h"

#include <omp.h>
#include <stdlib.h>

enum { BUDGET_SHARE = 6 }; // The rest of what a tree lends is for the face cache.

// How much of a map serves a light.
typedef enum { FITS_NOT, FITS_CELL, FITS_WHOLLY } Fit;

static uint64_t changes_so_far(const RaycastMapStore *store) {
    return core_change_count(svo_tree_source(store->tree).changes);
}

static Fit fit_of(const RaycastShadowMap *map, const RaycastCarriedLight *carried,
                  uint64_t changes) {
    const CoreLight *light = &carried->light, *last = &map->light;
    if (last->range != light->range || map->changes_seen != changes) return FITS_NOT;
    for (int axis = 0; axis < 3; axis++)
        if (floor(last->position.at[axis]) != floor(light->position.at[axis])) return FITS_NOT;
    return map->side == carried->map_side && core_vec3_equal(last->position, light->position) &&
                   map->casters_hash == carried->casters_hash
               ? FITS_WHOLLY
               : FITS_CELL;
}

static void set_up_map(RaycastShadowMap *map, const RaycastCarriedLight *carried, Fit fit,
                       uint64_t changes) {
    map->light = carried->light;
    map->side = carried->map_side;
    map->casters_hash = carried->casters_hash;
    map->changes_seen = changes;
    if (fit < FITS_WHOLLY) memset(map->is_drawn, 0, sizeof map->is_drawn);
    if (fit < FITS_CELL) map->surroundings.is_known = false;
}

// Without room or memory, there are just fewer.
static void add_maps(RaycastMapStore *store, int wanted) {
    const size_t room = store->has_given_way ? 0 : svo_tree_budget(store->tree) / BUDGET_SHARE;
    while (store->kept.count < wanted &&
           raycast_maps_bytes(store) + sizeof(RaycastShadowMap) <= room &&
           svo_tree_lendable(store->tree) >= sizeof(RaycastShadowMap)) {
        RaycastShadowMap *map = calloc(1, sizeof *map);
        if (!map || !CORE_APPEND(store->kept, map)) {
            free(map);
            return;
        }
        svo_tree_borrow(store->tree, sizeof *map);
    }
}

// The best fits first. Maps that are handed out move to the front.
int raycast_keep_maps(RaycastMapStore *store, const RenderCasters *casters,
                      RaycastCarriedLight *lights, int count) {
    const uint64_t changes = changes_so_far(store);
    add_maps(store, count);
    count = core_min(count, store->kept.count);
    for (int index = 0; index < count; index++)
        lights[index].casters_hash = render_hash_casters(casters, &lights[index].light);
    RaycastShadowMap **maps = store->kept.at;
    int taken = 0;
    for (int fit = FITS_WHOLLY; fit >= FITS_NOT; fit--)
        for (int index = 0; index < count; index++)
            for (int slot = taken; slot < store->kept.count && !lights[index].map; slot++) {
                if (fit_of(maps[slot], &lights[index], changes) < (Fit)fit) continue;
                lights[index].map = maps[slot];
                maps[slot] = maps[taken];
                maps[taken++] = lights[index].map;
                set_up_map(lights[index].map, &lights[index], (Fit)fit, changes);
            }
    return count;
}

bool raycast_ready_spare_maps(RaycastMapStore *store, int threads) {
    for (int thread = 0; thread < threads; thread++) {
        if (!store->spares[thread]) store->spares[thread] = calloc(1, sizeof(RaycastSpareMaps));
        if (!store->spares[thread]) return false;
        for (int slot = 0; slot < RAYCAST_SPARE_MAPS; slot++)
            store->spares[thread]->lights[slot] = NULL;
    }
    return true;
}

RaycastShadowMap *raycast_spare_map(const RaycastMapStore *store,
                                    const RaycastCarriedLight *carried) {
    RaycastSpareMaps *spares = store->spares[omp_get_thread_num()];
    for (int slot = 0; slot < RAYCAST_SPARE_MAPS; slot++)
        if (spares->lights[slot] == carried) return &spares->maps[slot];
    // Lights come round in one order, so dropping the oldest would lose each just before its turn.
    const uint64_t slot = core_mix64(spares->turn++) % RAYCAST_SPARE_MAPS;
    spares->lights[slot] = carried;
    set_up_map(&spares->maps[slot], carried, FITS_NOT, 0);
    return &spares->maps[slot];
}

static void free_kept(RaycastMapStore *store) {
    if (store->kept.count) svo_tree_repay(store->tree, raycast_maps_bytes(store));
    while (store->kept.count) free(store->kept.at[--store->kept.count]);
}

void raycast_maps_give_way(RaycastMapStore *store) {
    free_kept(store);
    store->has_given_way = true;
}

void raycast_maps_free(RaycastMapStore *store) {
    free_kept(store);
    free((void *)store->kept.at);
    for (int thread = 0; thread < RENDER_MAX_THREADS; thread++) free(store->spares[thread]);
}
