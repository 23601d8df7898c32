// The shadow maps of carried lights. As many as the tree's budget has room for are kept between
// pictures. Any other light's map is drawn when it is needed, into one of a thread's spares.
#ifndef RAYCAST_LIGHT_MAP_STORE_H
#define RAYCAST_LIGHT_MAP_STORE_H
#include "raycast/light/shadow_map.h"

typedef struct {
    CoreLight light;
    float from_eye[3];
    double gap; // From the eye to its range.
    int number; // Among the picture's options.
    bool is_in_view;
    int map_side;
    uint64_t casters_hash;
    RaycastShadowMap *map; // NULL if none is kept for it.
} RaycastCarriedLight;

enum { RAYCAST_SPARE_MAPS = 4 };

typedef struct {
    RaycastShadowMap maps[RAYCAST_SPARE_MAPS];
    const RaycastCarriedLight *lights[RAYCAST_SPARE_MAPS];
    unsigned turn;
} RaycastSpareMaps;

// Starts as {0}, but for the tree.
typedef struct {
    SvoTree *tree;
    struct {
        RaycastShadowMap **at;
        int count, capacity;
    } kept;
    bool has_given_way;
    RaycastSpareMaps *spares[RENDER_MAX_THREADS]; // NULL until they are first needed.
} RaycastMapStore;

// Gives kept maps to the first of the lights, and tells how many have one. Readers must be at rest.
int raycast_keep_maps(RaycastMapStore *store, const RenderCasters *casters,
                      RaycastCarriedLight *lights, int count);
// Before a picture in which some light has none. False when out of memory.
bool raycast_ready_spare_maps(RaycastMapStore *store, int threads);
// One of this thread's, set up for the light. It holds until the thread asks for another.
RaycastShadowMap *raycast_spare_map(const RaycastMapStore *store,
                                    const RaycastCarriedLight *carried);

// Keeps none from now on, for a tree that needs nearly all of its budget.
void raycast_maps_give_way(RaycastMapStore *store);
void raycast_maps_free(RaycastMapStore *store);
static inline size_t raycast_maps_bytes(const RaycastMapStore *store) {
    return (size_t)store->kept.count * sizeof(RaycastShadowMap);
}
#endif
