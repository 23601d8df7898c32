// Where rays come out of a liquid. Walks pass through it unseeing, so they do not find that face.
#ifndef RAYCAST_TILE_LIQUID_H
#define RAYCAST_TILE_LIQUID_H
#include "raycast/tile/pixels.h"

// The cells of a leaf that are not air. It holds until the reader next rests.
typedef struct {
    CoreCell origin;
    int detail;
    uint64_t rests;
    SvoMask filled;
} RaycastWetLeaf;
enum { RAYCAST_WET_LEAVES = 512 };

// These rays of the view beam are in a liquid, and have been traced on by `length`. Shortens that
// to the part which is in it, and gives the lanes that end in the air.
#define raycast_leave_liquid SIMD_NAME(raycast_leave_liquid)
Ints raycast_leave_liquid(RaycastWorker *worker, size_t vector, Ints lanes, Floats *length);
#endif
