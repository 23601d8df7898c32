// The path tracer. A picture is a pure function of the world, the camera and the options.
#ifndef RAYCAST_PATH_TRACER_H
#define RAYCAST_PATH_TRACER_H
#include "core/cells/source.h"
#include "render/options.h"

typedef struct PathRenderer PathRenderer;

// The source must outlive it. NULL when out of memory.
PathRenderer *path_renderer_create(CoreSource source, size_t budget);
void path_renderer_destroy(PathRenderer *renderer); // Accepts NULL.

// Draws the colour pass. If the host cancels, the image has all that was drawn by then, over a
// rougher draft of the rest. `stats` may be NULL.
bool path_render(PathRenderer *renderer, const CoreCamera *camera, const RenderOptions *options,
                 CoreImage *image, RenderStats *stats, CoreError *error);
#endif
