// Objects, as things that stand in the way of a light.
#ifndef RENDER_CASTERS_H
#define RENDER_CASTERS_H
#include "core/cells/instance.h"
#include "core/cells/light.h"

// An instance that casts a shadow, and the box round it.
typedef struct {
    const CoreInstance *instance;
    CoreVec3 centre, half_size;
} RenderCaster;

// Starts as {0}, and its owner frees `at`.
typedef struct {
    RenderCaster *at;
    int count, capacity;
} RenderCasters;

// False for one that casts no shadow, or has no sane size.
bool render_caster_of(const CoreInstance *instance, RenderCaster *caster);
// The instances must outlive the list. False when out of memory.
bool render_list_casters(RenderCasters *casters, const CoreInstance *instances, int count);

// A point or a direction of the world, in the cells of the model.
CoreVec3 render_point_in_model(const CoreInstance *instance, CoreVec3 point);
CoreVec3 render_direction_in_model(const CoreInstance *instance, CoreVec3 direction);

// Is the point in one of its solid cells?
bool render_caster_holds(const RenderCaster *caster, CoreVec3 point);
// A light shines past its bearer, and out of an object that has swallowed it.
bool render_caster_shades(const RenderCaster *caster, const CoreLight *light);
// Does the ray meet one of its cells within the distance? One ray, in double precision.
bool render_caster_stops(const RenderCaster *caster, CoreVec3 from, CoreVec3 direction,
                         double distance);

// Changes when any of those that shade the light does.
uint64_t render_hash_casters(const RenderCasters *casters, const CoreLight *light);
#endif
