// Walks the solid boxes and leaves of one brick. It is inlined, and so are its visitors. Places are
// in the brick's own cells, counted from wherever the caller likes.
#ifndef SVO_TREE_BRICK_WALK_H
#define SVO_TREE_BRICK_WALK_H
#include "core/simd/simd.h"
#include "svo/tree/reader.h"

typedef struct {
    // Either may lie partly or wholly outside what is wanted.
    void (*box)(const void *context, const CoreBox *box, CoreMaterialId material);
    void (*leaf)(const void *context, SvoRef leaf, CoreCell origin, CoreMaterialId inherited);
    const void *context;
} SvoBrickVisitor;

// Those that are present, and whose cubes reach into a box that the branch's own reaches into.
SIMD_INLINE unsigned svo_children_within(const SvoBranch *branch, CoreCell origin, int level,
                                         const CoreBox *wanted) {
    static const unsigned lower_children[3] = {0x55, 0x33, 0x0f};
    unsigned children = branch->present;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const int32_t middle = origin.at[axis] + (1 << (level - 1));
        children &= (middle > wanted->low.at[axis] ? lower_children[axis] : 0) |
                    (middle < wanted->high.at[axis] ? ~lower_children[axis] : 0);
    }
    return children;
}

SIMD_INLINE void svo_visit_box(const SvoReader *reader, const SvoBranch *branch, CoreCell origin,
                               int child, SvoBrickVisitor visitor) {
    CoreBox box;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        box.low.at[axis] = origin.at[axis] + branch->low[axis][child];
        box.high.at[axis] = origin.at[axis] + branch->high[axis][child];
    }
    visitor.box(visitor.context, &box,
                svo_reader_box_material(reader, svo_branch_child(branch, child)));
}

// The brick is a branch, whose children are solid boxes or branches of leaves and solid boxes.
SIMD_INLINE void svo_walk_brick(const SvoReader *reader, SvoRef brick, CoreCell origin,
                                const CoreBox *wanted, SvoBrickVisitor visitor) {
    const int level = CORE_BLOCK_LEVEL;
    const SvoBranch *top = svo_reader_record(reader, brick);
    for (unsigned eighths = svo_children_within(top, origin, level, wanted); eighths;
         eighths &= eighths - 1) {
        const int eighth = __builtin_ctz(eighths);
        const SvoRef inner = svo_branch_child(top, eighth);
        if (svo_ref_is_box(inner)) {
            svo_visit_box(reader, top, origin, eighth, visitor);
            continue;
        }
        const SvoBranch *branch = svo_reader_record(reader, inner);
        const CoreCell corner = svo_child_origin(origin, level, eighth);
        for (unsigned rest = svo_children_within(branch, corner, level - 1, wanted); rest;
             rest &= rest - 1) {
            const int child = __builtin_ctz(rest);
            const SvoRef ref = svo_branch_child(branch, child);
            if (svo_ref_is_leaf(ref))
                visitor.leaf(visitor.context, ref, svo_child_origin(corner, level - 1, child),
                             branch->material);
            else
                svo_visit_box(reader, branch, corner, child, visitor);
        }
    }
}
#endif
