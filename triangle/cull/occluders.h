// Boxes that are wholly opaque, and so hide what lies behind them.
#ifndef TRIANGLE_CULL_OCCLUDERS_H
#define TRIANGLE_CULL_OCCLUDERS_H
#include "triangle/cull/brick.h"

typedef struct {
    CoreBox boxes[SVO_BRICK_LEAVES];
    int count;
} TriangleOccluders;

// The brick's whole leaves, merged into large boxes, or the one solid box that it is.
void triangle_find_occluders(const SvoPlace *brick, const TriangleBrickBits *opaque,
                             TriangleOccluders *occluders);
#endif
