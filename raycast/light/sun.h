// Asks whether points see the sun, many at a time.
#ifndef RAYCAST_LIGHT_SUN_H
#define RAYCAST_LIGHT_SUN_H
#include "raycast/light/sunlit.h"
#include "raycast/light/tint.h"

typedef struct {
    RaycastOrigin origin;
    int16_t detail;     // Of the surface that it leaves.
    bool is_ahead;      // It takes the second direction.
    RaycastSunlit *lit; // The ray is added to it.
} RaycastSunRay;

typedef struct {
    RaycastBeam beam;              // Its origins are the queue.
    Ints details[RAYCAST_VECTORS]; // Negative where the queue has a gap.
    Ints is_ahead[RAYCAST_VECTORS];
    RaycastSunlit *lit[RAYCAST_TILE_RAYS];
    bool is_whole[RAYCAST_VECTORS]; // Its counts lie side by side, and `lit` has only the first.
    unsigned queued;
    RaycastTracer *tracer;
    float directions[2][3]; // As in RenderShadows.
    float distance;         // Nothing farther casts a shadow.
    CoreBox limits;
    bool has_coarse;
    const RenderLook *looks; // If NULL, nothing tints a ray.
    bool has_tinted;         // Is set when anything does.
    RaycastTints tints;
    uint64_t rays_traced;
} RaycastSun;

// Traces what is queued.
#define raycast_sun_flush SIMD_NAME(raycast_sun_flush)
void raycast_sun_flush(RaycastSun *sun);

// Neighbours in the queue should be neighbours in space.
SIMD_INLINE void raycast_sun_queue(RaycastSun *sun, const RaycastSunRay *ray) {
    if (sun->queued == RAYCAST_TILE_RAYS) raycast_sun_flush(sun);
    unsigned index = sun->queued++, vector = index / SIMD_LANES, lane = index % SIMD_LANES;
    raycast_set_origin(&sun->beam.origins[vector], (int)lane, &ray->origin);
    sun->details[vector][lane] = ray->detail;
    sun->is_ahead[vector][lane] = ray->is_ahead;
    sun->lit[index] = ray->lit;
    sun->is_whole[vector] = false;
}

// Queues these lanes at full detail. `is_ahead` is a mask.
#define raycast_sun_queue_lanes SIMD_NAME(raycast_sun_queue_lanes)
void raycast_sun_queue_lanes(RaycastSun *sun, const RaycastOrigins *origins, Ints is_ahead,
                             unsigned lanes, RaycastSunlit lit[SIMD_LANES]);

// The same along the first direction, for points that are given from `anchor`.
#define raycast_sun_queue_points SIMD_NAME(raycast_sun_queue_points)
void raycast_sun_queue_points(RaycastSun *sun, const RaycastOrigin *anchor, const Floats points[3],
                              unsigned lanes, RaycastSunlit lit[SIMD_LANES]);
#endif
