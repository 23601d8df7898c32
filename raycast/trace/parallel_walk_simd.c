#include "raycast/trace/parallel_walk.h"

#include "raycast/trace/few_shapes.h"
#include "raycast/trace/shapes.h"

// Up to here it is quicker to test each block against all the children than the other way round.
enum { FEW_BLOCKS = 24 };

// Listing them first spares a branch on each, which would be unpredictable.
SIMD_INLINE void list_entrants(const RaycastParallelWalk *walk, const RaycastHexagon *box,
                               uint64_t blocks, RaycastEntrants *entrants) {
    size_t count = 0;
    RAYCAST_EACH_BLOCK (block, blocks) {
        SIMD_UNROLL
        for (size_t part = 0; part < RAYCAST_BLOCK_VECTORS; part++) {
            const size_t vector = RAYCAST_BLOCK_VECTORS * block + part;
            const Ints misses = raycast_rays_miss(&walk->hexagons, box, vector);
            entrants->vectors[count] = (uint32_t)vector;
            count += ints_sign_bits(walk->beam->rays[vector].key & ~misses) != 0;
        }
    }
    entrants->count = count;
}

// A block's bound is loose where its rays start far apart, as on distant ground.
SIMD_INLINE uint64_t blocks_entering(const RaycastParallelWalk *walk, const RaycastHexagon *box,
                                     uint64_t blocks) {
    uint64_t entering = 0;
    RAYCAST_EACH_BLOCK (block, blocks) {
        Ints enters = ints(0);
        SIMD_UNROLL
        for (size_t part = 0; part < RAYCAST_BLOCK_VECTORS; part++) {
            const size_t vector = RAYCAST_BLOCK_VECTORS * block + part;
            enters |=
                walk->beam->rays[vector].key & ~raycast_rays_miss(&walk->hexagons, box, vector);
        }
        entering |= (uint64_t)(ints_sign_bits(enters) != 0) << block;
    }
    return entering;
}

SIMD_INLINE float farthest_of(const RaycastParallelWalk *walk, const RaycastNode *node) {
    float farthest = 3 * ((float)walk->hexagons.spread + (float)(1 << node->level));
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        farthest += fabsf((float)(node->origin.at[axis] - walk->descent.anchor.at[axis]));
    return farthest;
}

SIMD_INLINE unsigned boxes_near_beam(const RaycastHexagons *hexagons,
                                     const RaycastBoxWords *boxes) {
    return ints8_sign_bits(raycast_boxes_near(boxes, hexagons->of_beam, 1));
}

// Gives the children that are near some of the blocks.
SIMD_INLINE unsigned cover_blocks(const RaycastHexagons *hexagons, const RaycastBoxWords *boxes,
                                  unsigned present, uint64_t blocks, RaycastCover *cover) {
    if (__builtin_popcountll(blocks) <= FEW_BLOCKS) {
        raycast_cover_few_blocks(hexagons, boxes, blocks, cover);
        return present & raycast_covering(cover, blocks);
    }
    unsigned near = 0;
    for (unsigned rest = present & boxes_near_beam(hexagons, boxes); rest; rest &= rest - 1) {
        const int index = __builtin_ctz(rest);
        const RaycastHexagon box = raycast_hexagon_of(boxes, index);
        const uint64_t covered = blocks & raycast_blocks_near(hexagons, &box);
        cover->words[0][index] = (int32_t)(uint32_t)covered;
        cover->words[1][index] = (int32_t)(uint32_t)(covered >> 32);
        near |= (unsigned)(covered != 0) << index;
    }
    return near;
}

// A beam that is narrow beside a branch's children is as good as one ray.
static bool is_narrow(const RaycastHexagons *hexagons, const RaycastNode *node) {
    return hexagons->spread <= (1 << node->level) / 8;
}

static void meet_few_shapes(RaycastParallelWalk *walk, const RaycastNode *node,
                            const RaycastFewShapes *shapes, const RaycastEntrants *entrants) {
    uint64_t blocks = 0;
    for (size_t index = 0; index < entrants->count; index++)
        blocks |= raycast_block_bit((int)entrants->vectors[index]);
    RaycastBoxWords boxes;
    RaycastCover cover = {0};
    raycast_measure_boxes(&walk->hexagons, shapes->low, shapes->high, farthest_of(walk, node),
                          &boxes);
    if (cover_blocks(&walk->hexagons, &boxes, shapes->present, blocks, &cover))
        walk->unfinished &=
            ~raycast_meet_few_shapes(&walk->descent, shapes, &cover, blocks, walk->beam);
}

static __attribute__((noinline)) void visit_shaped_leaf(RaycastParallelWalk *walk,
                                                        const RaycastChild *child,
                                                        const RaycastEntrants *entrants) {
    RaycastFewShapes few;
    if (raycast_list_few_shapes(&walk->descent, &child->node, child->inherited, &few)) {
        if (few.has_cubes) raycast_parallel_visit_leaf(walk, child, entrants, few.cells);
        meet_few_shapes(walk, &child->node, &few, entrants);
        return;
    }
    RaycastLanes searching = {0};
    for (size_t index = 0; index < entrants->count; index++) {
        const int vector = (int)entrants->vectors[index];
        raycast_lanes_add(&searching, vector, ints_sign_bits(walk->beam->rays[vector].key));
    }
    raycast_parallel_visit_leaf(walk, child, entrants, 0);
    walk->unfinished |=
        raycast_meet_shapes(&walk->descent, &child->node, child->inherited, &searching, walk->beam);
}

