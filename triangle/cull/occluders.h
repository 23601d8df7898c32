// Boxes that are wholly opaque, and so hide what lies behind them.
#ifndef TRIANGLE_CULL_OCCLUDERS_H
#define TRIANGLE_CULL_OCCLUDERS_H
#include "svo/reader.h"

typedef struct {
    CoreBox boxes[SVO_BRICK_LEAVES];
    int count;
} TriangleOccluders;

// Of one brick, from what its branches know: no cell is read. Whole leaves are merged into large
// boxes. Boxes within one leaf, such as a thin wall's, are listed only if `wants_small`.
void triangle_find_occluders(const SvoReader *reader, const SvoPlace *brick, bool wants_small,
                             TriangleOccluders *occluders);
#endif
