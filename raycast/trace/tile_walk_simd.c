// The branches that a tile walks by itself.
#include "raycast/trace/tile_walk.h"

// A branch as one tile sees it.
typedef struct {
    RaycastSight sight;
    RaycastCover cover;
} Fork;

// Gives the children that cover an unfinished block, front to back.
SIMD_INLINE unsigned open_fork(const RaycastTileWalk *walk, Fork *fork, bool is_in_brick) {
    RaycastOutlines outlines;
    raycast_look_at(walk, &fork->sight, is_in_brick, &outlines);
    raycast_cover_blocks(&walk->projection, &outlines, &fork->cover);
    return fork->sight.children.present & raycast_covering(&fork->cover, walk->unfinished);
}

// In a brick, a child that is neither a branch nor a leaf is a solid box.
SIMD_INLINE void visit_in_brick(RaycastTileWalk *walk, const Fork *fork, int index,
                                uint64_t blocks) {
    const SvoBranch *branch = fork->sight.children.fine;
    const SvoRef ref = svo_branch_child(branch, index);
    const bool is_filled = branch->filled >> index & 1;
    if (!is_filled && svo_ref_is_leaf(ref))
        raycast_tile_visit_leaf(walk, &fork->sight, index, blocks);
    else if (is_filled || raycast_box_stops_rays(&walk->descent, ref))
        raycast_tile_visit_solid(walk, &fork->sight, index, fork->sight.node.detail, blocks);
}

SIMD_INLINE void visit_leaves(RaycastTileWalk *walk, const Fork *fork) {
    const int eye_octant = fork->sight.eye_octant;
    const unsigned visible =
        fork->sight.children.present & raycast_covering(&fork->cover, walk->unfinished);
    for (unsigned todo = raycast_front_to_back(visible, eye_octant); todo; todo &= todo - 1) {
        const int index = __builtin_ctz(todo) ^ eye_octant;
        const uint64_t blocks = raycast_covered_by(&fork->cover, index) & walk->unfinished;
        if (blocks) visit_in_brick(walk, fork, index, blocks);
    }
}

// All its eighths are opened first, so that the long chains of their arithmetic overlap.
static void visit_brick(RaycastTileWalk *walk, const RaycastNode *node) {
    Fork top, eighths[8];
    top.sight.node = *node;
    const unsigned visible = open_fork(walk, &top, true);
    if (!visible) return;
    if (!walk->beam->has_rays) raycast_beam_make_rays(walk->beam);
    if (node->level == node->detail + SVO_LEAF_LEVEL + 1) {
        visit_leaves(walk, &top);
        return;
    }
    const SvoBranch *branch = top.sight.children.fine;
    unsigned forks = 0;
    SIMD_UNROLL
    for (int index = 0; index < 8; index++)
        forks |= (unsigned)(svo_ref_variant(svo_branch_child(branch, index)) == SVO_BRANCH)
                 << index;
    forks &= visible & ~(unsigned)branch->filled;
    for (unsigned todo = forks; todo; todo &= todo - 1) {
        const int index = __builtin_ctz(todo);
        raycast_place_child(node, branch, index, &eighths[index].sight.node);
        open_fork(walk, &eighths[index], true);
    }
    const int eye_octant = top.sight.eye_octant;
    for (unsigned todo = raycast_front_to_back(visible, eye_octant); todo; todo &= todo - 1) {
        const int index = __builtin_ctz(todo) ^ eye_octant;
        const uint64_t blocks = raycast_covered_by(&top.cover, index) & walk->unfinished;
        if (forks >> index & 1)
            visit_leaves(walk, &eighths[index]);
        else if (blocks)
            visit_in_brick(walk, &top, index, blocks);
    }
}

void raycast_tile_visit_branch(RaycastTileWalk *walk, const RaycastNode *node) {
    if (node->detail != RAYCAST_ABOVE_BRICKS) {
        visit_brick(walk, node);
        return;
    }
    Fork fork;
    fork.sight.node = *node;
    const unsigned visible = open_fork(walk, &fork, false);
    const int eye_octant = fork.sight.eye_octant;
    raycast_prefetch_children(&walk->descent, &fork.sight.children, visible);
    for (unsigned todo = raycast_front_to_back(visible, eye_octant); todo; todo &= todo - 1) {
        const int index = __builtin_ctz(todo) ^ eye_octant;
        // A nearer sibling may have finished them since.
        const uint64_t blocks = raycast_covered_by(&fork.cover, index) & walk->unfinished;
        RaycastChild child;
        if (blocks && raycast_tile_reach_child(walk, &fork.sight, index, blocks, &child))
            raycast_tile_visit_branch(walk, &child.node);
    }
}
