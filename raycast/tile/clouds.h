// A cloud has no surface: it hides what is behind it by its thickness, and is lit from within.
#ifndef RAYCAST_TILE_CLOUDS_H
#define RAYCAST_TILE_CLOUDS_H
#include "raycast/shade/sky.h"
#include "raycast/tile/faces.h"

typedef struct {
    Floats clearness;    // The share of what is behind that shows.
    RaycastColors color; // Of the rest.
} RaycastClouds;

// Gives those of `lanes` that hit a cloud, in which alone `clouds` means anything. The beam is the
// worker's view or its mirror.
#define raycast_shade_clouds SIMD_NAME(raycast_shade_clouds)
unsigned raycast_shade_clouds(RaycastWorker *worker, const RaycastBeam *beam, int vector,
                              const RaycastSurface *surface, unsigned lanes, RaycastClouds *clouds);
#endif
