// How every walk sees the tree: a branch's eight children at once, at the level of detail that the
// query asks for, and then one child as a ray would meet it.
#ifndef RAYCAST_TRACE_DESCENT_H
#define RAYCAST_TRACE_DESCENT_H
#include "raycast/trace/tracer.h"

enum { RAYCAST_ABOVE_BRICKS = -1 };

typedef struct {
    SvoRef ref;
    CoreCell origin;
    int level;
    int detail; // Of the brick that it is in, or RAYCAST_ABOVE_BRICKS.
} RaycastNode;

// A branch's eight children, each from its fine or its coarse part.
typedef struct {
    SvoBranch *fine, *coarse;
    unsigned present, is_coarse; // A bit a child.
    Ints8 low[3], high[3];       // From the walk's anchor.
} RaycastChildren;

// A walk measures planes in whole cells from an anchor near its rays' origins.
typedef struct {
    RaycastTracer *tracer;
    const RaycastQuery *query;
    CoreCell anchor;
} RaycastDescent;

SIMD_INLINE void raycast_load_boxes(const SvoBranch *branch, const RaycastNode *node,
                                    int unit_level, CoreCell anchor, Ints8 low[3], Ints8 high[3]) {
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        int32_t start = node->origin.at[axis] - anchor.at[axis];
        low[axis] = (ints8_load_bytes(branch->low[axis]) << unit_level) + start;
        high[axis] = (ints8_load_bytes(branch->high[axis]) << unit_level) + start;
    }
}

// The child that holds the cell, or lies nearest to it.
SIMD_INLINE int raycast_octant_towards(const RaycastNode *node, CoreCell cell) {
    int octant = 0;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        octant |= (node->origin.at[axis] + (1 << (node->level - 1)) <= cell.at[axis]) << axis;
    return octant;
}

// From the centre of detail to the nearest point of each child's cube.
SIMD_INLINE Floats8 raycast_squared_distances(const RaycastNode *node, CoreCell centre) {
    int32_t side = 1 << (node->level - 1);
    Floats8 sum = floats8(0);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        Ints8 low =
            (-(SIMD_EIGHT_INDEX >> axis & 1) & side) + (node->origin.at[axis] - centre.at[axis]);
        Floats8 gap = floats8_max(floats8_max(floats8_from_ints(low - 1), floats8(0)),
                                  floats8_from_ints(-side - low));
        sum += gap * gap;
    }
    return sum;
}

SIMD_INLINE void raycast_choose_detail(const RaycastDescent *descent, const RaycastNode *node,
                                       RaycastChildren *children) {
    const RaycastDetail *detail = &descent->query->detail;
    SvoLazy *coarse = svo_coarse_part(&descent->tracer->reader->tree->pools, node->ref);
    Floats8 squared = raycast_squared_distances(node, detail->centre);
    if (coarse) {
        int brick_detail = node->level - 1 - CORE_BLOCK_LEVEL;
        float start =
            brick_detail <= detail->finest ? 0 : detail->reach * (float)(1 << (brick_detail - 1));
        Ints8 is_coarse = floats8_less_equal(floats8(start * start), squared), low[3], high[3];
        children->coarse = &coarse->branch;
        children->is_coarse = ints8_sign_bits(is_coarse);
        children->present ^= (children->present ^ coarse->branch.present) & children->is_coarse;
        raycast_load_boxes(&coarse->branch, node, svo_unit_level(node->level, 0), descent->anchor,
                           low, high);
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            children->low[axis] = ints8_select(is_coarse, low[axis], children->low[axis]);
            children->high[axis] = ints8_select(is_coarse, high[axis], children->high[axis]);
        }
    }
    children->present &=
        ints8_sign_bits(floats8_less(squared, floats8(detail->range * detail->range)));
}

SIMD_INLINE void raycast_cut_to_limits(const RaycastDescent *descent, RaycastChildren *children) {
    const CoreBox *limits = &descent->query->limits;
    Ints8 remains = ints8(-1);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        int32_t anchor = descent->anchor.at[axis];
        children->low[axis] = ints8_max(children->low[axis], ints8(limits->low.at[axis] - anchor));
        children->high[axis] =
            ints8_min(children->high[axis], ints8(limits->high.at[axis] - anchor));
        remains &= ints8_less(children->low[axis], children->high[axis]);
    }
    children->present &= ints8_sign_bits(remains);
}

