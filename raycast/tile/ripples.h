// The waves on the top of a liquid.
#ifndef RAYCAST_TILE_RIPPLES_H
#define RAYCAST_TILE_RIPPLES_H
#include "raycast/shade/waves.h"
#include "raycast/tile/pixels.h"

// At the view beam's hits in the row that starts with this vector, as if all were on a level top.
// False if they are too far off to show any.
#define raycast_find_ripples SIMD_NAME(raycast_find_ripples)
bool raycast_find_ripples(const RaycastWorker *worker, size_t first, RaycastSlots slots,
                          RaycastRipples *ripples);
#endif
