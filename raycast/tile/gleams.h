// What shiny and clear objects reflect. Their faces may look any way, so each ray is traced alone.
#ifndef RAYCAST_TILE_GLEAMS_H
#define RAYCAST_TILE_GLEAMS_H
#include "raycast/shade/sky.h"
#include "raycast/tile/faces.h"

typedef struct {
    Floats point[RAYCAST_VECTORS][3], direction[RAYCAST_VECTORS][3]; // From the eye.
    RaycastColors reflected[RAYCAST_VECTORS];
    Ints faces[RAYCAST_VECTORS]; // As in RaycastObjectHits.
} RaycastGleams;

// Once the worker's object hits are lit: fills in its gleams, takes their share from those colours,
// and adds to `lanes` the rays that have one.
#define raycast_find_gleams SIMD_NAME(raycast_find_gleams)
void raycast_find_gleams(RaycastWorker *worker, RaycastLanes *lanes);

// Makes these gleams the rays of the mirror beam.
#define raycast_aim_gleams SIMD_NAME(raycast_aim_gleams)
void raycast_aim_gleams(RaycastWorker *worker, const RaycastLanes *lanes);

// Traces them, and adds them to their paths. They came through the filter.
#define raycast_shade_gleams SIMD_NAME(raycast_shade_gleams)
void raycast_shade_gleams(RaycastWorker *worker, RaycastLanes *lanes, const SvoFilter *filter);
#endif
