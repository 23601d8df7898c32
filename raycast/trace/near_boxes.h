// All that stops rays near an eye, as a list of boxes. They may overlap, and have no order.
#ifndef RAYCAST_TRACE_NEAR_BOXES_H
#define RAYCAST_TRACE_NEAR_BOXES_H
#include "raycast/trace/tracer.h"

enum { RAYCAST_MOST_NEAR_BOXES = 1024 };

typedef struct {
    int count;
    // Planes as distances from the eye, with room to load the last vector.
    float low[3][RAYCAST_MOST_NEAR_BOXES + SIMD_LANES],
        high[3][RAYCAST_MOST_NEAR_BOXES + SIMD_LANES];
} RaycastNearBoxes;

// Lists those within the query's distance, and builds all of the tree that is so near, hidden or
// not. The query is at full detail. False if there are too many.
#define raycast_list_near_boxes SIMD_NAME(raycast_list_near_boxes)
bool raycast_list_near_boxes(RaycastTracer *tracer, const RaycastQuery *query,
                             const RaycastOrigin *eye, RaycastNearBoxes *boxes);
#endif
