// A lane is a ray, and a set of rays is a word. Each node is opened once for all that enter it.
#include "raycast/trace/bundle_walk.h"

#include "raycast/trace/leaf.h"

#include <assert.h>

#define LANE_BITS (((uint64_t)1 << SIMD_LANES) - 1)

typedef struct {
    Ints cell[3]; // Of the origin, from the anchor.
    Floats fraction[3], inverse[3];
} Lanes;

typedef struct {
    Lanes lanes[RAYCAST_BUNDLE_RAYS / SIMD_LANES];
    RaycastDescent descent;
    const RaycastRay *rays;
    RaycastRayHit *hits;
    uint64_t searching;
    int octant;
} Walk;

// The first ray of the first vector that has some of the set.
static inline int first_vector(uint64_t set) { return __builtin_ctzll(set) & -SIMD_LANES; }
static inline uint64_t later_vectors(uint64_t set) {
    return set & ~(LANE_BITS << first_vector(set));
}

// When they cross a plane that is given from the anchor.
SIMD_INLINE Ints keys_at(const Lanes *lanes, int axis, Ints plane) {
    const Floats distance =
        raycast_plane_distance(plane - lanes->cell[axis], lanes->fraction[axis]);
    return raycast_keys(distance * lanes->inverse[axis], axis);
}

// A box's planes, in the order in which the rays cross them.
typedef struct {
    int32_t near[3], far[3];
} Planes;

SIMD_INLINE Planes planes_of(const Walk *walk, const CoreBox *box) {
    Planes planes;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const bool descends = walk->octant >> axis & 1;
        planes.near[axis] = descends ? box->high.at[axis] : box->low.at[axis];
        planes.far[axis] = descends ? box->low.at[axis] : box->high.at[axis];
    }
    return planes;
}

SIMD_INLINE void find_span(const Lanes *lanes, const Planes *planes, Ints *enter, Ints *leave) {
    *enter = ints(RAYCAST_INSIDE);
    *leave = ints(INT32_MAX);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        *enter = ints_max(*enter, keys_at(lanes, axis, ints(planes->near[axis])));
        *leave = ints_min(*leave, keys_at(lanes, axis, ints(planes->far[axis])));
    }
}

SIMD_INLINE uint64_t those_entering(const Walk *walk, const Planes *planes, uint64_t set) {
    for (uint64_t rest = set; rest; rest = later_vectors(rest)) {
        const int first = first_vector(rest);
        Ints enter, leave;
        find_span(&walk->lanes[first / SIMD_LANES], planes, &enter, &leave);
        set &= ~((uint64_t)ints_sign_bits(ints_less(leave, enter)) << first);
    }
    return set;
}

SIMD_INLINE void keep_hits(Walk *walk, int first, uint64_t set, Ints keys) {
    set &= (uint64_t)ints_sign_bits(~keys) << first;
    walk->searching &= ~set;
    for (; set; set &= set - 1) {
        const int index = __builtin_ctzll(set);
        walk->hits[index].key = keys[index % SIMD_LANES];
    }
}

static void visit_solid(Walk *walk, const CoreBox *box, uint64_t set) {
    const Planes planes = planes_of(walk, box);
    for (uint64_t rest = set; rest; rest = later_vectors(rest)) {
        const int first = first_vector(rest);
        Ints enter, leave;
        find_span(&walk->lanes[first / SIMD_LANES], &planes, &enter, &leave);
        keep_hits(walk, first, set, enter | ints_less(leave, enter));
    }
}

// As raycast_step_through_leaf. A miss is any negative key.
SIMD_INLINE Ints step_through_leaf(const Walk *walk, const Lanes *lanes, const Planes *planes,
                                   SvoMask cells, unsigned wanted) {
    Ints key, leave, ahead[3], index = ints(0), found = ints(RAYCAST_NO_HIT);
    int32_t step[3];
    find_span(lanes, planes, &key, &leave);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        step[axis] = walk->octant >> axis & 1 ? -1 : 1;
        Ints crossed = ints(0);
        SIMD_UNROLL
        for (int plane = 1; plane < SVO_LEAF_SIDE; plane++)
            crossed -= ~ints_less(
                key, keys_at(lanes, axis, ints(planes->near[axis] + plane * step[axis])));
        ahead[axis] = planes->near[axis] + (crossed + 1) * step[axis];
        index |= (step[axis] < 0 ? crossed ^ 3 : crossed) << 2 * axis;
    }
    for (;;) {
        const Ints is_open = ints_less(key, leave) & found;
        if (!(ints_sign_bits(is_open) & wanted)) return found;
        const Ints word = ints_select(ints_less(index, ints(32)), ints((int32_t)(uint32_t)cells),
                                      ints((int32_t)(cells >> 32)));
        found = ints_select(is_open & -(word >> (index & 31) & 1), key, found);
        key = ints_min(keys_at(lanes, 0, ahead[0]),
                       ints_min(keys_at(lanes, 1, ahead[1]), keys_at(lanes, 2, ahead[2])));
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            const Ints move = ints_equal(key & RAYCAST_KEY_AXIS, ints(axis)) & step[axis];
            ahead[axis] += move;
            index += move * ints(1 << 2 * axis);
        }
    }
}

