// Coarse-to-fine skipping for rays from one eye. A tile walks the tree once, front to back. Its
// state is one bit for each block of pixels that still has a searching ray, and branches never
// look at single rays.
#include "raycast/trace/leaf.h"
#include "raycast/trace/sights.h"
#include "raycast/trace/slab.h"

#define LEAST_KEPT_PIXELS 20.0f // Across a branch whose sight is remembered.

typedef struct {
    RaycastDescent descent;
    RaycastProjection projection;
    RaycastOrigin eye;
    RaycastBeam *beam;
    uint64_t unfinished;
    float least_kept; // A branch is worth remembering if its side is this share of its distance.
} Walk;

// A box's planes as distances from the eye, the nearer of each pair first.
typedef struct {
    Floats near[3], far[3];
    bool is_beside_eye; // The eye lies between a pair, so their order depends on the ray.
} Box;

SIMD_INLINE Box box_from_eye(const Walk *walk, const CoreBox *cells) {
    Box box = {.is_beside_eye = false};
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        int32_t low = cells->low.at[axis], high = cells->high.at[axis];
        box.near[axis] = floats((float)(low > 0 ? low : high) - walk->eye.fraction[axis]);
        box.far[axis] = floats((float)(low > 0 ? high : low) - walk->eye.fraction[axis]);
        box.is_beside_eye |= (low <= 0) & (high > 0);
    }
    return box;
}

// Callers pass a constant, and so get one loop for each case.
SIMD_INLINE RaycastSlabs slabs_of(const Box *box, const RaycastRays *rays, bool is_beside_eye) {
    return is_beside_eye ? raycast_slabs(box->near, box->far, rays->inverse)
                         : raycast_ordered_slabs(box->near, box->far, rays->inverse);
}

SIMD_INLINE void add_cost(RaycastBeam *beam, uint64_t blocks, uint32_t cost) {
    if (__builtin_expect(!beam->counts_cost, 1)) return;
    for (; blocks; blocks &= blocks - 1) beam->cost[__builtin_ctzll(blocks)] += cost;
}

SIMD_INLINE uint64_t bit_if_finished(const RaycastBeam *beam, size_t block) {
    return (uint64_t)raycast_block_is_finished(beam, block) << block;
}

SIMD_INLINE uint64_t hit_solid_blocks(RaycastBeam *beam, const Box *box, int detail,
                                      uint64_t blocks, bool is_beside_eye) {
    uint64_t finished = 0;
    for (; blocks; blocks &= blocks - 1) {
        size_t block = (size_t)__builtin_ctzll(blocks);
        SIMD_UNROLL
        for (size_t part = 0; part < RAYCAST_BLOCK_VECTORS; part++) {
            RaycastSlabs slabs =
                slabs_of(box, &beam->rays[RAYCAST_BLOCK_VECTORS * block + part], is_beside_eye);
            raycast_hit_solid(beam, (int)(RAYCAST_BLOCK_VECTORS * block + part), &slabs, detail);
        }
        finished |= bit_if_finished(beam, block);
    }
    return finished;
}

static __attribute__((noinline)) void visit_solid(Walk *walk, const RaycastChild *child,
                                                  uint64_t blocks) {
    Box box = box_from_eye(walk, &child->box);
    int detail = child->node.detail;
    add_cost(walk->beam, blocks, 1);
    walk->unfinished &= box.is_beside_eye
                            ? ~hit_solid_blocks(walk->beam, &box, detail, blocks, true)
                            : ~hit_solid_blocks(walk->beam, &box, detail, blocks, false);
}

SIMD_INLINE uint64_t test_blocks(const RaycastBeam *beam, const Box *box, uint64_t blocks,
                                 bool is_beside_eye) {
    uint64_t entering = 0;
    for (; blocks; blocks &= blocks - 1) {
        size_t block = (size_t)__builtin_ctzll(blocks);
        SIMD_UNROLL
        for (size_t part = 0; part < RAYCAST_BLOCK_VECTORS; part++) {
            const RaycastRays *rays = &beam->rays[RAYCAST_BLOCK_VECTORS * block + part];
            RaycastSlabs slabs = slabs_of(box, rays, is_beside_eye);
            bool enters = ints_sign_bits(raycast_may_enter(&slabs) & rays->key) != 0;
            entering |= (uint64_t)enters << block;
        }
    }
    return entering;
}

// Marks them all first, because a branch on each would be unpredictable.
SIMD_INLINE uint64_t vectors_entering(const Walk *walk, const CoreBox *cells, uint64_t blocks) {
    Box box = box_from_eye(walk, cells);
    return box.is_beside_eye ? test_blocks(walk->beam, &box, blocks, true)
                             : test_blocks(walk->beam, &box, blocks, false);
}

// A leaf's layers of faces, as seen from the eye.
typedef struct {
    Floats8 planes[3];
    RaycastSlices slices;
    unsigned visible[3];
    float start[3]; // Where a coordinate of raycast_look_up is at the eye.
    int32_t doubt;  // Fractions under this are too near an edge.
    bool holds_eye;
} Layers;

