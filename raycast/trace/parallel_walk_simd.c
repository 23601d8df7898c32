// Coarse-to-fine skipping for parallel rays: the sun's, and those of an orthographic picture. A beam
// walks the tree once, front to back. Seen along the rays, a box is a hexagon, and so is the bound
// kept round each block's rays; a branch only compares hexagons.
#include "raycast/trace/hexagons.h"
#include "raycast/trace/slab.h"

typedef struct {
    RaycastDescent descent;
    RaycastBeam *beam;
    RaycastHexagons hexagons;
    float inverse[3];
    uint64_t unfinished; // Blocks.
} Walk;

// A box's planes in the world, in the order that the rays cross them.
typedef struct {
    uint32_t near[3], far[3];
} Planes;

SIMD_INLINE Planes planes_of(const Walk *walk, const CoreBox *box) {
    Planes planes;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        bool descends = walk->hexagons.octant >> axis & 1;
        uint32_t anchor = (uint32_t)walk->descent.anchor.at[axis];
        uint32_t low = (uint32_t)box->low.at[axis], high = (uint32_t)box->high.at[axis];
        planes.near[axis] = anchor + (descends ? high : low);
        planes.far[axis] = anchor + (descends ? low : high);
    }
    return planes;
}

SIMD_INLINE RaycastSlabs slabs_of(const Walk *walk, int vector, const Planes *planes) {
    const RaycastOrigins *origins = &walk->beam->origins[vector];
    Floats near[3], far[3], inverse[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        Uints cell = (Uints)origins->cell[axis];
        Floats fraction = origins->fraction[axis];
        near[axis] = raycast_plane_distance((Ints)(planes->near[axis] - cell), fraction);
        far[axis] = raycast_plane_distance((Ints)(planes->far[axis] - cell), fraction);
        inverse[axis] = floats(walk->inverse[axis]);
    }
    return raycast_ordered_slabs(near, far, inverse);
}

SIMD_INLINE void note_if_finished(Walk *walk, int block) {
    const RaycastRays *rays = &walk->beam->rays[2 * block];
    bool finished = ints_sign_bits(rays[0].key | rays[1].key) == 0;
    walk->unfinished &= ~((uint64_t)finished << block);
}

static void visit_solid(Walk *walk, const RaycastChild *child, uint64_t blocks) {
    const Planes planes = planes_of(walk, &child->box);
    RaycastBeam *beam = walk->beam;
    for (; blocks; blocks &= blocks - 1) {
        int block = __builtin_ctzll(blocks);
        SIMD_UNROLL
        for (int vector = 2 * block; vector < 2 * block + 2; vector++) {
            RaycastSlabs slabs = slabs_of(walk, vector, &planes);
            raycast_hit_solid(beam, vector, &slabs, child->node.detail);
            if (beam->counts_cost) beam->cost[vector]++;
        }
        note_if_finished(walk, block);
    }
}

// Lists the vectors of which some searching ray may enter the box, and gives their number.
static int list_entering(const Walk *walk, const CoreBox *box, uint64_t blocks,
                         int vectors[RAYCAST_VECTORS]) {
    const Planes planes = planes_of(walk, box);
    int count = 0;
    for (; blocks; blocks &= blocks - 1) {
        int first = 2 * __builtin_ctzll(blocks);
        SIMD_UNROLL
        for (int vector = first; vector < first + 2; vector++) {
            RaycastSlabs slabs = slabs_of(walk, vector, &planes);
            vectors[count] = vector;
            count += ints_sign_bits(raycast_may_enter(&slabs) & walk->beam->rays[vector].key) != 0;
        }
    }
    return count;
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
                                                           floats(walk->hexagons.direction[u_axis]));
            Ints v = (Ints)floats_roughly_subtract_product(start[v_axis], time,
                                                           floats(walk->hexagons.direction[v_axis]));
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

