#include "raycast/trace/near_boxes.h"

#include "raycast/trace/leaf.h"

typedef struct {
    RaycastDescent descent;
    RaycastNearBoxes *boxes;
    bool has_too_many;
} Search;

// Neighbours in space are mostly neighbours in the list.
enum { RECENT_BOXES = 32 };

static inline void move_box(RaycastNearBoxes *boxes, int from, int to) {
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        boxes->planes[0][axis][to] = boxes->planes[0][axis][from];
        boxes->planes[1][axis][to] = boxes->planes[1][axis][from];
    }
}

// A recent box that makes one larger box with this, or -1.
SIMD_INLINE int find_partner(const RaycastNearBoxes *boxes, const float low[3],
                             const float high[3]) {
    const int first = core_max(boxes->count - RECENT_BOXES, 0);
    uint64_t partners = 0;
    for (int at = first; at < boxes->count; at += SIMD_LANES) {
        Ints alike = ints(0), touches = ints(-1);
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            const Floats lows = floats_load(&boxes->planes[0][axis][at]),
                         own_low = floats(low[axis]);
            const Floats highs = floats_load(&boxes->planes[1][axis][at]),
                         own_high = floats(high[axis]);
            alike +=
                ints_equal((Ints)lows, (Ints)own_low) & ints_equal((Ints)highs, (Ints)own_high);
            touches &= floats_less_equal(lows, own_high) & floats_less_equal(own_low, highs);
        }
        partners |= (uint64_t)ints_sign_bits(touches & (alike + 1)) << (at - first);
    }
    partners &= (1ULL << (boxes->count - first)) - 1;
    return partners ? first + __builtin_ctzll(partners) : -1;
}

// The box is given from the anchor. The tree cuts a wall into many, which this joins again.
static void add_box(Search *search, const CoreBox *box) {
    RaycastNearBoxes *boxes = search->boxes;
    float low[3], high[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = (float)box->low.at[axis];
        high[axis] = (float)box->high.at[axis];
    }
    for (int partner; (partner = find_partner(boxes, low, high)) >= 0;) {
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = floats_min(floats(low[axis]), floats(boxes->planes[0][axis][partner]))[0];
            high[axis] = floats_max(floats(high[axis]), floats(boxes->planes[1][axis][partner]))[0];
        }
        move_box(boxes, --boxes->count, partner);
    }
    if (boxes->count == RAYCAST_MOST_NEAR_BOXES) {
        search->has_too_many = true;
        return;
    }
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        boxes->planes[0][axis][boxes->count] = low[axis];
        boxes->planes[1][axis][boxes->count] = high[axis];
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
    search->has_too_many |=
        leaf.cells && raycast_leaf_has_shapes(&search->descent, child->node.ref);
    for (SvoMask rest = leaf.cells; rest;) {
        const CoreCell first = svo_mask_cell(__builtin_ctzll(rest));
        SvoMask taken = rest & -rest;
        CoreBox box;
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            box.low.at[axis] =
                leaf.origin.at[axis] - search->descent.anchor.at[axis] + first.at[axis];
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
        const Floats8 low = floats8_from_ints(children->low[axis] - 1);
        const Floats8 high = floats8_from_ints(children->high[axis]);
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
    const int eye_octant = raycast_octant_towards(node, descent->anchor);
    for (unsigned todo = raycast_front_to_back(near_children(search, &children), eye_octant);
         todo && !search->has_too_many; todo &= todo - 1) {
        const int index = __builtin_ctz(todo) ^ eye_octant;
        RaycastChild child;
        raycast_open_child(descent, node, &children, index, &child);
        if (child.kind == RAYCAST_UNBUILT) raycast_build_child(descent, &children, index, &child);
        if (child.kind == RAYCAST_BRANCH) add_branch(search, &child.node);
        if (child.kind == RAYCAST_LEAF) add_leaf(search, &child);
        if (child.kind == RAYCAST_SOLID) add_box(search, &child.box);
    }
}

bool raycast_list_near_boxes(RaycastTracer *tracer, const RaycastQuery *query, CoreCell cell,
                             RaycastNearBoxes *boxes) {
    Search search = {{tracer, query, cell}, boxes, false};
    boxes->count = 0;
    for (int octant = 0; octant < 8; octant++) {
        const RaycastChild root = raycast_open_root(&search.descent, octant);
        if (root.kind == RAYCAST_BRANCH) add_branch(&search, &root.node);
        if (root.kind == RAYCAST_SOLID) add_box(&search, &root.box);
    }
    return !search.has_too_many;
}

void raycast_see_near_boxes(const RaycastNearBoxes *listed, const RaycastOrigin *eye,
                            float distance, RaycastNearBoxes *seen) {
    const float reach = distance * (1 + 0x1p-16f);
    seen->count = listed->count;
    for (int first = 0; first < listed->count; first += SIMD_LANES) {
        Floats low[3], high[3], gap[3];
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = floats_load(&listed->planes[0][axis][first]) - eye->fraction[axis];
            high[axis] = floats_load(&listed->planes[1][axis][first]) - eye->fraction[axis];
            gap[axis] = floats_max(floats_max(low[axis], -high[axis]), floats(0));
        }
        const Ints is_near = floats_less(raycast_dot(gap, gap), floats(reach * reach)) &
                             ints_less(SIMD_LANE_INDEX, ints(listed->count - first));
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            floats_store(&seen->planes[0][axis][first],
                         floats_select(is_near, low[axis], floats(INFINITY)));
            floats_store(&seen->planes[1][axis][first],
                         floats_select(is_near, high[axis], floats(-INFINITY)));
        }
    }
}

static void start_blockers(int count, RaycastBlockers *blockers) {
    blockers->count = count;
    const int last = core_max(count - 1, 0) & -RAYCAST_WIDEST_VECTOR;
    for (int axis = 0; axis < 3; axis++)
        for (int box = last; box < last + RAYCAST_WIDEST_VECTOR; box += SIMD_LANES) {
            floats_store(&blockers->planes[0][axis][box], floats(INFINITY));
            floats_store(&blockers->planes[1][axis][box], floats(-INFINITY));
        }
}

void raycast_block_everything(RaycastBlockers *blockers) {
    start_blockers(1, blockers);
    for (int axis = 0; axis < 3; axis++) {
        blockers->planes[0][axis][0] = -INFINITY;
        blockers->planes[1][axis][0] = INFINITY;
    }
}

void raycast_choose_blockers(const RaycastNearBoxes *boxes, const int chosen[], int count,
                             RaycastBlockers *blockers) {
    if (count > RAYCAST_MOST_BLOCKERS) {
        raycast_block_everything(blockers);
        return;
    }
    start_blockers(count, blockers);
    for (int box = 0; box < count; box++) {
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            blockers->planes[0][axis][box] = boxes->planes[0][axis][chosen[box]];
            blockers->planes[1][axis][box] = boxes->planes[1][axis][chosen[box]];
        }
    }
}

void raycast_add_blocker(const RaycastNearBoxes *boxes, int box, RaycastBlockers *blockers) {
    const int last = blockers->count;
    if (last == RAYCAST_MOST_BLOCKERS) {
        raycast_block_everything(blockers);
        return;
    }
    if (last % RAYCAST_WIDEST_VECTOR == 0) start_blockers(last + 1, blockers);
    blockers->count = last + 1;
    for (int axis = 0; axis < 3; axis++) {
        blockers->planes[0][axis][last] = boxes->planes[0][axis][box];
        blockers->planes[1][axis][last] = boxes->planes[1][axis][box];
    }
}
