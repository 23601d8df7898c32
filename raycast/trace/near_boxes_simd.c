#include "raycast/trace/near_boxes.h"

#include "raycast/trace/leaf.h"

typedef struct {
    RaycastDescent descent;
    const RaycastOrigin *eye;
    RaycastNearBoxes *boxes;
    bool has_too_many;
} Search;

// The box is given from the eye's cell.
SIMD_INLINE void add_box(Search *search, const CoreBox *box) {
    RaycastNearBoxes *boxes = search->boxes;
    search->has_too_many = boxes->count == RAYCAST_MOST_NEAR_BOXES;
    if (search->has_too_many) return;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        boxes->low[axis][boxes->count] = (float)box->low.at[axis] - search->eye->fraction[axis];
        boxes->high[axis][boxes->count] = (float)box->high.at[axis] - search->eye->fraction[axis];
    }
    boxes->count++;
}

// Stretches a box of a leaf's cells, which is one cell thick at `start`, as far up an axis as
// `cells` fill it. Gives its length.
SIMD_INLINE int stretch(SvoMask cells, int axis, int start, SvoMask *box) {
    SvoMask slice = *box;
    int length = 1;
    bool goes_on = true;
    SIMD_UNROLL
    for (int step = 1; step < SVO_LEAF_SIDE; step++) {
        slice <<= 1 << 2 * axis;
        goes_on &= (start + step < SVO_LEAF_SIDE) & ((slice & ~cells) == 0);
        *box |= slice & -(SvoMask)goes_on;
        length += goes_on;
    }
    return length;
}

static void add_leaf(Search *search, const RaycastChild *child) {
    RaycastLeaf leaf;
    raycast_open_leaf(&search->descent, &child->node, child->inherited, &leaf);
    for (SvoMask rest = leaf.cells; rest;) {
        const CoreCell first = svo_mask_cell(__builtin_ctzll(rest));
        SvoMask taken = rest & -rest;
        CoreBox box;
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            box.low.at[axis] = leaf.origin.at[axis] - search->eye->cell.at[axis] + first.at[axis];
            box.high.at[axis] =
                box.low.at[axis] + stretch(leaf.cells, axis, first.at[axis], &taken);
        }
        add_box(search, &box);
        rest &= ~taken;
    }
}

SIMD_INLINE unsigned near_children(const Search *search, const RaycastChildren *children) {
    const float distance = search->descent.query->distance * (1 + 0x1p-16f);
    Floats8 squared = floats8(0);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Floats8 fraction = floats8(search->eye->fraction[axis]);
        const Floats8 low = raycast_plane_distance8(children->low[axis], fraction);
        const Floats8 high = raycast_plane_distance8(children->high[axis], fraction);
        const Floats8 gap = floats8_max(floats8_max(low, -high), floats8(0));
        squared += gap * gap;
    }
    return children->present & ints8_sign_bits(floats8_less(squared, floats8(distance * distance)));
}

static void add_branch(Search *search, const RaycastNode *node) {
    const RaycastDescent *descent = &search->descent;
    RaycastChildren children;
    descent->tracer->nodes++;
    raycast_load_children(descent, node, &children);
    for (unsigned todo = near_children(search, &children); todo && !search->has_too_many;
         todo &= todo - 1) {
        const int index = __builtin_ctz(todo);
        RaycastChild child;
        raycast_open_child(descent, node, &children, index, &child);
        if (child.kind == RAYCAST_UNBUILT) raycast_build_child(descent, &children, index, &child);
        if (child.kind == RAYCAST_BRANCH) add_branch(search, &child.node);
        if (child.kind == RAYCAST_LEAF) add_leaf(search, &child);
        if (child.kind == RAYCAST_SOLID) add_box(search, &child.box);
    }
}

bool raycast_list_near_boxes(RaycastTracer *tracer, const RaycastQuery *query,
                             const RaycastOrigin *eye, RaycastNearBoxes *boxes) {
    Search search = {{tracer, query, eye->cell}, eye, boxes, false};
    boxes->count = 0;
    for (int octant = 0; octant < 8; octant++) {
        const RaycastChild root = raycast_open_root(&search.descent, octant);
        if (root.kind == RAYCAST_BRANCH) add_branch(&search, &root.node);
        if (root.kind == RAYCAST_SOLID) add_box(&search, &root.box);
    }
    for (int axis = 0; axis < 3; axis++) {
        floats_store(&boxes->low[axis][boxes->count], floats(0));
        floats_store(&boxes->high[axis][boxes->count], floats(0));
    }
    return !search.has_too_many;
}
