#include "raycast/trace/cut.h"

// A smaller branch in a brick shows in too few tiles to be worth sharing.
#define LEAST_SHARED_PIXELS 40.0f

static bool has_room(const RaycastCut *cut) {
    return cut->sight_count < RAYCAST_CUT_SIGHTS && cut->count + 8 <= RAYCAST_CUT_ENTRIES;
}

// The pixels that the rays of the patch may stray to.
SIMD_INLINE unsigned lying_in_patch(const RaycastTileWalk *walk, const RaycastOutlines *outlines) {
    const RaycastCuts *cuts = walk->descent.tracer->cuts;
    const float slack = walk->beam->pinhole.slack;
    Ints8 outside = ints8(0);
    SIMD_UNROLL
    for (int side = 0; side < 2; side++)
        outside |= floats8_less(outlines->high[side], floats8(cuts->low[side] - slack)) |
                   floats8_less(floats8(cuts->high[side] + slack), outlines->low[side]);
    return ints8_sign_bits(~outside);
}

static void move_entries(RaycastCut *cut, int from, int to) {
    const size_t moved = (size_t)(cut->count - from);
    cut->count += to - from;
    if (from == to) return;
    for (int side = 0; side < 2; side++) {
        memmove(&cut->low[side][to], &cut->low[side][from], moved * sizeof(float));
        memmove(&cut->high[side][to], &cut->high[side][from], moved * sizeof(float));
    }
    memmove(&cut->names[to], &cut->names[from], moved * sizeof *cut->names);
}

// Puts a branch's children in place of the entries from `at` to `end`.
static void refine(const RaycastTileWalk *walk, RaycastCut *cut, int at, int end,
                   const RaycastNode *node) {
    const int number = cut->sight_count++;
    RaycastSight *sight = &cut->sights[number];
    RaycastOutlines outlines;
    sight->node = *node;
    raycast_look_at(walk, sight, false, &outlines);
    const unsigned kept = sight->children.present & lying_in_patch(walk, &outlines);
    raycast_prefetch_children(&walk->descent, &sight->children, kept);
    move_entries(cut, end, at + __builtin_popcount(kept));
    for (unsigned todo = raycast_front_to_back(kept, sight->eye_octant); todo;
         todo &= todo - 1, at++) {
        const int index = __builtin_ctz(todo) ^ sight->eye_octant;
        cut->names[at] = (uint16_t)(8 * number + index);
        SIMD_UNROLL
        for (int side = 0; side < 2; side++) {
            cut->low[side][at] = outlines.low[side][index];
            cut->high[side][at] = outlines.high[side][index];
        }
    }
}

// False if a root is a solid box, which has no parent to describe it. That walk is short anyway.
// It counts even if this query passes through it, since others that share the cut may not.
static bool start_cut(const RaycastTileWalk *walk, RaycastCut *cut) {
    cut->count = cut->sight_count = 0;
    for (int order = 0; order < 8; order++) {
        RaycastChild root = raycast_open_root(&walk->descent, order ^ raycast_first_root(walk));
        if (svo_ref_is_box(root.node.ref) && !core_box_is_empty(root.box)) return false;
        if (root.kind == RAYCAST_BRANCH) refine(walk, cut, cut->count, cut->count, &root.node);
    }
    cut->view = walk->descent.query->view;
    return true;
}

static bool is_in_patch(const RaycastCuts *cuts, const RaycastPinhole *pinhole) {
    return pinhole->left >= cuts->low[0] &&
           pinhole->left + (RAYCAST_TILE_SIDE - 1) <= cuts->high[0] &&
           pinhole->top >= cuts->low[1] && pinhole->top + (RAYCAST_TILE_SIDE - 1) <= cuts->high[1];
}

// A patch with many mirrors keeps cuts for the first few.
static RaycastCut *find_cut(const RaycastTileWalk *walk) {
    RaycastCuts *cuts = walk->descent.tracer->cuts;
    const uint32_t view = walk->descent.query->view;
    if (!cuts || !view || !is_in_patch(cuts, &walk->beam->pinhole)) return NULL;
    for (RaycastCut *cut = cuts->of; cut < cuts->of + RAYCAST_CUTS; cut++) {
        if (cut->view == view) return cut;
        if (cut->view == 0) return start_cut(walk, cut) ? cut : NULL;
    }
    return NULL;
}

SIMD_INLINE bool is_worth_sharing(const RaycastTileWalk *walk, const RaycastNode *node) {
    return node->detail == RAYCAST_ABOVE_BRICKS ||
           (float)(1 << node->level) * walk->projection.pixels_a_radian >
               LEAST_SHARED_PIXELS * raycast_farthest(walk, node);
}

// Visits up to eight entries, and gives the place to go on from.
SIMD_INLINE int visit_entries(RaycastTileWalk *walk, RaycastCut *cut, int first) {
    RaycastOutlines outlines;
    SIMD_UNROLL
    for (int side = 0; side < 2; side++) {
        memcpy(&outlines.low[side], &cut->low[side][first], sizeof(Floats8));
        memcpy(&outlines.high[side], &cut->high[side][first], sizeof(Floats8));
    }
    RaycastCover cover;
    raycast_cover_blocks(&walk->projection, &outlines, &cover);
    const unsigned listed = (1U << core_min(cut->count - first, 8)) - 1;
    for (unsigned todo = raycast_covering(&cover, walk->unfinished) & listed; todo;
         todo &= todo - 1) {
        const int lane = __builtin_ctz(todo), at = first + lane, name = cut->names[at];
        const uint64_t blocks = raycast_covered_by(&cover, lane) & walk->unfinished;
        RaycastChild child;
        if (!blocks ||
            !raycast_tile_reach_child(walk, &cut->sights[name / 8], name % 8, blocks, &child))
            continue;
        if (is_worth_sharing(walk, &child.node) && has_room(cut)) {
            refine(walk, cut, at, at + 1, &child.node);
            return at;
        }
        raycast_tile_visit_branch(walk, &child.node);
    }
    return first + 8;
}

// False, with nothing done, if the tile shares no cut with its patch.
static bool walk_cut(RaycastTileWalk *walk) {
    RaycastCut *cut = find_cut(walk);
    if (!cut) return false;
    for (int at = 0; at < cut->count && walk->unfinished;) at = visit_entries(walk, cut, at);
    return true;
}

static void walk_from_roots(RaycastTileWalk *walk) {
    for (int order = 0; order < 8 && walk->unfinished; order++) {
        RaycastChild root = raycast_open_root(&walk->descent, order ^ raycast_first_root(walk));
        if (root.kind == RAYCAST_BRANCH) raycast_tile_visit_branch(walk, &root.node);
        if (root.kind != RAYCAST_SOLID) continue;
        raycast_beam_make_rays(walk->beam);
        raycast_tile_visit_box(walk, &root.box, root.node.detail, walk->unfinished);
    }
}

void raycast_walk_tile(RaycastTracer *tracer, const RaycastQuery *query, RaycastBeam *beam) {
    RaycastTileWalk walk;
    walk.descent = (RaycastDescent){tracer, query, beam->pinhole.eye.cell};
    walk.projection = raycast_projection(&beam->pinhole);
    walk.eye = beam->pinhole.eye;
    walk.beam = beam;
    walk.unfinished = beam->blocks;
    walk.has_slopes = 0;
    if (!walk_cut(&walk)) walk_from_roots(&walk);
}
