// Rays with origins and directions of their own, given and answered in double precision.
#ifndef RAYCAST_TRACE_LOOSE_RAYS_H
#define RAYCAST_TRACE_LOOSE_RAYS_H
#include "raycast/trace/tracer.h"

// A part of each ray, by distance from its origin. All before `from` is known to be air.
typedef struct {
    double from, to;
} RaycastStretch;

// Prepares the tracer, and finds each ray's first cell within both the stretch and its own range.
// Gives how many of the first rays it finished: all, unless the tracer's reader starved.
typedef size_t RaycastLooseKernel(RaycastTracer *tracer, const VxkRay *rays, VxkHit *hits,
                                  size_t count, RaycastStretch stretch);
RaycastLooseKernel raycast_trace_loose_portable, raycast_trace_loose_avx2,
    raycast_trace_loose_avx512;

enum { RAYCAST_LOOSE_RAYS = 64 }; // The most in one call, so that a set of them is a word.
#endif