static void meet_shapes(Walk *walk, const RaycastChild *child, uint64_t set) {
    for (; set; set &= set - 1) {
        const int index = __builtin_ctzll(set);
        RaycastDescent own = walk->descent;
        own.anchor = walk->rays[index].origin.cell;
        raycast_ray_meets_shapes(&own, &child->node, child->inherited, &walk->rays[index],
                                 &walk->hits[index]);
        walk->searching |= (uint64_t)(walk->hits[index].key == RAYCAST_NO_HIT) << index;
    }
}

static void visit_leaf(Walk *walk, const RaycastChild *child, uint64_t set) {
    RaycastLeaf leaf;
    raycast_open_leaf(&walk->descent, &child->node, child->inherited, &leaf);
    const CoreBox box =
        core_box_cube(core_cell_subtract(leaf.origin, walk->descent.anchor), SVO_LEAF_LEVEL);
    const Planes planes = planes_of(walk, &box);
    for (uint64_t rest = set; rest; rest = later_vectors(rest)) {
        const int first = first_vector(rest);
        keep_hits(walk, first, set,
                  step_through_leaf(walk, &walk->lanes[first / SIMD_LANES], &planes, leaf.cells,
                                    (unsigned)(set >> first & LANE_BITS)));
    }
    if (raycast_leaf_has_shapes(&walk->descent, child->node.ref))
        meet_shapes(walk, child, set & ~walk->searching);
}

static void visit_branch(Walk *walk, const RaycastNode *node, uint64_t set);

static void visit(Walk *walk, const RaycastChild *child, uint64_t set) {
    if (child->kind == RAYCAST_BRANCH) visit_branch(walk, &child->node, set);
    if (child->kind == RAYCAST_SOLID) visit_solid(walk, &child->box, set);
    if (child->kind == RAYCAST_LEAF) visit_leaf(walk, child, set);
}

static void visit_branch(Walk *walk, const RaycastNode *node, uint64_t set) {
    RaycastChildren children;
    walk->descent.tracer->nodes++;
    raycast_load_children(&walk->descent, node, &children);
    for (unsigned todo = raycast_front_to_back(children.present, walk->octant);
         todo && (set &= walk->searching); todo &= todo - 1) {
        const int index = __builtin_ctz(todo) ^ walk->octant;
        CoreBox box;
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            box.low.at[axis] = children.low[axis][index];
            box.high.at[axis] = children.high[axis][index];
        }
        const Planes planes = planes_of(walk, &box);
        const uint64_t entering = those_entering(walk, &planes, set);
        if (!entering) continue;
        RaycastChild child;
        raycast_open_child(&walk->descent, node, &children, index, &child);
        if (child.kind == RAYCAST_UNBUILT)
            raycast_build_child(&walk->descent, &children, index, &child);
        visit(walk, &child, entering);
    }
}

void raycast_walk_bundle(RaycastTracer *tracer, const RaycastQuery *query, const RaycastRay *rays,
                         int count, RaycastRayHit *hits) {
    assert(count >= 1 && count <= RAYCAST_BUNDLE_RAYS && !raycast_has_coarse(&query->detail));
    Walk walk = {.descent = {tracer, query, rays->origin.cell},
                 .rays = rays,
                 .hits = hits,
                 .searching = UINT64_MAX >> (RAYCAST_BUNDLE_RAYS - count),
                 .octant = raycast_descending_axes(rays)};
    for (int i = 0; i < count; i++) {
        Lanes *lanes = &walk.lanes[i / SIMD_LANES];
        hits[i] = (RaycastRayHit){.key = RAYCAST_NO_HIT};
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            lanes->cell[axis][i % SIMD_LANES] =
                rays[i].origin.cell.at[axis] - rays->origin.cell.at[axis];
            lanes->fraction[axis][i % SIMD_LANES] = rays[i].origin.fraction[axis];
            lanes->inverse[axis][i % SIMD_LANES] = rays[i].inverse[axis];
        }
    }
    for (int order = 0; order < 8 && walk.searching; order++) {
        const RaycastChild root = raycast_open_root(&walk.descent, order ^ walk.octant);
        visit(&walk, &root, walk.searching);
    }
}
