#include "triangle/cull/occluders.h"

// The leaves from `low` up to `high`.
static SvoMask mask_of(CoreBox leaves) { return svo_mask_within(leaves, core_cell(0, 0, 0), 0); }

// Takes a box of leaves out of `rest`, as large as it will grow.
static CoreBox take_box(SvoMask *rest, SvoMask whole) {
    static const int axes[3] = {0, 2, 1};
    CoreBox box = core_box_cube(svo_mask_cell(__builtin_ctzll(*rest)), 0);
    for (int i = 0; i < 3; i++) {
        for (CoreBox wider = box; ++wider.high.at[axes[i]] <= 4 && !(mask_of(wider) & ~whole);)
            box = wider;
    }
    *rest &= ~mask_of(box);
    return box;
}

void triangle_find_occluders(const SvoPlace *brick, const TriangleBrickBits *opaque,
                             TriangleOccluders *occluders) {
    const int detail = brick->level - CORE_BLOCK_LEVEL, leaf_level = detail + SVO_LEAF_LEVEL;
    SvoMask whole = 0, any = 0;
    for (int leaf = 0; leaf < SVO_BRICK_LEAVES; leaf++) {
        whole |= (SvoMask)(opaque->leaves[leaf] == UINT64_MAX) << leaf;
        any |= opaque->leaves[leaf];
    }
    occluders->count = 0;
    if (any && svo_ref_is_box(brick->ref)) {
        occluders->boxes[occluders->count++] = core_box_align(brick->box, detail);
        return;
    }
    for (SvoMask rest = whole; rest;)
        occluders->boxes[occluders->count++] =
            triangle_box_in_world(take_box(&rest, whole), brick->origin, leaf_level);
}