SIMD_INLINE void raycast_load_fine_children(const RaycastDescent *descent, const RaycastNode *node,
                                            int unit_level, RaycastChildren *children) {
    children->fine = children->coarse = svo_reader_record(descent->tracer->reader, node->ref);
    children->present = children->fine->present;
    children->is_coarse = 0;
    raycast_load_boxes(children->fine, node, unit_level, descent->anchor, children->low,
                       children->high);
}

SIMD_INLINE void raycast_load_brick_children(const RaycastDescent *descent, const RaycastNode *node,
                                             RaycastChildren *children) {
    raycast_load_fine_children(descent, node, node->detail, children);
    if (descent->query->is_mirrored) raycast_cut_to_limits(descent, children);
}

SIMD_INLINE void raycast_load_children(const RaycastDescent *descent, const RaycastNode *node,
                                       RaycastChildren *children) {
    if (node->detail != RAYCAST_ABOVE_BRICKS) {
        raycast_load_brick_children(descent, node, children);
        return;
    }
    raycast_load_fine_children(descent, node, svo_unit_level(node->level, 0), children);
    raycast_choose_detail(descent, node, children);
    raycast_cut_to_limits(descent, children);
}

// Counting up through (child XOR octant) is front to back, for every ray that starts in that octant
// of a branch or runs down those axes. Bit i of the result is bit (i XOR octant) of `children`.
static inline unsigned raycast_front_to_back(unsigned children, int octant) {
    unsigned by_x = (unsigned)octant & 1, by_y = (unsigned)octant & 2, by_z = (unsigned)octant & 4;
    children = (children & 0x55) << by_x | (children & 0xaa) >> by_x;
    children = (children & 0x33) << by_y | (children & 0xcc) >> by_y;
    return (children & 0x0f) << by_z | (children & 0xf0) >> by_z;
}

static inline int raycast_descending_axes(const RaycastRay *ray) {
    int octant = 0;
    for (int axis = 0; axis < 3; axis++) octant |= (signbit(ray->inverse[axis]) != 0) << axis;
    return octant;
}

typedef enum {
    RAYCAST_NOTHING,
    RAYCAST_SOLID, // Its box is all that there is to hit.
    RAYCAST_LEAF,
    RAYCAST_BRANCH,
    RAYCAST_UNBUILT, // Worth building only if some ray enters its box.
} RaycastChildKind;

typedef struct {
    RaycastChildKind kind;
    RaycastNode node; // A solid's `detail` is the one to record for its hits.
    CoreBox box;      // From the anchor. A branch has none.
    CoreMaterialId inherited;
} RaycastChild;

SIMD_INLINE CoreBox raycast_box_from_anchor(const RaycastDescent *descent, CoreBox box) {
    box = core_box_intersect(box, descent->query->limits);
    if (core_box_is_empty(box)) return (CoreBox){0};
    for (int axis = 0; axis < 3; axis++) {
        box.low.at[axis] -= descent->anchor.at[axis];
        box.high.at[axis] -= descent->anchor.at[axis];
    }
    return box;
}

SIMD_INLINE bool raycast_box_stops_rays(const RaycastDescent *descent, SvoRef ref) {
    const SvoReader *reader = descent->tracer->reader;
    return svo_filter_stops_at(&descent->query->filter, reader->tree->source.palette,
                               svo_reader_box_material(reader, ref));
}

// Sets the kind of a child from its reference.
SIMD_INLINE void raycast_classify(const RaycastDescent *descent, RaycastChild *child, bool filled) {
    const SvoReader *reader = descent->tracer->reader;
    SvoRef ref = child->node.ref;
    SvoVariant variant = svo_ref_variant(ref);
    if (filled) {
        child->kind = RAYCAST_SOLID;
    } else if (variant > SVO_BOX) {
        child->kind = svo_ref_is_leaf(ref) ? RAYCAST_LEAF : RAYCAST_BRANCH;
    } else if (svo_ref_is_box(ref)) {
        if (variant == SVO_BOX)
            child->box = raycast_box_from_anchor(
                descent, ((const SvoBox *)svo_reader_record(reader, ref))->box);
        bool stops = raycast_box_stops_rays(descent, ref);
        child->kind = stops && !core_box_is_empty(child->box) ? RAYCAST_SOLID : RAYCAST_NOTHING;
    } else {
        child->kind = variant == SVO_PENDING ? RAYCAST_UNBUILT : RAYCAST_NOTHING;
    }
    if (child->kind == RAYCAST_SOLID && child->node.detail == RAYCAST_ABOVE_BRICKS)
        child->node.detail = reader->tree->has_coarse
                                 ? core_min(child->node.level - CORE_BLOCK_LEVEL, CORE_MAX_DETAIL) |
                                       RAYCAST_DETAIL_AT_MOST
                                 : 0;
}