__attribute__((noinline)) static void visit_leaf(Walk *walk, const RaycastChild *child, uint64_t blocks) {
    int vectors[RAYCAST_VECTORS];
    int count = list_entering(walk, &child->box, blocks, vectors);
    if (count == 0) return;
    RaycastLeaf leaf;
    raycast_open_leaf(&walk->descent, child, &leaf);
    if (!leaf.cells) return;
    for (int axis = 0; axis < 3; axis++) {
        unsigned facing_rays = walk->hexagons.octant >> axis & 1 ? 0x0f : 0xf0;
        leaf.faces[axis] &= isinf(walk->inverse[axis]) ? 0 : facing_rays;
    }
    RaycastSlices slices;
    raycast_slice_leaf(leaf.cells, &slices);
    for (int index = 0; index < count; index++) {
        int vector = vectors[index];
        hit_layers(walk, vector, &leaf, &slices);
        if (walk->beam->counts_cost) walk->beam->cost[vector] += RAYCAST_LEAF_COST;
        note_if_finished(walk, vector / 2);
    }
}

static bool is_entered(const Walk *walk, const CoreBox *box, uint64_t blocks) {
    int vectors[RAYCAST_VECTORS];
    return list_entering(walk, box, blocks, vectors) > 0;
}

static void visit_branch(Walk *walk, const RaycastNode *node, uint64_t blocks) {
    const RaycastHexagons *hexagons = &walk->hexagons;
    RaycastChildren children;
    walk->descent.tracer->nodes++;
    raycast_load_children(&walk->descent, node, &children);
    Floats greatest[RAYCAST_MEASURES];
    raycast_measure_children(hexagons, walk->descent.anchor, node, &children, greatest);
    unsigned near = children.present & raycast_children_near(hexagons, greatest, blocks);
    raycast_prefetch_children(&walk->descent, &children, near);

    for (unsigned todo = raycast_front_to_back(near, hexagons->octant); todo; todo &= todo - 1) {
        int index = __builtin_ctz(todo) ^ hexagons->octant;
        uint64_t covered =
            raycast_blocks_near(hexagons, greatest, index, blocks & walk->unfinished);
        if (!covered) continue;
        RaycastChild child;
        raycast_open_child(&walk->descent, node, &children, index, &child);
        if (child.kind == RAYCAST_UNBUILT && is_entered(walk, &child.box, covered))
            raycast_build_child(&walk->descent, &children, index, &child);
        if (child.kind == RAYCAST_BRANCH) visit_branch(walk, &child.node, covered);
        if (child.kind == RAYCAST_LEAF) visit_leaf(walk, &child, covered);
        if (child.kind == RAYCAST_SOLID) visit_solid(walk, &child, covered);
    }
}

void raycast_walk_parallel(RaycastTracer *tracer, const RaycastQuery *query, RaycastBeam *beam) {
    Walk walk;
    walk.beam = beam;
    walk.unfinished = beam->blocks;
    for (uint64_t rest = beam->blocks; rest; rest &= rest - 1)
        note_if_finished(&walk, __builtin_ctzll(rest));
    if (!walk.unfinished) return;
    int vector = 2 * __builtin_ctzll(walk.unfinished);
    vector += ints_sign_bits(beam->rays[vector].key) == 0;
    const RaycastRay first =
        raycast_beam_ray(beam, vector, __builtin_ctz(ints_sign_bits(beam->rays[vector].key)));
    walk.descent = (RaycastDescent){tracer, query, first.origin.cell};
    memcpy(walk.inverse, first.inverse, sizeof walk.inverse);
    raycast_bound_blocks(&walk.hexagons, beam, &first, walk.unfinished);
    for (int order = 0; order < 8 && walk.unfinished; order++) {
        RaycastChild root = raycast_open_root(&walk.descent, order ^ walk.hexagons.octant);
        if (root.kind == RAYCAST_BRANCH) visit_branch(&walk, &root.node, walk.unfinished);
        if (root.kind == RAYCAST_SOLID) visit_solid(&walk, &root, walk.unfinished);
    }
}
