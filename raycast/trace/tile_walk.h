// The parts of the tile walk, which is coarse-to-fine skipping for rays from one eye. A tile walks
// the tree once, front to back. Its state is one bit for each block of pixels that still has a
// searching ray, and branches never look at single rays.
#ifndef RAYCAST_TRACE_TILE_WALK_H
#define RAYCAST_TRACE_TILE_WALK_H
#include "raycast/trace/descent.h"
#include "raycast/trace/projection.h"
#include "raycast/trace/slab.h"

// For each row of blocks and each axis: bounds on how far a block's rays move along the other two
// axes, for each cell that they move along this one.
typedef struct {
    Floats8 least[RAYCAST_ROW_BLOCKS][3][2], most[RAYCAST_ROW_BLOCKS][3][2];
} RaycastSlopes;

typedef struct {
    RaycastDescent descent;
    RaycastProjection projection;
    RaycastOrigin eye;
    RaycastBeam *beam;
    uint64_t unfinished;
    uint64_t has_slopes; // Whole rows of blocks.
    RaycastSlopes slopes;
} RaycastTileWalk;

// What the eye makes of a branch, which is the same for every tile.
typedef struct {
    RaycastNode node;
    RaycastChildren children;
    Floats8 near[3], far[3]; // As in RaycastEyeBox.
    unsigned is_beside_eye;
    int eye_octant;
} RaycastSight;

// The eye is at most this far from any point of the node.
SIMD_INLINE float raycast_farthest(const RaycastTileWalk *walk, const RaycastNode *node) {
    int32_t half_side = 1 << (node->level - 1);
    float farthest = 3 * (float)half_side;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        farthest += fabsf((float)(node->origin.at[axis] - walk->eye.cell.at[axis] + half_side));
    return farthest;
}

// Fills in a sight of which the node is known. Callers that know it to be in a brick say so.
SIMD_INLINE void raycast_look_at(const RaycastTileWalk *walk, RaycastSight *sight, bool is_in_brick,
                                 RaycastOutlines *outlines) {
    const RaycastNode *node = &sight->node;
    RaycastChildren *children = &sight->children;
    walk->descent.tracer->nodes++;
    if (is_in_brick)
        raycast_load_brick_children(&walk->descent, node, children);
    else
        raycast_load_children(&walk->descent, node, children);
    Floats8 low[3], high[3];
    Ints8 is_beside_eye = ints8(0);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = raycast_plane_distance8(children->low[axis], floats8(walk->eye.fraction[axis]));
        high[axis] =
            raycast_plane_distance8(children->high[axis], floats8(walk->eye.fraction[axis]));
        sight->near[axis] = floats8_select((Ints8)low[axis], high[axis], low[axis]);
        sight->far[axis] = floats8_select((Ints8)low[axis], low[axis], high[axis]);
        is_beside_eye |= (Ints8)low[axis] ^ (Ints8)high[axis];
    }
    sight->is_beside_eye = ints8_sign_bits(is_beside_eye);
    sight->eye_octant = raycast_octant_towards(node, walk->eye.cell);
    raycast_outline(&walk->projection, low, high, raycast_farthest(walk, node) * 0x1p-18f,
                    children->present, outlines);
}

SIMD_INLINE RaycastEyeBox raycast_box_in_sight(const RaycastSight *sight, int index) {
    return (RaycastEyeBox){{sight->near[0][index], sight->near[1][index], sight->near[2][index]},
                           {sight->far[0][index], sight->far[1][index], sight->far[2][index]},
                           sight->is_beside_eye >> index & 1};
}

// Each of these traces the rays of some unfinished blocks, and notes those that it finishes.
#define raycast_tile_visit_box SIMD_NAME(raycast_tile_visit_box)
void raycast_tile_visit_box(RaycastTileWalk *walk, const CoreBox *box, int detail, uint64_t blocks);
#define raycast_tile_visit_solid SIMD_NAME(raycast_tile_visit_solid)
void raycast_tile_visit_solid(RaycastTileWalk *walk, const RaycastSight *parent, int index,
                              int detail, uint64_t blocks);
#define raycast_tile_visit_leaf SIMD_NAME(raycast_tile_visit_leaf)
void raycast_tile_visit_leaf(RaycastTileWalk *walk, const RaycastSight *parent, int index,
                             uint64_t blocks);
#define raycast_tile_visit_branch SIMD_NAME(raycast_tile_visit_branch)
void raycast_tile_visit_branch(RaycastTileWalk *walk, const RaycastNode *node);

// May some searching ray of these blocks enter the child's box?
#define raycast_tile_enters SIMD_NAME(raycast_tile_enters)
bool raycast_tile_enters(const RaycastTileWalk *walk, const RaycastSight *parent, int index,
                         uint64_t blocks);

// Visits any child but a branch, which it leaves to the caller: then it gives true.
SIMD_INLINE bool raycast_tile_reach_child(RaycastTileWalk *walk, const RaycastSight *parent,
                                          int index, uint64_t blocks, RaycastChild *child) {
    raycast_open_child(&walk->descent, &parent->node, &parent->children, index, child);
    if (child->kind == RAYCAST_BRANCH) return true;
    if (!walk->beam->has_rays) raycast_beam_make_rays(walk->beam);
    if (child->kind == RAYCAST_UNBUILT && raycast_tile_enters(walk, parent, index, blocks))
        raycast_build_child(&walk->descent, &parent->children, index, child);
    if (child->kind == RAYCAST_LEAF) raycast_tile_visit_leaf(walk, parent, index, blocks);
    if (child->kind == RAYCAST_SOLID)
        raycast_tile_visit_box(walk, &child->box, child->node.detail, blocks);
    return child->kind == RAYCAST_BRANCH;
}

// Roots are visited in the order of their octants XOR this.
static inline int raycast_first_root(const RaycastTileWalk *walk) {
    int octant = 0;
    for (int axis = 0; axis < 3; axis++)
        octant |= (walk->eye.cell.at[axis] >= walk->descent.tracer->split.at[axis]) << axis;
    return octant;
}
#endif
