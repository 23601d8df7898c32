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

static void add_whole_leaves(const SvoPlace *brick, SvoMask whole, TriangleOccluders *occluders) {
    int leaf_level = brick->level - CORE_BLOCK_LEVEL + SVO_LEAF_LEVEL;
    for (SvoMask rest = whole; rest;) {
        CoreBox box = take_box(&rest, whole);
        for (int axis = 0; axis < 3; axis++) {
            box.low.at[axis] = brick->origin.at[axis] + (box.low.at[axis] << leaf_level);
            box.high.at[axis] = brick->origin.at[axis] + (box.high.at[axis] << leaf_level);
        }
        occluders->boxes[occluders->count++] = box;
    }
}

// Gives the leaves that are wholly opaque, and lists the other opaque boxes.
static SvoMask search(const SvoReader *reader, const SvoPlace *brick, SvoRef ref, CoreCell origin,
                      int level, bool wants_small, TriangleOccluders *occluders) {
    const SvoBranch *branch = svo_reader_record(reader, ref);
    int detail = brick->level - CORE_BLOCK_LEVEL,
        leaf_level = brick->level - CORE_BLOCK_LEVEL + SVO_LEAF_LEVEL;
    SvoMask whole = 0;
    for (unsigned rest = branch->present; rest; rest &= rest - 1) {
        int child = __builtin_ctz(rest);
        SvoRef inner = svo_branch_child(branch, child);
        if (branch->filled >> child & 1) {
            CoreBox box = svo_branch_box(branch, child, origin, detail);
            if (core_box_equal(box, core_box_align(box, leaf_level)))
                whole |= svo_mask_within(box, brick->origin, leaf_level);
            else if (wants_small || level == brick->level)
                occluders->boxes[occluders->count++] = box;
        } else if (svo_ref_variant(inner) == SVO_BRANCH) {
            whole |= search(reader, brick, inner, svo_child_origin(origin, level, child), level - 1,
                            wants_small, occluders);
        }
    }
    return whole;
}

void triangle_find_occluders(const SvoReader *reader, const SvoPlace *brick, bool wants_small,
                             TriangleOccluders *occluders) {
    occluders->count = 0;
    if (svo_ref_variant(brick->ref) == SVO_BRANCH) {
        add_whole_leaves(
            brick,
            search(reader, brick, brick->ref, brick->origin, brick->level, wants_small, occluders),
            occluders);
    } else if (svo_is_opaque(reader->tree, svo_reader_box_material(reader, brick->ref))) {
        occluders->boxes[occluders->count++] =
            core_box_align(brick->box, brick->level - CORE_BLOCK_LEVEL);
    }
}
