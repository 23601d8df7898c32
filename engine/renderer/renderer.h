// One interface over the ways of drawing a scene. All of them take the same camera and options.
#ifndef ENGINE_RENDERER_RENDERER_H
#define ENGINE_RENDERER_RENDERER_H
#include "engine/scene/scene.h"
#include "raycast/renderer.h"
#include "triangle/renderer.h"

typedef enum { ENGINE_RAYCAST, ENGINE_TRIANGLE, ENGINE_HYBRID, ENGINE_BACKENDS } EngineBackend;

typedef struct {
    EngineBackend backend;
    bool is_smooth; // Means nothing to the raycaster.
} EngineTechnique;

const char *engine_backend_name(EngineBackend backend); // As users spell it.

typedef struct {
    EngineTechnique technique;
    double lod;           // Of the pictures that it will draw.
    const TriangleGl *gl; // A window's context. With NULL, triangles get one of their own.
    bool must_fit;        // See TriangleSetup.
} EngineRendererOptions;

typedef struct EngineRenderer EngineRenderer;

// Destroy it before closing the scene. NULL on failure, as when triangles have no OpenGL.
EngineRenderer *engine_renderer_create(const EngineScene *scene,
                                       const EngineRendererOptions *options, CoreError *error);
void engine_renderer_destroy(EngineRenderer *renderer); // Accepts NULL.

SvoTree *engine_renderer_tree(const EngineRenderer *renderer); // Leave it at rest.

RaycastRenderer *engine_renderer_rays(const EngineRenderer *renderer); // NULL for triangles.

// As raycast_render. Of the stats, triangles fill in only `threads` and `over_budget`.
bool engine_renderer_draw(EngineRenderer *renderer, const CoreCamera *camera,
                          const RenderOptions *options, CoreImage *image, RenderStats *stats,
                          CoreError *error);
// Of the last picture. All zero for the raycaster.
TriangleStats engine_renderer_mesh_stats(const EngineRenderer *renderer);
// Triangles may be drawn with no image, and the picture is then this texture.
GLuint engine_renderer_texture(const EngineRenderer *renderer);

// Mesa's software rasteriser has threads of its own. Call this before any context is made.
void engine_limit_gl_threads(int threads);
#endif