SIMD_INLINE void visit_leaf(RaycastParallelWalk *walk, const RaycastChild *child,
                            const RaycastEntrants *entrants) {
    if (raycast_leaf_has_shapes(&walk->descent, child->node.ref))
        visit_shaped_leaf(walk, child, entrants);
    else
        raycast_parallel_visit_leaf(walk, child, entrants, 0);
}

static void visit_branch(RaycastParallelWalk *walk, const RaycastNode *node, uint64_t blocks) {
    const RaycastHexagons *hexagons = &walk->hexagons;
    RaycastChildren children;
    RaycastBoxWords boxes;
    RaycastCover cover;
    walk->descent.tracer->nodes++;
    raycast_load_children(&walk->descent, node, &children);
    raycast_measure_boxes(hexagons, children.low, children.high, farthest_of(walk, node), &boxes);
    const bool is_wide = !is_narrow(hexagons, node);
    const unsigned near = is_wide ? cover_blocks(hexagons, &boxes, children.present, blocks, &cover)
                                  : children.present & boxes_near_beam(hexagons, &boxes);
    for (unsigned todo = raycast_front_to_back(near, hexagons->octant); todo; todo &= todo - 1) {
        const int index = __builtin_ctz(todo) ^ hexagons->octant;
        uint64_t covered =
            (is_wide ? raycast_covered_by(&cover, index) : blocks) & walk->unfinished;
        if (!covered) continue;
        const RaycastHexagon box = raycast_hexagon_of(&boxes, index);
        const SvoBranch *parent = raycast_parent_of(&children, index);
        RaycastEntrants entrants;
        if (!svo_ref_is_branch(svo_branch_child(parent, index)) || parent->filled >> index & 1) {
            list_entrants(walk, &box, covered, &entrants);
            if (entrants.count == 0) continue;
        } else if (is_wide) {
            covered = blocks_entering(walk, &box, covered);
            if (!covered) continue;
        }
        RaycastChild child;
        raycast_open_child(&walk->descent, node, &children, index, &child);
        if (child.kind == RAYCAST_UNBUILT)
            raycast_build_child(&walk->descent, &children, index, &child);
        if (child.kind == RAYCAST_BRANCH) visit_branch(walk, &child.node, covered);
        if (child.kind == RAYCAST_LEAF) visit_leaf(walk, &child, &entrants);
        if (child.kind == RAYCAST_SOLID) raycast_parallel_visit_solid(walk, &child, &entrants);
    }
}

static void visit_root(RaycastParallelWalk *walk, int octant) {
    const RaycastChild root = raycast_open_root(&walk->descent, octant);
    if (root.kind == RAYCAST_BRANCH) visit_branch(walk, &root.node, walk->unfinished);
    if (root.kind != RAYCAST_SOLID) return;
    RaycastEntrants all = {.count = 0};
    RAYCAST_EACH_VECTOR (vector, walk->unfinished) all.vectors[all.count++] = (uint32_t)vector;
    raycast_parallel_visit_solid(walk, &root, &all);
}

// Most beams are near only one or two.
static unsigned roots_near(const RaycastParallelWalk *walk) {
    const RaycastTracer *tracer = walk->descent.tracer;
    const CoreBox *limits = &walk->descent.query->limits;
    RaycastChildren roots;
    roots.present = 0xff;
    float farthest = 3 * (float)walk->hexagons.spread;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const int32_t anchor = walk->descent.anchor.at[axis];
        memcpy(&roots.low[axis], tracer->root_lows[axis], sizeof(Ints8));
        memcpy(&roots.high[axis], tracer->root_highs[axis], sizeof(Ints8));
        roots.low[axis] -= anchor;
        roots.high[axis] -= anchor;
        farthest += fabsf((float)(limits->low.at[axis] - anchor)) +
                    fabsf((float)(limits->high.at[axis] - anchor));
    }
    raycast_cut_to_limits(&walk->descent, &roots);
    RaycastBoxWords boxes;
    raycast_measure_boxes(&walk->hexagons, roots.low, roots.high, farthest, &boxes);
    return roots.present & boxes_near_beam(&walk->hexagons, &boxes);
}

void raycast_walk_parallel(RaycastTracer *tracer, const RaycastQuery *query, RaycastBeam *beam) {
    RaycastParallelWalk walk;
    walk.beam = beam;
    walk.unfinished = 0;
    RAYCAST_EACH_BLOCK (block, beam->blocks)
        walk.unfinished |= (uint64_t)!raycast_block_is_finished(beam, block) << block;
    if (!walk.unfinished) return;
    int vector = RAYCAST_BLOCK_VECTORS * __builtin_ctzll(walk.unfinished);
    while (!ints_sign_bits(beam->rays[vector].key)) vector++;
    const RaycastRay first =
        raycast_beam_ray(beam, vector, __builtin_ctz(ints_sign_bits(beam->rays[vector].key)));
    walk.descent = (RaycastDescent){tracer, query, first.origin.cell};
    memcpy(walk.direction, first.direction, sizeof walk.direction);
    memcpy(walk.inverse, first.inverse, sizeof walk.inverse);
    raycast_bound_blocks(&walk.hexagons, beam, &first, walk.unfinished);
    const int octant = walk.hexagons.octant;
    for (unsigned todo = raycast_front_to_back(roots_near(&walk), octant); todo && walk.unfinished;
         todo &= todo - 1)
        visit_root(&walk, __builtin_ctz(todo) ^ octant);
}
