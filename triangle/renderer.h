// Draws the raycaster's pictures with OpenGL, from meshes of an octree's chunks. With one driver, a
// picture does not depend on threads, the budget, the region or earlier frames.
#ifndef TRIANGLE_RENDERER_H
#define TRIANGLE_RENDERER_H
#include "triangle/draw/setup.h"

// One OpenGL context must be current in every call.
typedef struct TriangleRenderer TriangleRenderer;

TriangleRenderer *triangle_renderer_create(const TriangleSetup *setup); // NULL when out of memory.
void triangle_renderer_destroy(TriangleRenderer *renderer);             // Accepts NULL.

// As raycast_render. With no image, the whole picture stays on
// the GPU; that needs a pass other than depth.
bool triangle_render(TriangleRenderer *renderer, const CoreCamera *camera,
                     const RenderOptions *options, CoreImage *image, RenderStats *stats,
                     CoreError *error);
GLuint triangle_renderer_picture(const TriangleRenderer *renderer); // That texture, top row first.
#endif