SIMD_INLINE void find_layers(const Walk *walk, const RaycastLeaf *leaf, Layers *layers) {
    float side = (float)(1 << leaf->detail);
    raycast_slice_leaf(leaf->cells, &layers->slices);
    uint32_t eye_in_leaf = 0;
    layers->doubt = 0;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        int32_t corner = leaf->origin.at[axis] - walk->eye.cell.at[axis];
        Floats8 planes = raycast_plane_distance8((RAYCAST_LAYER_PLANES << leaf->detail) + corner,
                                                 floats8(walk->eye.fraction[axis]));
        layers->planes[axis] = planes;
        // A face that looks up the axis is seen only if its plane is below the eye.
        layers->visible[axis] = leaf->faces[axis] & (ints8_sign_bits((Ints8)planes) ^ 0xf0);
        int32_t error = raycast_error_bound_of(corner >> leaf->detail);
        float far_corner = planes[3];
        layers->start[axis] = far_corner + (RAYCAST_FIXED_POINT + (float)error * 0x1p-16f) * side;
        layers->doubt = core_max(layers->doubt, 2 * error);
        eye_in_leaf |= (uint32_t)-corner;
    }
    layers->holds_eye = eye_in_leaf >> leaf->detail < SVO_LEAF_SIDE;
}

SIMD_INLINE void hit_layers(RaycastBeam *beam, int vector, const RaycastLeaf *leaf,
                            const Layers *layers, bool holds_eye) {
    const RaycastRays *rays = &beam->rays[vector];
    Ints fixed_point = ints(raycast_fixed_point_halves(leaf->detail));
    Ints keys = ints(RAYCAST_NO_HIT), least_fraction = ints(-1);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const int u_axis = raycast_u_axis(axis), v_axis = raycast_v_axis(axis);
        Floats u_slope = rays->direction[u_axis] * rays->inverse[axis];
        Floats v_slope = rays->direction[v_axis] * rays->inverse[axis];
        Floats u_start = floats(layers->start[u_axis]), v_start = floats(layers->start[v_axis]);
        Floats nearest = -rays->inverse[axis]; // Behind the eye, which is no hit.
        for (uint64_t rest = layers->visible[axis]; rest; rest &= rest - 1) {
            size_t layer = (size_t)__builtin_ctzll(rest);
            Floats plane = floats(layers->planes[axis][layer]);
            Ints u = (Ints)floats_roughly_subtract_product(u_start, plane, u_slope);
            Ints v = (Ints)floats_roughly_subtract_product(v_start, plane, v_slope);
            least_fraction = halves_min(least_fraction, halves_min(u, v));
            Ints solid = raycast_look_up(layers->slices.of[axis][layer], u, v, fixed_point);
            if (holds_eye) solid &= ~((Ints)plane ^ (Ints)rays->inverse[axis]); // Not behind it.
            nearest = floats_select(solid, plane, nearest);
        }
        keys = ints_min_unsigned(keys, raycast_keys(nearest * rays->inverse[axis], axis));
    }
    Ints doubtful = (least_fraction & 0xffff) - layers->doubt;
    raycast_keep_leaf_hits(leaf, beam, vector, keys, doubtful);
}

SIMD_INLINE uint64_t hit_leaf_vectors(RaycastBeam *beam, const RaycastLeaf *leaf,
                                      const Layers *layers, uint64_t todo, bool holds_eye) {
    uint64_t finished = 0;
    for (; todo; todo &= todo - 1) {
        size_t block = (size_t)__builtin_ctzll(todo);
        for (size_t part = 0; part < RAYCAST_BLOCK_VECTORS; part++)
            hit_layers(beam, (int)(RAYCAST_BLOCK_VECTORS * block + part), leaf, layers, holds_eye);
        finished |= bit_if_finished(beam, block);
    }
    return finished;
}

static __attribute__((noinline)) void visit_leaf_round_eye(Walk *walk, const RaycastLeaf *leaf,
                                                           const Layers *layers, uint64_t todo) {
    int detail = leaf->detail;
    if (leaf->cells >> svo_mask_index_of(walk->eye.cell, detail) & 1) {
        const RaycastChild own_cell = {.box.high = {{1, 1, 1}}, .node.detail = detail};
        visit_solid(walk, &own_cell, walk->unfinished);
    } else {
        walk->unfinished &= ~hit_leaf_vectors(walk->beam, leaf, layers, todo, true);
    }
}

static __attribute__((noinline)) void visit_leaf(Walk *walk, const RaycastChild *child,
                                                 uint64_t blocks) {
    __builtin_prefetch(svo_reader_record(walk->descent.tracer->reader, child->node.ref));
    uint64_t todo = vectors_entering(walk, &child->box, blocks);
    if (!todo) return;
    RaycastLeaf leaf;
    raycast_open_leaf(&walk->descent, child, &leaf);
    if (!leaf.cells) return;
    add_cost(walk->beam, todo, RAYCAST_LEAF_COST);
    Layers layers;
    find_layers(walk, &leaf, &layers);
    if (layers.holds_eye)
        visit_leaf_round_eye(walk, &leaf, &layers, todo);
    else
        walk->unfinished &= ~hit_leaf_vectors(walk->beam, &leaf, &layers, todo, false);
}

