// Coarse-to-fine skipping for parallel rays: the sun's, and those of an orthographic picture. Up to
// 32 vectors walk the tree together, front to back. Seen along the rays, a box is a hexagon, and so
// is the bound kept round each vector's rays; a branch only compares hexagons.
#include "raycast/trace/leaf.h"
#include "raycast/trace/slab.h"

enum { BATCH_VECTORS = 32, BATCH_BLOCKS = BATCH_VECTORS / 2 };

// A ray misses a box if one of its nine measures is above the box's. The first three are the cross
// product of its origin with the direction, which is the same all along the ray; the next three are
// their negatives; and the last three are how far along each axis it starts.
enum { MEASURES = 9 };

typedef struct {
    RaycastDescent descent;
    RaycastBeam *beam;
    int first_vector;
    float direction[3], inverse[3];
    int octant; // A bit for each axis that the rays run down.
    uint32_t unfinished;
    float least[MEASURES][BATCH_VECTORS]; // Over each vector's searching rays.
    float least_of_all[MEASURES];
    float spread; // How far the origins lie from the anchor, at most.
} Walk;

// The greatest measures of any point in each box, given from the anchor.
SIMD_INLINE void measure(const Walk *walk, const Floats low[3], const Floats high[3], float padding,
                         Floats greatest[MEASURES]) {
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const int u = raycast_u_axis(axis), v = raycast_v_axis(axis);
        float u_step = walk->direction[u], v_step = walk->direction[v];
        Floats middle = (high[u] + low[u]) * (0.5f * v_step) - (high[v] + low[v]) * (0.5f * u_step);
        Floats radius = (high[u] - low[u]) * fabsf(0.5f * v_step) +
                        (high[v] - low[v]) * fabsf(0.5f * u_step) + padding;
        greatest[axis] = middle + radius;
        greatest[3 + axis] = radius - middle;
        greatest[6 + axis] = (walk->octant >> axis & 1 ? -low[axis] : high[axis]) + padding;
    }
}

static void bound_rays(Walk *walk) {
    Floats all[MEASURES], spread = floats(0);
    for (int index = 0; index < MEASURES; index++) all[index] = floats(INFINITY);
    for (uint32_t rest = walk->unfinished; rest; rest &= rest - 1) {
        int slot = __builtin_ctz(rest), vector = walk->first_vector + slot;
        const RaycastOrigins *origins = &walk->beam->origins[vector];
        Ints searching = walk->beam->rays[vector].key >> 31;
        Floats point[3], measures[MEASURES];
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            Uints cells = (Uints)origins->cell[axis] - (uint32_t)walk->descent.anchor.at[axis];
            point[axis] = floats_from_ints((Ints)cells & searching) + origins->fraction[axis];
            spread = floats_max(floats_abs(point[axis]), spread);
        }
        measure(walk, point, point, 0, measures);
        for (int index = 0; index < MEASURES; index++) {
            Floats of_searching = floats_select(searching, measures[index], floats(INFINITY));
            walk->least[index][slot] = floats_least(of_searching);
            all[index] = floats_min(all[index], of_searching);
        }
    }
    for (int index = 0; index < MEASURES; index++)
        walk->least_of_all[index] = floats_least(all[index]);
    walk->spread = -floats_least(-spread);
}

SIMD_INLINE uint32_t vectors_near(const Walk *walk, const Floats greatest[MEASURES], int child,
                                  uint32_t vectors) {
    uint32_t near = 0;
    for (int first = 0; first < BATCH_VECTORS; first += SIMD_LANES) {
        if (!(vectors >> first & 0xff)) continue;
        Ints misses = ints(0);
        SIMD_UNROLL
        for (int index = 0; index < MEASURES; index++)
            misses |= floats_less(floats(greatest[index][child]),
                                  floats_load(&walk->least[index][first]));
        near |= (ints_sign_bits(misses) ^ 0xff) << first;
    }
    return near & vectors;
}

// From each ray's own cell to a plane that is given from the anchor.
SIMD_INLINE Ints from_own_cell(const Walk *walk, int vector, int axis, int32_t plane) {
    uint32_t in_world = (uint32_t)plane + (uint32_t)walk->descent.anchor.at[axis];
    return (Ints)(in_world - (Uints)walk->beam->origins[vector].cell[axis]);
}

SIMD_INLINE RaycastSlabs slabs_of(const Walk *walk, int vector, const CoreBox *box) {
    Floats near[3], far[3], inverse[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        bool descends = walk->octant >> axis & 1;
        int32_t low = box->low.at[axis], high = box->high.at[axis];
        Floats fraction = walk->beam->origins[vector].fraction[axis];
        near[axis] = raycast_plane_distance(
            from_own_cell(walk, vector, axis, descends ? high : low), fraction);
        far[axis] = raycast_plane_distance(from_own_cell(walk, vector, axis, descends ? low : high),
                                           fraction);
        inverse[axis] = floats(walk->inverse[axis]);
    }
    return raycast_ordered_slabs(near, far, inverse);
}