SIMD_INLINE SvoBranch *raycast_parent_of(const RaycastChildren *children, int index) {
    return children->is_coarse >> index & 1 ? children->coarse : children->fine;
}

// Starts to fetch the records of these children.
SIMD_INLINE void raycast_prefetch_children(const RaycastDescent *descent,
                                           const RaycastChildren *children, unsigned which) {
    for (; which; which &= which - 1) {
        int index = __builtin_ctz(which);
        SvoRef ref = svo_branch_child(raycast_parent_of(children, index), index);
        if (svo_ref_variant(ref) <= SVO_BOX) continue;
        const char *record = svo_reader_record(descent->tracer->reader, ref);
        __builtin_prefetch(record);
        __builtin_prefetch(record + (svo_ref_is_leaf(ref) ? 0 : sizeof(SvoBranch) - 1));
    }
}

// Field by field: copying a struct that was just written in pieces stalls the processor.
SIMD_INLINE void raycast_place_child(const RaycastNode *node, const SvoBranch *branch, int index,
                                     RaycastNode *child) {
    const int level = node->level - 1;
    child->ref = svo_branch_child(branch, index);
    child->level = level;
    child->detail = node->detail;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        child->origin.at[axis] = node->origin.at[axis] + ((index >> axis & 1) << level);
}

SIMD_INLINE void raycast_open_child(const RaycastDescent *descent, const RaycastNode *node,
                                    const RaycastChildren *children, int index,
                                    RaycastChild *child) {
    bool is_coarse = children->is_coarse >> index & 1;
    SvoBranch *branch = raycast_parent_of(children, index);
    int level = node->level - 1;
    raycast_place_child(node, branch, index, &child->node);
    if (node->detail == RAYCAST_ABOVE_BRICKS) {
        svo_reader_touch(descent->tracer->reader, (SvoLazy *)branch, index);
        if (is_coarse || level == CORE_BLOCK_LEVEL) child->node.detail = level - CORE_BLOCK_LEVEL;
    }
    bool is_filled = branch->filled >> index & 1;
    child->kind = RAYCAST_BRANCH;
    if (svo_ref_is_branch(child->node.ref) && !is_filled) return;
    child->inherited = branch->material;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        child->box.low.at[axis] = children->low[axis][index];
        child->box.high.at[axis] = children->high[axis][index];
    }
    raycast_classify(descent, child, is_filled);
}

// Turns an unbuilt child into one of the other kinds.
SIMD_INLINE void raycast_build_child(const RaycastDescent *descent, const RaycastChildren *children,
                                     int index, RaycastChild *child) {
    bool is_coarse = children->is_coarse >> index & 1;
    SvoLazy *lazy = (SvoLazy *)raycast_parent_of(children, index);
    child->node.ref = svo_reader_build(descent->tracer->reader, lazy, index, child->node.origin,
                                       child->node.level, is_coarse);
    raycast_classify(descent, child, false);
}

// A root is a branch, a solid or nothing.
SIMD_INLINE RaycastChild raycast_open_root(const RaycastDescent *descent, int octant) {
    const SvoPlace *root = &descent->tracer->roots[octant];
    RaycastChild child = {.node = {root->ref, root->origin, root->level, RAYCAST_ABOVE_BRICKS}};
    if (root->ref == SVO_EMPTY) return child;
    CoreBox part = raycast_box_from_anchor(descent, root->box);
    if (core_box_is_empty(part)) return child;
    child.box = part;
    raycast_classify(descent, &child, false);
    child.box = part; // A large solid box may be the root of several octants.
    return child;
}
#endif
