// How much cloud lies along a ray. Its cells are counted one by one, and the gaps skipped.
#ifndef RAYCAST_TRACE_CLOUD_H
#define RAYCAST_TRACE_CLOUD_H
#include "raycast/trace/tracer.h"
#include "render/look.h"

#define RAYCAST_MOST_CLOUD 12.0f // No more is counted, as nothing shows through it.

typedef struct {
    float depth;              // The sum of density times length.
    float middle;             // How far along the ray, in cells, most of its light is scattered.
    float albedo[3], glow[3]; // The means of what shows.
    bool is_blocked;          // It ended at an opaque cell.
} RaycastCloud;

// From a lane's hit on. If `looks` is NULL, only the depth and `is_blocked` are found.
#define raycast_cloud_behind SIMD_NAME(raycast_cloud_behind)
RaycastCloud raycast_cloud_behind(RaycastTracer *tracer, const RaycastQuery *query,
                                  const RaycastBeam *beam, int vector, int lane,
                                  const RenderLook *looks);

// From a point of a ray, so many cells along it, in a new direction. It has no looks.
#define raycast_cloud_towards SIMD_NAME(raycast_cloud_towards)
RaycastCloud raycast_cloud_towards(RaycastTracer *tracer, const RaycastQuery *query,
                                   const RaycastRay *ray, float along, int detail,
                                   const float direction[3]);

// The share of sunlight that gets through. Light that a cloud scatters mostly goes on forwards.
static inline float raycast_sun_through_cloud(float depth) {
    const float rest = 1 + 0.25f * depth;
    return 1 / (rest * rest);
}
#endif
