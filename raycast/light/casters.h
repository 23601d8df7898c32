// Objects, as things that stand in the way of a light.
#ifndef RAYCAST_LIGHT_CASTERS_H
#define RAYCAST_LIGHT_CASTERS_H
#include "core/cells/instance.h"
#include "core/cells/light.h"

// An instance that casts a shadow, and the box round it.
typedef struct {
    const CoreInstance *instance;
    CoreVec3 centre, half_size;
} RaycastCaster;

// Starts as {0}, and its owner frees `at`.
typedef struct {
    RaycastCaster *at;
    int count, capacity;
} RaycastCasters;

// False for one that casts no shadow, or has no sane size.
bool raycast_caster_of(const CoreInstance *instance, RaycastCaster *caster);
// The instances must outlive the list. False when out of memory.
bool raycast_list_casters(RaycastCasters *casters, const CoreInstance *instances, int count);

// A point or a direction of the world, in the cells of the model.
CoreVec3 raycast_point_in_model(const CoreInstance *instance, CoreVec3 point);
CoreVec3 raycast_direction_in_model(const CoreInstance *instance, CoreVec3 direction);

// Is the point in one of its solid cells?
bool raycast_caster_holds(const RaycastCaster *caster, CoreVec3 point);
// A light shines past its bearer, and out of an object that has swallowed it.
bool raycast_caster_shades(const RaycastCaster *caster, const CoreLight *light);
// Does the ray meet one of its cells within the distance? One ray, in double precision.
bool raycast_caster_stops(const RaycastCaster *caster, CoreVec3 from, CoreVec3 direction,
                          double distance);

// Changes when any of those that shade the light does.
uint64_t raycast_hash_casters(const RaycastCasters *casters, const CoreLight *light);
#endif
