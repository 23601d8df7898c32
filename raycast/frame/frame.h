// What all threads share while they draw one picture.
#ifndef RAYCAST_FRAME_FRAME_H
#define RAYCAST_FRAME_FRAME_H
#include "raycast/frame/part.h"
#include "raycast/light/carried.h"
#include "raycast/light/face_cache.h"
#include "raycast/light/surround.h"
#include "raycast/objects/objects.h"
#include "raycast/shade/sky.h"
#include "render/look.h"
#include "render/waves.h"

typedef struct {
    RenderOptions options;
    RaycastTuning tuning;
    CoreCamera camera;
    CoreImage *image;
    RaycastOrigin eye;
    RaycastPinhole pinhole; // Each tile sets its own `left` and `top`.
    float pixel_size;       // See core_camera_pixel_size.
    int step;               // Pixels from one ray to the next.
    RaycastQuery primary;
    RenderWaves waves;
    CoreBox reach; // No ray of any kind meets a cell outside it.
    RenderSky sky;
    RenderShadows shadows;
    const CorePalette *palette;
    const RenderLook *looks; // By material.
    bool has_textures, has_clouds;
    RaycastFaceCache *cache;
    const RaycastShapes *shapes;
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

// Where a pixel of the image lies, as a pinhole's `left` and `top`.
static inline void raycast_frame_place(const RaycastFrame *frame, int x, int y, float place[2]) {
    const RenderOptions *options = &frame->options;
    const float step = (float)frame->step;
    place[0] =
        ((float)(options->view.left + frame->step * x) - 0.5f * (float)(options->view.width - 1)) /
        step;
    place[1] =
        ((float)(options->view.top + frame->step * y) - 0.5f * (float)(options->view.height - 1)) /
        step;
}

// Fills in the fields from `eye` to `reach`, given the ones before them.
bool raycast_frame_set_view(RaycastFrame *frame, bool tree_has_coarse, CoreError *error);
// Sets `eye_liquid` and `eye_depth`.
void raycast_frame_find_liquid(RaycastFrame *frame, RaycastTracer *tracer);
#endif
