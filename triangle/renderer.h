// Draws the raycaster's pictures with OpenGL, from meshes of an octree's chunks. With one driver, a
// picture does not depend on threads, the budget, the region or earlier frames.
#ifndef TRIANGLE_RENDERER_H
#define TRIANGLE_RENDERER_H
#include "core/cells/density.h"
#include "raycast/renderer.h"
#include "triangle/gl/api.h"

typedef struct {
    SvoTree *tree;        // Must outlive the renderer.
    const TriangleGl *gl; // Likewise. Its context must be current in every call.
    size_t budget;        // The most bytes that the meshes of chunks may take.
    bool must_fit;        // Fail if a picture's meshes exceed it, and do not draw them in turns.
    bool is_hybrid;       // Mesh and draw only the parts that show, and not all of a chunk's land.
    bool is_plain;        // The slow reference: leave out only what lies outside a view's frustum.
    bool is_smooth;
    CoreDensity density; // For smooth surfaces.
} TriangleSetup;

typedef struct {
    uint64_t chunks, triangles;           // Drawn for the eye, counting each sample.
    uint64_t other_triangles;             // For the sun, mirrors and further layers of glass.
    uint64_t chunks_meshed, parts_meshed; // A chunk counts if any of its parts does.
    size_t mesh_bytes;
    const char *gl_renderer; // See triangle_gl_renderer.
    int threads;
    bool has_ripples; // It shows water, which moves with time.
    bool over_budget; // The picture failed, and coarser cells might save it.
} TriangleStats;

typedef struct TriangleRenderer TriangleRenderer;

TriangleRenderer *triangle_renderer_create(const TriangleSetup *setup); // NULL when out of memory.
void triangle_renderer_destroy(TriangleRenderer *renderer);             // Accepts NULL.

// As raycast_render, whose `method` means nothing here. With no image, the whole picture stays on
// the GPU; that needs a pass other than depth.
bool triangle_render(TriangleRenderer *renderer, const CoreCamera *camera,
                     const RenderOptions *options, CoreImage *image, TriangleStats *stats,
                     CoreError *error);
GLuint triangle_renderer_picture(const TriangleRenderer *renderer); // That texture, top row first.
#endif