SIMD_INLINE void note_if_finished(Walk *walk, int slot) {
    bool finished = ints_sign_bits(walk->beam->rays[walk->first_vector + slot].key) == 0;
    walk->unfinished &= ~((uint32_t)finished << slot);
}

static void visit_solid(Walk *walk, const RaycastChild *child, uint32_t vectors) {
    for (; vectors; vectors &= vectors - 1) {
        int slot = __builtin_ctz(vectors), vector = walk->first_vector + slot;
        RaycastSlabs slabs = slabs_of(walk, vector, &child->box);
        raycast_hit_solid(walk->beam, vector, &slabs, child->node.detail);
        walk->beam->cost[vector]++;
        note_if_finished(walk, slot);
    }
}

static uint32_t vectors_entering(const Walk *walk, const CoreBox *box, uint32_t vectors) {
    uint32_t entering = 0;
    for (; vectors; vectors &= vectors - 1) {
        int slot = __builtin_ctz(vectors), vector = walk->first_vector + slot;
        RaycastSlabs slabs = slabs_of(walk, vector, box);
        bool enters = ints_sign_bits(raycast_may_enter(&slabs) & walk->beam->rays[vector].key) != 0;
        entering |= (uint32_t)enters << slot;
    }
    return entering;
}

// The sign says that a ray starts in one of the leaf's cells. `corner` is from the ray's own cell.
SIMD_INLINE Ints starts_inside(const RaycastLeaf *leaf, const Ints corner[3]) {
    Ints cell[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) cell[axis] = (Ints)(-(Uints)corner[axis]) >> leaf->detail;
    Ints in_leaf = ints_equal((cell[0] | cell[1] | cell[2]) & ~3, ints(0));
    Ints from_top = 63 - ((cell[0] & 3) | (cell[1] & 3) << 2 | (cell[2] & 3) << 4);
    return in_leaf & (ints_bit_from_top((uint32_t)(leaf->cells >> 32), from_top) |
                      ints_bit_from_top((uint32_t)leaf->cells, from_top ^ 32));
}

SIMD_INLINE void hit_layers(Walk *walk, int vector, const RaycastLeaf *leaf,
                            const RaycastSlices *slices) {
    const RaycastOrigins *origins = &walk->beam->origins[vector];
    int32_t side = 1 << leaf->detail;
    Ints corner[3], doubt[3], least_fraction[3];
    Floats start[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        corner[axis] = (Ints)((uint32_t)leaf->origin.at[axis] - (Uints)origins->cell[axis]);
        Ints error = raycast_error_bound(corner[axis] >> leaf->detail);
        start[axis] = raycast_plane_distance(corner[axis] + 4 * side, origins->fraction[axis]) +
                      (RAYCAST_FIXED_POINT + floats_from_ints(error) * 0x1p-16f) * (float)side;
        doubt[axis] = error + error;
        least_fraction[axis] = ints(-1);
    }
    Ints fixed_point = ints(raycast_fixed_point_halves(leaf->detail));
    Ints keys = ints(RAYCAST_NO_HIT);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const int u_axis = raycast_u_axis(axis), v_axis = raycast_v_axis(axis);
        for (unsigned rest = leaf->faces[axis]; rest; rest &= rest - 1) {
            int layer = __builtin_ctz(rest);
            Ints plane = corner[axis] + RAYCAST_LAYER_PLANES[layer] * side;
            Floats time =
                raycast_plane_distance(plane, origins->fraction[axis]) * walk->inverse[axis];
            Ints u = (Ints)floats_roughly_subtract_product(start[u_axis], time,
                                                           floats(walk->direction[u_axis]));
            Ints v = (Ints)floats_roughly_subtract_product(start[v_axis], time,
                                                           floats(walk->direction[v_axis]));
            Ints behind = (Ints)time >> 31;
            least_fraction[u_axis] = halves_min(least_fraction[u_axis], u | behind);
            least_fraction[v_axis] = halves_min(least_fraction[v_axis], v | behind);
            Ints solid = raycast_look_up(slices->of[axis][layer], u, v, fixed_point);
            keys = ints_min_unsigned(keys, raycast_keys(time, axis) | (~solid & INT32_MIN));
        }
    }
    Ints doubtful = ints(0);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) doubtful |= (least_fraction[axis] & 0xffff) - doubt[axis];
    keys = ints_select(starts_inside(leaf, corner), ints(RAYCAST_INSIDE), keys);
    raycast_keep_leaf_hits(leaf, walk->beam, vector, keys, doubtful);
}

