// A wall has daylight on one side and none on the other, so it is lit point by point.
#ifndef RAYCAST_TILE_WALL_LIGHT_H
#define RAYCAST_TILE_WALL_LIGHT_H
#include "raycast/tile/objects.h"

enum { RAYCAST_KEPT_CELLS = 128 };

// The cells lately asked about. Clear `known` before the first use.
typedef struct {
    uint64_t known[RAYCAST_KEPT_CELLS / 64];
    CoreCell cells[RAYCAST_KEPT_CELLS];
    SvoCellLight lights[RAYCAST_KEPT_CELLS];
} RaycastCellLights;

// Replaces the share of daylight and the lamplight in these lanes of the worker's object hits, with
// those of half a cell off their points. It blends cells as svo_light_at does.
#define raycast_light_walls SIMD_NAME(raycast_light_walls)
void raycast_light_walls(RaycastWorker *worker, size_t vector, unsigned lanes,
                         RaycastCellLights *kept, Floats *daylight, Floats lamps[3]);
#endif
