// What all threads share while they draw one picture, and what each has for itself.
#ifndef RAYCAST_FRAME_H
#define RAYCAST_FRAME_H
#include "raycast/light/carried.h"
#include "raycast/light/face_cache.h"
#include "raycast/light/faces.h"
#include "raycast/light/sun.h"
#include "raycast/light/surround.h"
#include "raycast/objects/objects.h"
#include "raycast/part.h"
#include "raycast/shade/look.h"
#include "raycast/shade/texels.h"
#include "raycast/trace/sights.h"

typedef struct {
    RaycastOptions options;
    CoreCamera camera;
    CoreImage *image;
    RaycastOrigin eye;
    RaycastPinhole pinhole; // Each tile sets its own `left` and `top`.
    float pixel_size;       // See core_camera_pixel_size.
    int step;               // Pixels from one ray to the next.
    RaycastQuery primary;
    CoreBox reach; // No ray of any kind meets a cell outside it.
    RaycastSky sky;
    RaycastShadows shadows;
    const CorePalette *palette;
    const RaycastLook *looks; // By material.
    bool has_textures;
    RaycastFaceCache *cache;
    const RaycastObjects *objects;
    const RaycastCarriedLights *carried;
    // The liquid that the eye is in, or air, and how far above the eye it ends.
    CoreMaterialId eye_liquid;
    float eye_depth;
} RaycastFrame;

// Samples lie on an even grid. Their places are multiples of 2^-8 pixel, so that adding whole
// pixels is exact and a ray is the same whichever tile it falls in.
static inline float raycast_sample_offset(int index, int samples) {
    int steps = (2 * index + 1) * 128 / samples - 128;
    return (float)steps / 256;
}

// Fills in the fields from `eye` to `reach`, given the ones before them.
bool raycast_frame_set_view(RaycastFrame *frame, bool tree_has_coarse, CoreError *error);
// Sets `eye_liquid` and `eye_depth`.
void raycast_frame_find_liquid(RaycastFrame *frame, RaycastTracer *tracer);

struct RaycastWorker {
    const RaycastFrame *frame;
    int tile_left, tile_top;   // In the whole picture, by rays.
    RaycastTileDepths *depths; // The tile's, if they are asked for.
    RaycastTracer tracer;
    RaycastSun sun;
    RaycastSurround surround;
    RaycastFaceList faces;
    RaycastBeam view, mirror;
    RaycastSurface view_surfaces[RAYCAST_VECTORS], mirror_surfaces[RAYCAST_VECTORS];
    RaycastObjectHits object_hits[RAYCAST_VECTORS];
    RaycastLanes object_lanes;
    RaycastPoints points;
    RaycastPaths paths;
    RaycastPixels pixels[RAYCAST_VECTORS], sums[RAYCAST_VECTORS];
    uint64_t rays, hits, faces_seen, faces_lit;
    RaycastSights sights;
    RaycastTexels view_texels[RAYCAST_VECTORS]; // Last, as most pictures never touch them.
};

// NULL if none of the vector's view surfaces has a texture.
static inline RaycastTexels *raycast_view_texels(RaycastWorker *worker, int vector) {
    return worker->frame->has_textures && worker->view_texels[vector].lanes
               ? &worker->view_texels[vector]
               : NULL;
}

// For `depths`: after the view beam's first trace, and once its paths have ended.
#define raycast_note_first_depths SIMD_NAME(raycast_note_first_depths)
void raycast_note_first_depths(RaycastWorker *worker, const RaycastLanes *lanes);
#define raycast_note_last_depths SIMD_NAME(raycast_note_last_depths)
void raycast_note_last_depths(RaycastWorker *worker, const RaycastLanes *lanes);

// Draws the tile whose top left pixel is at (x, y) of the image.
void raycast_draw_tile_portable(RaycastWorker *worker, int x, int y);
void raycast_draw_tile_avx2(RaycastWorker *worker, int x, int y);
#endif
