// What one thread has for itself while it draws. Its layout depends on the code path, so only
// kernels include this; the rest use raycast/frame/kernels.h.
#ifndef RAYCAST_TILE_WORKER_H
#define RAYCAST_TILE_WORKER_H
#include "raycast/frame/kernels.h"
#include "raycast/light/sun.h"
#include "raycast/shade/texels.h"
#include "raycast/tile/gleams.h"
#include "raycast/tile/liquid.h"
#include "raycast/tile/objects.h"
#include "raycast/trace/cut.h"
#include "svo/tree/soundings.h"

struct RaycastWorker {
    RaycastTracer tracer; // First: see raycast_worker_tracer.
    const RaycastFrame *frame;
    int tile_left, tile_top;   // In the whole picture, by rays.
    RaycastTileDepths *depths; // The tile's, if they are asked for.
    RaycastSun sun;
    RaycastSurround surround;
    RaycastFaceList faces;
    RaycastBeam view, mirror;
    RaycastSurface view_surfaces[RAYCAST_VECTORS], mirror_surfaces[RAYCAST_VECTORS];
    RaycastObjectHits object_hits[RAYCAST_VECTORS];
    RaycastLanes object_lanes;
    RaycastLitObject lit_objects[RAYCAST_LIT_OBJECTS]; // Lately, by index.
    RaycastVec3 points[RAYCAST_VECTORS]; // Of the hits that are being lit, from the eye,
    RaycastBounds bounds;                // and the box round them.
    RaycastShed sheds[RAYCAST_VECTORS];
    SimdLaneBits has_shed[RAYCAST_VECTORS]; // 0 where a shed means nothing.
    RaycastPaths paths;
    RaycastWetLeaf wet_leaves[RAYCAST_WET_LEAVES];
    SvoSounded sounded[16]; // The last blocks of sea bed.
    RaycastPixels pixels[RAYCAST_VECTORS], sums[RAYCAST_VECTORS];
    uint64_t rays, hits, faces_seen, faces_lit;
    bool has_ripples;
    RaycastCuts cuts;
    RaycastGleams gleams;
};

SIMD_INLINE void raycast_keep_points(RaycastWorker *worker, int vector, const Floats point[3],
                                     unsigned lanes, RaycastSpread *spread) {
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) worker->points[vector].of[axis] = point[axis];
    raycast_spread_add(spread, point, lanes);
}

// For `depths`: after the view beam's first trace, and once its paths have ended.
#define raycast_note_first_depths SIMD_NAME(raycast_note_first_depths)
void raycast_note_first_depths(RaycastWorker *worker, const RaycastLanes *lanes);
#define raycast_note_last_depths SIMD_NAME(raycast_note_last_depths)
void raycast_note_last_depths(RaycastWorker *worker, const RaycastLanes *lanes);

#define raycast_draw_tile SIMD_NAME(raycast_draw_tile)
void raycast_draw_tile(RaycastWorker *worker, int x, int y, RaycastTileDepths *depths);
#endif
