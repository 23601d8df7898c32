// Parallel rays against solid boxes and leaves.
#include "raycast/trace/leaf.h"
#include "raycast/trace/parallel_walk.h"
#include "raycast/trace/slab.h"

#include <stdlib.h>

void raycast_parallel_visit_solid(RaycastParallelWalk *walk, const RaycastChild *child,
                                  const RaycastEntrants *entrants) {
    RaycastBeam *beam = walk->beam;
    Uints near_planes[3], far_planes[3]; // In the world, in the order that the rays cross them.
    Floats inverse[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const bool descends = walk->hexagons.octant >> axis & 1;
        const uint32_t anchor = (uint32_t)walk->descent.anchor.at[axis];
        const int32_t low = child->box.low.at[axis], high = child->box.high.at[axis];
        near_planes[axis] = (Uints)ints(descends ? high : low) + anchor;
        far_planes[axis] = (Uints)ints(descends ? low : high) + anchor;
        inverse[axis] = floats(walk->inverse[axis]);
    }
    uint64_t tested = 0, finished = 0;
    for (size_t index = 0; index < entrants->count; index++) {
        const size_t vector = entrants->vectors[index], block = vector / RAYCAST_BLOCK_VECTORS;
        const RaycastOrigins *origins = &beam->origins[vector];
        Floats near[3], far[3];
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            const Uints cell = (Uints)origins->cell[axis];
            near[axis] =
                raycast_plane_distance((Ints)(near_planes[axis] - cell), origins->fraction[axis]);
            far[axis] =
                raycast_plane_distance((Ints)(far_planes[axis] - cell), origins->fraction[axis]);
        }
        const RaycastSlabs slabs = raycast_ordered_slabs(near, far, inverse);
        raycast_hit_solid(beam, (int)vector, &slabs, child->node.detail);
        tested |= (uint64_t)1 << block;
        finished |= raycast_bit_if_finished(beam, block);
    }
    raycast_add_cost(beam, tested, 1);
    walk->unfinished &= ~finished;
}

// The sign says that a ray starts in one of the leaf's cells. `corner` is from the ray's own cell.
SIMD_INLINE Ints starts_inside(const RaycastLeaf *leaf, const Ints corner[3]) {
    Uints cell[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) cell[axis] = -(Uints)corner[axis] >> leaf->detail;
    Ints in_leaf = ints_equal((Ints)(cell[0] | cell[1] | cell[2]) & ~3, ints(0));
    Ints from_top = (Ints)(~(cell[0] | cell[1] << 2 | cell[2] << 4) & 63);
    return in_leaf & (ints_bit_from_top((uint32_t)(leaf->cells >> 32), from_top) |
                      ints_bit_from_top((uint32_t)leaf->cells, from_top ^ 32));
}

// A vector's trial, with where the leaf lies for each of its rays.
typedef struct {
    RaycastTrial trial;
    Ints corner[3];  // From the ray's cell.
    Floats start[3]; // Where a coordinate of raycast_look_up is at the ray's origin.
    const Floats *fraction;
} Attempt;

SIMD_INLINE void start_attempt(const RaycastBeam *beam, size_t vector, const RaycastLeaf *leaf,
                               float offset, Attempt *attempt) {
    const RaycastOrigins *origins = &beam->origins[vector];
    Ints corner[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        corner[axis] = (Ints)((uint32_t)leaf->origin.at[axis] - (Uints)origins->cell[axis]);
        attempt->corner[axis] = corner[axis];
        attempt->start[axis] =
            raycast_plane_distance(
                (Ints)((Uints)corner[axis] + (uint32_t)(SVO_LEAF_SIDE << leaf->detail)),
                origins->fraction[axis]) +
            offset;
    }
    attempt->fraction = origins->fraction;
    raycast_start_trial(vector, beam->rays[vector].key, &attempt->trial);
    attempt->trial.times[0] = ~starts_inside(leaf, corner) & RAYCAST_NO_HIT;
}

