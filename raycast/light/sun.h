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

enum { RAYCAST_SUN_QUEUE = 2048 };

typedef struct {
    RaycastBeam beam;
    RaycastTracer *tracer;
    float directions[2][3]; // As in RaycastShadows.
    float distance;         // Nothing farther casts a shadow.
    CoreBox limits;
    bool has_coarse;
    RaycastSunRay queue[RAYCAST_SUN_QUEUE];
    int queued;
    uint64_t rays_traced;
} RaycastSun;

// Traces what is queued.
#define raycast_sun_flush SIMD_NAME(raycast_sun_flush)
void raycast_sun_flush(RaycastSun *sun);

// Neighbours in the queue should be neighbours in space.
static inline void raycast_sun_queue(RaycastSun *sun, RaycastSunRay ray) {
    if (sun->queued == RAYCAST_SUN_QUEUE) raycast_sun_flush(sun);
    sun->queue[sun->queued++] = ray;
}

// Queues a ray from each of these lanes' points, which are given from `anchor`, at full detail.
#define raycast_sun_queue_points SIMD_NAME(raycast_sun_queue_points)
void raycast_sun_queue_points(RaycastSun *sun, const RaycastOrigin *anchor, const Floats points[3],
                              unsigned lanes, uint8_t lit[SIMD_LANES]);

// Just outside a full-detail face, at (u, v) across it.
RaycastOrigin raycast_origin_on_face(CoreCell cell, int axis, int side, float u, float v);
#endif