SIMD_INLINE void look_at(const Walk *walk, const RaycastNode *node, float farthest,
                         RaycastSight *sight) {
    RaycastChildren *children = &sight->children;
    raycast_load_children(&walk->descent, node, children);
    Floats8 low[3], high[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = raycast_plane_distance8(children->low[axis], floats8(walk->eye.fraction[axis]));
        high[axis] =
            raycast_plane_distance8(children->high[axis], floats8(walk->eye.fraction[axis]));
    }
    raycast_outline(&walk->projection, low, high, farthest * 0x1p-18f, children->present,
                    &sight->outlines);
}

// Fills in `own`, unless the branch is large enough to be remembered.
SIMD_INLINE const RaycastSight *sight_of(const Walk *walk, const RaycastNode *node, float farthest,
                                         RaycastSight *own) {
    RaycastSights *sights = walk->descent.tracer->sights;
    if ((float)(1 << node->level) > walk->least_kept * farthest && sights) {
        uint64_t tag = (uint64_t)walk->descent.query->view << 32 | node->ref;
        size_t slot = (tag * 0x9e3779b97f4a7c15U >> 40) % RAYCAST_SIGHTS_A_LEVEL;
        own = &sights->of[node->level][slot];
        if (sights->tags[node->level][slot] == tag) return own;
        sights->tags[node->level][slot] = tag;
    }
    look_at(walk, node, farthest, own);
    return own;
}

static void visit_branch(Walk *walk, const RaycastNode *node) {
    walk->descent.tracer->nodes++;
    int32_t half_side = 1 << (node->level - 1);
    int eye_octant = 0;
    float farthest = 3 * (float)half_side;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        int32_t middle = node->origin.at[axis] - walk->eye.cell.at[axis] + half_side;
        eye_octant |= (middle <= 0) << axis;
        farthest += fabsf((float)middle);
    }
    RaycastSight own;
    const RaycastSight *sight = sight_of(walk, node, farthest, &own);
    const RaycastChildren *children = &sight->children;
    Ints8 blocks[2];
    raycast_cover_blocks(&walk->projection, &sight->outlines, blocks);
    Ints8 wanted = (blocks[0] & (int32_t)(uint32_t)walk->unfinished) |
                   (blocks[1] & (int32_t)(uint32_t)(walk->unfinished >> 32));
    unsigned visible = children->present & ~ints8_sign_bits(ints8_equal(wanted, ints8(0)));
    if (sight == &own) raycast_prefetch_children(&walk->descent, children, visible);

    for (unsigned todo = raycast_front_to_back(visible, eye_octant); todo; todo &= todo - 1) {
        int index = __builtin_ctz(todo) ^ eye_octant;
        uint64_t covered = (uint32_t)blocks[0][index] | (uint64_t)(uint32_t)blocks[1][index] << 32;
        covered &= walk->unfinished; // A nearer sibling may have finished them since.
        if (!covered) continue;
        RaycastChild child;
        raycast_open_child(&walk->descent, node, children, index, &child);
        if (child.kind != RAYCAST_BRANCH && !walk->beam->has_rays)
            raycast_beam_make_rays(walk->beam);
        if (child.kind == RAYCAST_UNBUILT) {
            uint64_t entering = vectors_entering(walk, &child.box, covered);
            if (!entering) continue;
            raycast_build_child(&walk->descent, children, index, &child);
        }
        if (child.kind == RAYCAST_BRANCH) {
            visit_branch(walk, &child.node);
        } else if (child.kind == RAYCAST_LEAF) {
            visit_leaf(walk, &child, covered);
        } else if (child.kind == RAYCAST_SOLID) {
            visit_solid(walk, &child, covered);
        }
    }
}

void raycast_walk_tile(RaycastTracer *tracer, const RaycastQuery *query, RaycastBeam *beam) {
    const float *down = beam->pinhole.down;
    Walk walk = {
        .descent = {tracer, query, beam->pinhole.eye.cell},
        .projection = raycast_projection(&beam->pinhole),
        .eye = beam->pinhole.eye,
        .beam = beam,
        .unfinished = beam->blocks,
        .least_kept = query->view ? LEAST_KEPT_PIXELS * sqrtf(down[0] * down[0] +
                                                              down[1] * down[1] + down[2] * down[2])
                                  : INFINITY,
    };
    int eye_octant = 0;
    for (int axis = 0; axis < 3; axis++)
        eye_octant |= (walk.eye.cell.at[axis] >= tracer->split.at[axis]) << axis;
    for (int order = 0; order < 8 && walk.unfinished; order++) {
        RaycastChild root = raycast_open_root(&walk.descent, order ^ eye_octant);
        if (root.kind == RAYCAST_BRANCH) visit_branch(&walk, &root.node);
        if (root.kind != RAYCAST_SOLID) continue;
        raycast_beam_make_rays(beam);
        visit_solid(&walk, &root, walk.unfinished);
    }
}
