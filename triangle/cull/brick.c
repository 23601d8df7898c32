#include "triangle/cull/brick.h"

#include <string.h>

// The cells from `low` up to `high` along an axis, that lie in the leaf at this place.
static inline SvoMask span_in_leaf(int axis, int low, int high, int place) {
    return svo_mask_before(axis, core_clamp(high - SVO_LEAF_SIDE * place, 0, SVO_LEAF_SIDE)) &
           ~svo_mask_before(axis, core_clamp(low - SVO_LEAF_SIDE * place, 0, SVO_LEAF_SIDE));
}

void triangle_read_brick(const SvoReader *reader, const SvoPlace *brick, SvoCellKind kind,
                         TriangleBrickBits *bits) {
    SvoPlace whole = *brick;
    whole.box = core_box_intersect(brick->box, core_box_cube(brick->origin, brick->level));
    if (!core_box_is_empty(whole.box))
        whole.box = core_box_align(whole.box, brick->level - CORE_BLOCK_LEVEL);
    SvoLeaves leaves;
    svo_read_brick(reader, &whole, kind, &leaves);
    memcpy(bits->leaves, leaves.of, sizeof bits->leaves);
}

void triangle_cut_brick(TriangleBrickBits *bits, int axis, int first, int end) {
    for (int leaf = 0; leaf < SVO_BRICK_LEAVES; leaf++)
        bits->leaves[leaf] &= span_in_leaf(axis, first, end, leaf >> 2 * axis & 3);
}

void triangle_erode_brick(TriangleBrickBits *bits) {
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++)
        for (int leaf = 0; leaf < SVO_BRICK_LEAVES; leaf++) {
            bool is_last = (leaf >> 2 * axis & 3) == 3;
            SvoMask next = is_last ? 0 : bits->leaves[leaf + (1 << 2 * axis)];
            bits->leaves[leaf] &= svo_mask_slide(bits->leaves[leaf], next, axis, 1);
        }
}

CoreBox triangle_brick_bounds(const TriangleBrickBits *bits) {
    SvoMask by_place[3][4] = {{0}};
    for (int leaf = 0; leaf < SVO_BRICK_LEAVES; leaf++)
        for (int axis = 0; axis < 3; axis++)
            by_place[axis][leaf >> 2 * axis & 3] |= bits->leaves[leaf];
    CoreBox box = {0};
    for (int axis = 0; axis < 3; axis++) {
        unsigned used = 0;
        for (int at = 0; at < CORE_BLOCK_SIDE; at++)
            used |= (unsigned)((by_place[axis][at / 4] & svo_mask_slice(axis, at % 4)) != 0) << at;
        if (!used) break;
        box.low.at[axis] = __builtin_ctz(used);
        box.high.at[axis] = 32 - __builtin_clz(used);
    }
    return box;
}