// The layers of faces that look at the rays. Layer 8 a + i is layer i of axis a.
SIMD_INLINE unsigned layers_facing(const RaycastParallelWalk *walk, const RaycastLeaf *leaf) {
    unsigned layers = 0;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const unsigned facing = walk->hexagons.octant >> axis & 1 ? 0x0f : 0xf0;
        layers |= (isinf(walk->inverse[axis]) ? 0 : leaf->faces[axis] & facing) << 8 * axis;
    }
    return layers;
}

SIMD_INLINE void try_layer(const RaycastParallelWalk *walk, const RaycastLeaf *leaf,
                           const RaycastSlices *slices, unsigned index, Attempt *attempts,
                           const Attempt *end) {
    const size_t axis = index / 8, u_axis = axis == 0, v_axis = 2 - axis / 2;
    const Uints plane = (Uints)ints(RAYCAST_LAYER_PLANES[index % 8] << leaf->detail);
    const Floats inverse = floats(walk->inverse[axis]), u_step = floats(walk->direction[u_axis]),
                 v_step = floats(walk->direction[v_axis]);
    const Ints fixed_point = ints(raycast_fixed_point_halves(leaf->detail));
    const uint32_t slice = slices->of[axis][index % 8];
    for (Attempt *attempt = attempts; attempt != end; attempt++) {
        const Floats time = raycast_plane_distance((Ints)((Uints)attempt->corner[axis] + plane),
                                                   attempt->fraction[axis]) *
                            inverse;
        raycast_try_crossing(&attempt->trial, axis, time,
                             floats_roughly_subtract_product(attempt->start[u_axis], time, u_step),
                             floats_roughly_subtract_product(attempt->start[v_axis], time, v_step),
                             slice, fixed_point);
    }
}

void raycast_parallel_visit_leaf(RaycastParallelWalk *walk, const RaycastChild *child,
                                 const RaycastEntrants *entrants, SvoMask left_out) {
    enum { BATCH = 128 / SIMD_LANES }; // Their attempts stay in the nearest cache.
    RaycastBeam *beam = walk->beam;
    RaycastLeaf leaf;
    raycast_open_leaf(&walk->descent, &child->node, child->inherited, &leaf);
    raycast_leave_out_shapes(&leaf, left_out);
    if (!leaf.cells) return;
    RaycastSlices slices;
    raycast_slice_leaf(leaf.cells, &slices);
    const unsigned layers = layers_facing(walk, &leaf);
    int32_t cells_away = 0;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        cells_away =
            core_max(cells_away, abs(leaf.origin.at[axis] - walk->descent.anchor.at[axis]));
    const int32_t error = raycast_error_bound((cells_away + walk->hexagons.spread) >> leaf.detail);
    const float offset = raycast_fixed_point_offset(error, leaf.detail);
    uint64_t tested = 0, finished = 0;
    for (size_t first = 0; first < entrants->count; first += BATCH) {
        Attempt attempts[BATCH], *end = attempts;
        for (size_t index = first; index < entrants->count && index < first + BATCH; index++)
            start_attempt(beam, entrants->vectors[index], &leaf, offset, end++);
        for (unsigned rest = layers; rest; rest &= rest - 1)
            try_layer(walk, &leaf, &slices, (unsigned)__builtin_ctz(rest), attempts, end);
        for (const Attempt *attempt = attempts; attempt != end; attempt++) {
            const size_t block = attempt->trial.vector / RAYCAST_BLOCK_VECTORS;
            raycast_end_trial(beam, &leaf, error, &attempt->trial);
            tested |= (uint64_t)1 << block;
            finished |= raycast_bit_if_finished(beam, block);
        }
    }
    raycast_add_cost(beam, tested, RAYCAST_LEAF_COST);
    walk->unfinished &= ~finished;
}
