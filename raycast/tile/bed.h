// The true depth of the sea over a bed of coarse cells.
#ifndef RAYCAST_TILE_BED_H
#define RAYCAST_TILE_BED_H
#include "raycast/tile/pixels.h"

// These rays of the view beam came in through a liquid's top, and have hit a coarse cell after
// `length`. Gives how long their ways would be at full detail.
#define raycast_sound_bed SIMD_NAME(raycast_sound_bed)
Floats raycast_sound_bed(RaycastWorker *worker, size_t vector, Ints lanes, Floats length);
#endif
