// Coarse-to-fine skipping for parallel rays: the sun's, and those of an orthographic picture. A
// beam walks the tree once, front to back. Seen along the rays, a box is a hexagon, and so is the
// bound kept round each block's rays; a branch only compares hexagons.
#include "raycast/trace/hexagons.h"
#include "raycast/trace/leaf.h"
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
    bool finished = raycast_block_is_finished(walk->beam, (size_t)block);
    walk->unfinished &= ~((uint64_t)finished << block);
}

static void visit_solid(Walk *walk, const RaycastChild *child, uint64_t blocks) {
    const Planes planes = planes_of(walk, &child->box);
    RaycastBeam *beam = walk->beam;
    for (; blocks; blocks &= blocks - 1) {
        int block = __builtin_ctzll(blocks);
        SIMD_UNROLL
        for (int part = 0; part < RAYCAST_BLOCK_VECTORS; part++) {
            const int vector = RAYCAST_BLOCK_VECTORS * block + part;
            RaycastSlabs slabs = slabs_of(walk, vector, &planes);
            raycast_hit_solid(beam, vector, &slabs, child->node.detail);
        }
        if (beam->counts_cost) beam->cost[block]++;
        note_if_finished(walk, block);
    }
}

// Lists the vectors of which some searching ray may enter the box, and gives their number.
static int list_entering(const Walk *walk, const CoreBox *box, uint64_t blocks,
                         int vectors[RAYCAST_VECTORS]) {
    const Planes planes = planes_of(walk, box);
    int count = 0;
    for (; blocks; blocks &= blocks - 1) {
        int first = RAYCAST_BLOCK_VECTORS * __builtin_ctzll(blocks);
        SIMD_UNROLL
        for (int vector = first; vector < first + RAYCAST_BLOCK_VECTORS; vector++) {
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

// A leaf's layers of faces that look at the rays, axis by axis.
typedef struct {
    int ends[3];
    int32_t planes[12]; // From the leaf's origin.
    uint32_t slices[12];
} Layers;

SIMD_INLINE void list_layers(const Walk *walk, const RaycastLeaf *leaf, Layers *layers) {
    RaycastSlices slices;
    raycast_slice_leaf(leaf->cells, &slices);
    int count = 0;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const bool descends = walk->hexagons.octant >> axis & 1;
        const unsigned faces = isinf(walk->inverse[axis]) ? 0 : leaf->faces[axis];
        SIMD_UNROLL
        for (int step = 0; step < 4; step++) {
            const int layer = descends ? step : 4 + step;
            layers->planes[count] = (descends ? 1 + step : 3 - step) << leaf->detail;
            layers->slices[count] = slices.of[axis][layer];
            count += (int)(faces >> layer & 1);
        }
        layers->ends[axis] = count;
    }
}

SIMD_INLINE void hit_layers(Walk *walk, int vector, const RaycastLeaf *leaf, const Layers *layers) {
    const int detail = leaf->detail;
    const RaycastOrigins *origins = &walk->beam->origins[vector];
    const int32_t side = 1 << detail;
    Ints corner[3], size = ints(0);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        corner[axis] = (Ints)((uint32_t)leaf->origin.at[axis] - (Uints)origins->cell[axis]);
        size = ints_max(size, corner[axis] ^ corner[axis] >> 31);
    }
    const Ints error = raycast_error_bound(size >> detail);
    const Floats offset = (RAYCAST_FIXED_POINT + floats_from_ints(error) * 0x1p-16f) * (float)side;
    Floats start[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        start[axis] =
            raycast_plane_distance(corner[axis] + 4 * side, origins->fraction[axis]) + offset;
    const Ints fixed_point = ints(raycast_fixed_point_halves(detail));
    Ints keys =
        ints_select(starts_inside(leaf, corner), ints(RAYCAST_INSIDE), ints(RAYCAST_NO_HIT));
    Ints least_fraction = ints(-1);
    int layer = 0;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const int u_axis = raycast_u_axis(axis), v_axis = raycast_v_axis(axis);
        const float *direction = walk->hexagons.direction;
        for (; layer < layers->ends[axis]; layer++) {
            Floats time = raycast_plane_distance(corner[axis] + layers->planes[layer],
                                                 origins->fraction[axis]) *
                          walk->inverse[axis];
            Ints u = (Ints)floats_roughly_subtract_product(start[u_axis], time,
                                                           floats(direction[u_axis]));
            Ints v = (Ints)floats_roughly_subtract_product(start[v_axis], time,
                                                           floats(direction[v_axis]));
            Ints behind = (Ints)time >> 31;
            least_fraction = halves_min(least_fraction, halves_min(u, v) | behind);
            Ints solid = raycast_look_up(layers->slices[layer], u, v, fixed_point);
            keys = ints_min_unsigned(keys, raycast_keys(time, axis) | (~solid & INT32_MIN));
        }
    }
    Ints doubtful = (least_fraction & 0xffff) - (error + error);
    raycast_keep_leaf_hits(leaf, walk->beam, vector, walk->beam->rays[vector].key, keys, doubtful);
}

static void visit_leaf(Walk *walk, const RaycastChild *child, uint64_t blocks) {
    int vectors[RAYCAST_VECTORS];
    int count = list_entering(walk, &child->box, blocks, vectors);
    if (count == 0) return;
    RaycastLeaf leaf;
    raycast_open_leaf(&walk->descent, &child->node, child->inherited, &leaf);
    if (!leaf.cells) return;
    Layers layers;
    list_layers(walk, &leaf, &layers);
    for (int index = 0; index < count; index++) {
        int vector = vectors[index];
        hit_layers(walk, vector, &leaf, &layers);
        const int block = raycast_block_of(vector);
        if (walk->beam->counts_cost &&
            (index == 0 || raycast_block_of(vectors[index - 1]) != block))
            walk->beam->cost[block] += RAYCAST_LEAF_COST;
        note_if_finished(walk, block);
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
    Floats8 greatest[RAYCAST_MEASURES];
    raycast_measure_children(hexagons, walk->descent.anchor, node, &children, greatest);
    uint64_t rows_near = raycast_rows_near(hexagons, greatest, blocks);
    unsigned near = children.present & raycast_children_near(rows_near);
    raycast_prefetch_children(&walk->descent, &children, near);

    for (unsigned todo = raycast_front_to_back(near, hexagons->octant); todo; todo &= todo - 1) {
        int index = __builtin_ctz(todo) ^ hexagons->octant;
        uint64_t covered =
            blocks & walk->unfinished & raycast_blocks_in_rows_near(rows_near, index);
        covered = raycast_blocks_near(hexagons, greatest, index, covered);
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
    int vector = RAYCAST_BLOCK_VECTORS * __builtin_ctzll(walk.unfinished);
    while (!ints_sign_bits(beam->rays[vector].key)) vector++;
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
