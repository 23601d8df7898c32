// 4 x 4 x 4 cells as the bits of one word. Cell (x, y, z) is bit x + 4 y + 16 z.
#ifndef SVO_TREE_MASK_H
#define SVO_TREE_MASK_H
#include "core/math/cell.h"

typedef uint64_t SvoMask;
enum { SVO_LEAF_LEVEL = 2, SVO_LEAF_SIDE = 4, SVO_LEAF_CELLS = 64 };

static inline int svo_mask_index(int x, int y, int z) { return x + 4 * y + 16 * z; }
static inline CoreCell svo_mask_cell(int index) {
    return core_cell(index & 3, index >> 2 & 3, index >> 4);
}
// The same in the world, for a full-detail leaf at `origin`.
static inline CoreCell svo_leaf_cell(CoreCell origin, int index) {
    return core_cell_add(origin, svo_mask_cell(index));
}
// Of a cell of the world, in the leaf of this level of detail that holds it.
static inline int svo_mask_index_of(CoreCell cell, int detail) {
    return svo_mask_index(cell.x >> detail & 3, cell.y >> detail & 3, cell.z >> detail & 3);
}

// A brick's leaves are numbered as a leaf's cells are.
enum { SVO_BRICK_LEAVES = SVO_LEAF_CELLS };
static inline CoreCell svo_leaf_origin(CoreCell brick, int leaf) {
    CoreCell at = svo_mask_cell(leaf);
    return core_cell(brick.x + at.x * SVO_LEAF_SIDE, brick.y + at.y * SVO_LEAF_SIDE,
                     brick.z + at.z * SVO_LEAF_SIDE);
}

// The cells whose coordinate along `axis` is less than `end`, which runs from 0 to 4.
static inline SvoMask svo_mask_before(int axis, int end) {
    static const SvoMask before[3][5] = {
        {0, 0x1111111111111111, 0x3333333333333333, 0x7777777777777777, UINT64_MAX},
        {0, 0x000f000f000f000f, 0x00ff00ff00ff00ff, 0x0fff0fff0fff0fff, UINT64_MAX},
        {0, 0x000000000000ffff, 0x00000000ffffffff, 0x0000ffffffffffff, UINT64_MAX},
    };
    return before[axis][end];
}

static inline SvoMask svo_mask_slice(int axis, int index) {
    return svo_mask_before(axis, 1) << (index << 2 * axis);
}

// The window that starts `offset` (0 to 4) cells into `low` and runs on into its neighbour `high`.
static inline SvoMask svo_mask_slide(SvoMask low, SvoMask high, int axis, int offset) {
    SvoMask from_low = svo_mask_before(axis, 4 - offset);
    int stride = 1 << 2 * axis;
    return (low >> (offset * stride & 63) & from_low) |
           (high << ((4 - offset) * stride & 63) & ~from_low);
}

// How many of a leaf's slices have their centres before a plane this far from its origin.
static inline int svo_slices_before(int64_t offset, int detail) {
    int64_t slices = (offset + ((1 << detail) - 1) / 2) >> detail;
    slices = slices < 0 ? 0 : slices;
    return (int)(slices > SVO_LEAF_SIDE ? SVO_LEAF_SIDE : slices);
}

// The cells of the leaf at `origin`, each 2^detail wide, whose centres lie in `box`.
static inline SvoMask svo_mask_within(CoreBox box, CoreCell origin, int detail) {
    SvoMask mask = UINT64_MAX;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        int first = svo_slices_before((int64_t)box.low.at[axis] - origin.at[axis], detail);
        int end = svo_slices_before((int64_t)box.high.at[axis] - origin.at[axis], detail);
        mask &= svo_mask_before(axis, end) & ~svo_mask_before(axis, first);
    }
    return mask;
}

// Bit i is set if some cell lies in slice i along the axis.
static inline unsigned svo_mask_slices(SvoMask cells, int axis) {
    if (axis ==
        2) { // An addition carries any bit of a slice to its top, and a product joins those.
        const SvoMask lower = 0x7fff7fff7fff7fff;
        SvoMask tops = (((cells & lower) + lower) | cells) & ~lower;
        return (unsigned)(tops * 0x0000200040008001 >> 60);
    }
    cells |= cells >> 32;
    unsigned plane = (unsigned)(cells | cells >> 16) & 0xffff;
    if (axis == 1) return ((((plane & 0x7777) + 0x7777) | plane) & 0x8888) * 0x249 >> 12 & 15;
    plane |= plane >> 8;
    return (plane | plane >> 4) & 15;
}

// A leaf has eight layers of faces on each axis, in the order far to near for an eye that sees
// them: bits 0-3 face up the axis from slices 0 to 3, and bits 4-7 face down from slices 3 to 0.
// These are the layers in which some cell of `up` or of `down` lies.
static inline unsigned svo_mask_face_layers(SvoMask up, SvoMask down, int axis) {
    const uint64_t reversed = 0xf7b3d591e6a2c480; // Each four bits, backwards.
    return svo_mask_slices(up, axis) | (unsigned)(reversed >> 4 * svo_mask_slices(down, axis) & 15)
                                           << 4;
}
#endif
