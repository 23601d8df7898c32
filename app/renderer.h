// One interface over the ways of drawing a scene. All of them take the same camera and options.
#ifndef APP_RENDERER_H
#define APP_RENDERER_H
#include "app/scene.h"
#include "triangle/renderer.h"

typedef enum { APP_RAYCAST, APP_TRIANGLE, APP_HYBRID, APP_BACKENDS } AppBackend;

typedef struct {
    AppBackend backend;
    bool is_smooth; // Means nothing to the raycaster.
} AppTechnique;

const char *app_backend_name(AppBackend backend); // As --renderer spells it.

typedef struct {
    AppTechnique technique;
    double lod;           // Of the pictures that it will draw.
    const TriangleGl *gl; // A window's context. With NULL, triangles get one of their own.
    bool must_fit;        // See TriangleSetup.
} AppRendererOptions;

typedef struct AppRenderer AppRenderer;

// Destroy it before closing the scene. NULL on failure, as when triangles have no OpenGL.
AppRenderer *app_renderer_create(const AppScene *scene, const AppRendererOptions *options,
                                 CoreError *error);
void app_renderer_destroy(AppRenderer *renderer); // Accepts NULL.

SvoTree *app_renderer_tree(const AppRenderer *renderer); // Leave it at rest.

RaycastRenderer *app_renderer_rays(const AppRenderer *renderer); // NULL for triangles.

// As raycast_render. Of the stats, triangles fill in only `threads` and `over_budget`.
bool app_renderer_draw(AppRenderer *renderer, const CoreCamera *camera,
                       const RaycastOptions *options, CoreImage *image, RaycastStats *stats,
                       CoreError *error);
// Of the last picture. All zero for the raycaster.
TriangleStats app_renderer_mesh_stats(const AppRenderer *renderer);
// Triangles may be drawn with no image, and the picture is then this texture.
GLuint app_renderer_texture(const AppRenderer *renderer);

// Mesa's software rasteriser has threads of its own. Call this before any context is made.
void app_limit_gl_threads(int threads);
#endif
