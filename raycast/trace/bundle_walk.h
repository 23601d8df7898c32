// Rays of any origins and directions, which lie so close together that they share most of a walk.
#ifndef RAYCAST_TRACE_BUNDLE_WALK_H
#define RAYCAST_TRACE_BUNDLE_WALK_H
#include "raycast/trace/tracer.h"

enum { RAYCAST_BUNDLE_RAYS = 64 };

// Gives each ray what raycast_walk_ray would, at full detail. All descend along the same axes.
#define raycast_walk_bundle SIMD_NAME(raycast_walk_bundle)
void raycast_walk_bundle(RaycastTracer *tracer, const RaycastQuery *query, const RaycastRay *rays,
                         int count, RaycastRayHit *hits);
#endif
