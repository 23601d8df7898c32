// Asks whether points see the sun, many at a time.
#ifndef RAYCAST_LIGHT_SUN_H
#define RAYCAST_LIGHT_SUN_H
#include "raycast/trace/tracer.h"

typedef struct {
    RaycastOrigin origin;
    int16_t detail; // Of the surface that it leaves.
    bool is_ahead;  // It takes the second direction.
    uint8_t *lit;   // Goes up by one if the ray reaches the sun.
} RaycastSunRay;

typedef struct {
    RaycastBeam beam;              // Its origins are the queue.
    Ints details[RAYCAST_VECTORS]; // Negative where the queue has a gap.
    Ints is_ahead[RAYCAST_VECTORS];
    uint8_t *lit[RAYCAST_TILE_RAYS];
    unsigned queued;
    RaycastTracer *tracer;
    float directions[2][3]; // As in RaycastShadows.
    float distance;         // Nothing farther casts a shadow.
    CoreBox limits;
    bool has_coarse;
    uint64_t rays_traced;
} RaycastSun;

// Traces what is queued.
#define raycast_sun_flush SIMD_NAME(raycast_sun_flush)
void raycast_sun_flush(RaycastSun *sun);

// Neighbours in the queue should be neighbours in space.
SIMD_INLINE void raycast_sun_queue(RaycastSun *sun, const RaycastSunRay *ray) {
    if (sun->queued == RAYCAST_TILE_RAYS) raycast_sun_flush(sun);
    unsigned index = sun->queued++, vector = index / SIMD_LANES, lane = index % SIMD_LANES;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        sun->beam.origins[vector].cell[axis][lane] = ray->origin.cell.at[axis];
        sun->beam.origins[vector].fraction[axis][lane] = ray->origin.fraction[axis];
    }
    sun->details[vector][lane] = ray->detail;
    sun->is_ahead[vector][lane] = ray->is_ahead;
    sun->lit[index] = ray->lit;
}

// Queues these lanes at full detail. `is_ahead` is 0 or 1 in each.
#define raycast_sun_queue_lanes SIMD_NAME(raycast_sun_queue_lanes)
void raycast_sun_queue_lanes(RaycastSun *sun, const RaycastOrigins *origins, const Ints *is_ahead,
                             unsigned lanes, uint8_t lit[SIMD_LANES]);

// Queues a ray from each of these lanes' points, which are given from `anchor`, at full detail.
#define raycast_sun_queue_points SIMD_NAME(raycast_sun_queue_points)
void raycast_sun_queue_points(RaycastSun *sun, const RaycastOrigin *anchor, const Floats points[3],
                              unsigned lanes, uint8_t lit[SIMD_LANES]);

// Just outside a full-detail face, at (u, v) across it.
RaycastOrigin raycast_origin_on_face(CoreCell cell, int axis, int side, float u, float v);
#endif
