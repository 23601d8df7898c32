// The cells of one brick of the tree, as bits.
#ifndef TRIANGLE_CULL_BRICK_H
#define TRIANGLE_CULL_BRICK_H
#include "svo/tree/leaves.h"

typedef struct {
    SvoMask leaves[SVO_BRICK_LEAVES];
} TriangleBrickBits;

// As svo_read_brick, but a solid box has every cell that it touches, as in its mesh.
void triangle_read_brick(const SvoReader *reader, const SvoPlace *brick, SvoCellKind kind,
                         TriangleBrickBits *bits);

// Keeps the cells from `first` up to `end` along an axis.
void triangle_cut_brick(TriangleBrickBits *bits, int axis, int first, int end);

// Keeps the cells that have all seven after them set too. A smooth surface encloses the space
// between the centres of those eight.
void triangle_erode_brick(TriangleBrickBits *bits);

// Round the bits that are set, in cells from the brick's origin. It may be empty.
CoreBox triangle_brick_bounds(const TriangleBrickBits *bits);

// From units of 2^level, counted from `origin`.
static inline CoreBox triangle_box_in_world(CoreBox box, CoreCell origin, int level) {
    for (int axis = 0; axis < 3; axis++) {
        box.low.at[axis] = origin.at[axis] + (box.low.at[axis] << level);
        box.high.at[axis] = origin.at[axis] + (box.high.at[axis] << level);
    }
    return box;
}
#endif
