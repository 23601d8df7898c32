// Draws a scene with any backend. All of them take the same camera and options.
#ifndef ENGINE_RENDERER_RENDERER_H
#define ENGINE_RENDERER_RENDERER_H
#include "engine/renderer/backends.h"
#include "engine/scene/scene.h"

// {0} is the default.
typedef struct {
    int row;                       // See engine_backend.
    bool is_smooth, skips_nothing; // A backend passes over the one that it has no use for.
} EngineTechnique;

static inline const VxkBackend *engine_about(EngineTechnique technique) {
    return &engine_backend(technique.row)->about;
}

EngineTechnique engine_path_technique(void); // Of the first backend that traces paths.

typedef struct {
    EngineTechnique technique;
    double lod;                // Of the pictures that it will draw.
    bool has_window, must_fit; // See RenderSetup.
    CoreBox box;               // Of a cutaway. Empty for none.
    CoreSource source;         // {0} for the scene's. Any other stands for it,
    CoreDensity density;       // and has this.
} EngineRendererOptions;

typedef struct EngineRenderer EngineRenderer;

// Destroy it before closing the scene. NULL on failure, as when triangles have no OpenGL.
EngineRenderer *engine_renderer_create(const EngineScene *scene,
                                       const EngineRendererOptions *options, CoreError *error);
void engine_renderer_destroy(EngineRenderer *renderer); // Accepts NULL.

SvoTree *engine_renderer_tree(const EngineRenderer *renderer); // Leave it at rest.

// As the backend's functions of these names, which it must have. The first accepts NULL `stats`.
bool engine_renderer_draw(EngineRenderer *renderer, const CoreCamera *camera,
                          const RenderOptions *options, CoreImage *image, RenderStats *stats,
                          CoreError *error);
const CoreImage *engine_renderer_draw_next(EngineRenderer *renderer, const CoreCamera *camera,
                                           const RenderOptions *options, bool is_hurried,
                                           RenderStats *stats, CoreError *error);
uint32_t engine_renderer_texture(const EngineRenderer *renderer);
#endif
