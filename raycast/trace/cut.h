// The tiles of one patch of the picture share a cut through the tree: a front-to-back list of
// nodes that holds all that the patch may show. The first tile that needs a large branch replaces
// it by its children, for all the others. Each mirror has its own cut.
#ifndef RAYCAST_TRACE_CUT_H
#define RAYCAST_TRACE_CUT_H
#include "raycast/trace/tile_walk.h"

// A full cut is still right: the branches in it are then walked by each tile.
enum { RAYCAST_CUT_SIGHTS = 512, RAYCAST_CUT_ENTRIES = 2048, RAYCAST_CUTS = 4 };

typedef struct {
    uint32_t view; // The query's, or 0 if the cut is not in use.
    int count, sight_count;
    // Outlines, with room to load the last eight.
    float low[2][RAYCAST_CUT_ENTRIES + 8], high[2][RAYCAST_CUT_ENTRIES + 8];
    uint16_t names[RAYCAST_CUT_ENTRIES]; // Eight times the parent's sight, plus the child's index.
    RaycastSight sights[RAYCAST_CUT_SIGHTS];
} RaycastCut;

struct RaycastCuts {
    float low[2], high[2]; // The patch, in the pixels of an outline.
    RaycastCut of[RAYCAST_CUTS];
};

static inline void raycast_cuts_forget(RaycastCuts *cuts) {
    for (int index = 0; index < RAYCAST_CUTS; index++) cuts->of[index].view = 0;
}

// Until the next call, tiles whose pixels lie between these places share their walks. They are
// given as a pinhole's `left` and `top` are.
static inline void raycast_cuts_enter_patch(RaycastCuts *cuts, const float low[2],
                                            const float high[2]) {
    memcpy(cuts->low, low, sizeof cuts->low);
    memcpy(cuts->high, high, sizeof cuts->high);
    raycast_cuts_forget(cuts);
}
#endif
