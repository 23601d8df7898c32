// Draws frame after frame for less than each would cost alone.
//
// While the view moves, a frame casts every pixel. In a hurry it casts one in four, with coarser
// distant cells: the others come from the last frame, and tiles where that turns out wrong are cast
// whole. While the view rests, only the tiles that something moves in are cast again, and the rest
// are refined a few at a time until they are those of raycast_render with RENDER_RESTING_SAMPLES.
#ifndef RAYCAST_REUSE_REUSE_H
#define RAYCAST_REUSE_REUSE_H
#include "raycast/renderer.h"

typedef struct RaycastReuse RaycastReuse;

// The tree is the renderer's, and both must outlive it. NULL when out of memory.
RaycastReuse *raycast_reuse_create(RaycastRenderer *renderer, const SvoTree *tree);
void raycast_reuse_destroy(RaycastReuse *reuse);                 // Accepts NULL.
void raycast_reuse_limit_growth(RaycastReuse *reuse, int nodes); // See RaycastTuning.

// Only the colour pass of a whole picture, in perspective and with one sample.
bool raycast_reuse_applies(const CoreCamera *camera, const RenderView *view);

// As raycast_render. The picture lasts until the next call. `stats` may be NULL.
const CoreImage *raycast_reuse_draw(RaycastReuse *reuse, const CoreCamera *camera,
                                    const RenderOptions *options, bool is_hurried,
                                    RenderStats *stats, CoreError *error);
RenderDrawing raycast_reuse_drawing(const RaycastReuse *reuse); // How the last frame was made.
// Would drawing the same view again change nothing?
bool raycast_reuse_is_settled(const RaycastReuse *reuse);
#endif
