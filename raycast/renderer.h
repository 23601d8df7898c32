// Draws pictures of an octree. A picture is a pure function of the world, the camera and the
// options: threads, code path, method, region and earlier frames never change a bit of it, except
// that the reference method rounds differently and the cost pass shows the work done.
#ifndef RAYCAST_RENDERER_H
#define RAYCAST_RENDERER_H
#include "raycast/frame/tuning.h"
#include "render/options.h"
#include "svo/tree/tree.h"

typedef struct RaycastRenderer RaycastRenderer;

// The tree must outlive the renderer. NULL when out of memory.
RaycastRenderer *raycast_renderer_create(SvoTree *tree);
void raycast_renderer_destroy(RaycastRenderer *renderer); // Accepts NULL.

// The camera must be inside the world. Drops nodes to stay within the tree's budget, and fails if
// a single tile cannot fit. `stats` may be NULL. Follows changes to the tree's source by itself.
bool raycast_render(RaycastRenderer *renderer, const CoreCamera *camera,
                    const RenderOptions *options, CoreImage *image, RenderStats *stats,
                    CoreError *error);
bool raycast_render_tuned(RaycastRenderer *renderer, const CoreCamera *camera,
                          const RenderOptions *options, const RaycastTuning *tuning,
                          CoreImage *image, RenderStats *stats, CoreError *error);
#endif