static void visit_leaf(Walk *walk, const RaycastChild *child, uint32_t vectors) {
    vectors = vectors_entering(walk, &child->box, vectors);
    if (!vectors) return;
    RaycastLeaf leaf;
    raycast_open_leaf(&walk->descent, child, &leaf);
    if (!leaf.cells) return;
    for (int axis = 0; axis < 3; axis++) {
        unsigned facing_rays = walk->octant >> axis & 1 ? 0x0f : 0xf0;
        leaf.faces[axis] &= isinf(walk->inverse[axis]) ? 0 : facing_rays;
    }
    RaycastSlices slices;
    raycast_slice_leaf(leaf.cells, &slices);
    for (; vectors; vectors &= vectors - 1) {
        int slot = __builtin_ctz(vectors), vector = walk->first_vector + slot;
        hit_layers(walk, vector, &leaf, &slices);
        walk->beam->cost[vector] += RAYCAST_LEAF_COST;
        note_if_finished(walk, slot);
    }
}

static void visit_branch(Walk *walk, const RaycastNode *node, uint32_t vectors) {
    RaycastChildren children;
    walk->descent.tracer->nodes++;
    raycast_load_children(&walk->descent, node, &children);
    Floats low[3], high[3], greatest[MEASURES];
    float farthest = 3 * (walk->spread + (float)(1 << node->level));
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = floats_from_ints(children.low[axis]);
        high[axis] = floats_from_ints(children.high[axis]);
        farthest += fabsf((float)(node->origin.at[axis] - walk->descent.anchor.at[axis]));
    }
    measure(walk, low, high, farthest * 0x1p-18f, greatest);
    Ints misses = ints(0);
    SIMD_UNROLL
    for (int index = 0; index < MEASURES; index++)
        misses |= floats_less(greatest[index], floats(walk->least_of_all[index]));
    unsigned near = children.present & ~ints_sign_bits(misses);

    for (unsigned todo = raycast_front_to_back(near, walk->octant); todo; todo &= todo - 1) {
        int index = __builtin_ctz(todo) ^ walk->octant;
        uint32_t covered = vectors_near(walk, greatest, index, vectors & walk->unfinished);
        if (!covered) continue;
        RaycastChild child;
        raycast_open_child(&walk->descent, node, &children, index, &child);
        if (child.kind == RAYCAST_UNBUILT && vectors_entering(walk, &child.box, covered))
            raycast_build_child(&walk->descent, &children, index, &child);
        if (child.kind == RAYCAST_BRANCH) visit_branch(walk, &child.node, covered);
        if (child.kind == RAYCAST_LEAF) visit_leaf(walk, &child, covered);
        if (child.kind == RAYCAST_SOLID) visit_solid(walk, &child, covered);
    }
}

static void walk_batch(Walk *walk) {
    int vector = walk->first_vector + __builtin_ctz(walk->unfinished);
    int lane = __builtin_ctz(ints_sign_bits(walk->beam->rays[vector].key));
    RaycastRay ray = raycast_beam_ray(walk->beam, vector, lane);
    walk->descent.anchor = ray.origin.cell;
    for (int axis = 0; axis < 3; axis++) {
        walk->direction[axis] = ray.direction[axis];
        walk->inverse[axis] = ray.inverse[axis];
    }
    walk->octant = raycast_descending_axes(&ray);
    bound_rays(walk);
    for (int order = 0; order < 8 && walk->unfinished; order++) {
        RaycastChild root = raycast_open_root(&walk->descent, order ^ walk->octant);
        if (root.kind == RAYCAST_BRANCH) visit_branch(walk, &root.node, walk->unfinished);
        if (root.kind == RAYCAST_SOLID) visit_solid(walk, &root, walk->unfinished);
    }
}

void raycast_walk_parallel(RaycastTracer *tracer, const RaycastQuery *query, RaycastBeam *beam) {
    for (int first = 0; first < RAYCAST_VECTORS; first += BATCH_VECTORS) {
        uint32_t searching = 0;
        RAYCAST_EACH_VECTOR (vector, beam->blocks & (uint64_t)((1 << BATCH_BLOCKS) - 1)
                                                        << first / 2)
            searching |= (uint32_t)(ints_sign_bits(beam->rays[vector].key) != 0)
                         << (vector - first);
        if (!searching) continue;
        Walk walk = {.descent = {.tracer = tracer, .query = query},
                     .beam = beam,
                     .first_vector = first,
                     .unfinished = searching};
        walk_batch(&walk);
    }
}
