// What an eye makes of a branch is the same for every tile, so a thread remembers the large ones.
#ifndef RAYCAST_TRACE_SIGHTS_H
#define RAYCAST_TRACE_SIGHTS_H
#include "raycast/trace/descent.h"
#include "raycast/trace/projection.h"

typedef struct {
    RaycastOutlines outlines;
    RaycastChildren children;
} RaycastSight;

// A branch and its descendants never share a slot, since each level has its own.
enum { RAYCAST_SIGHTS_A_LEVEL = 32 };
struct RaycastSights {
    uint64_t tags[CORE_WORLD_LEVEL][RAYCAST_SIGHTS_A_LEVEL]; // A query's `view`, over a reference.
    RaycastSight of[CORE_WORLD_LEVEL][RAYCAST_SIGHTS_A_LEVEL];
};
#endif
