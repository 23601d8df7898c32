#include "engine/renderer/renderer.h"

#include "core/os/process.h"
#include "engine/scene/internal.h"
#include "engine/viewpoints/parallel_view.h"
#include "triangle/gl/headless.h"

#include <math.h>
#include <stdlib.h>

struct EngineRenderer {
    SvoTree *tree;
    RaycastRenderer *rays; // One of these two is NULL.
    TriangleRenderer *triangles;
    TriangleHeadless *headless;
    TriangleStats mesh_stats;
};

const char *engine_backend_name(EngineBackend backend) {
    static const char *const names[ENGINE_BACKENDS] = {
        [ENGINE_RAYCAST] = "raycast", [ENGINE_TRIANGLE] = "triangle", [ENGINE_HYBRID] = "hybrid"};
    return names[backend];
}

void engine_limit_gl_threads(int threads) {
    char text[16];
    (void)snprintf(text, sizeof text, "%d", threads == 1 ? 0 : threads); // 0 is the caller's own.
    if (threads > 0) core_process_default_variable("LP_NUM_THREADS", text);
}

static bool start_rays(EngineRenderer *renderer, const EngineScene *scene, double lod,
                       CoreError *error) {
    renderer->tree = engine_scene_create_tree(scene, lod);
    if (renderer->tree) renderer->rays = raycast_renderer_create(renderer->tree);
    return renderer->rays || core_fail_out_of_memory(error);
}

// Meshes get three quarters of the budget, since they are several times the size of their nodes.
static bool start_triangles(EngineRenderer *renderer, const EngineScene *scene,
                            const EngineRendererOptions *options, CoreError *error) {
    if (!options->gl) {
        engine_limit_gl_threads(engine_scene_render_options(scene).tuning.threads);
        renderer->headless = triangle_headless_open(error);
        if (!renderer->headless) return false;
    }
    size_t budget = engine_scene_tree_budget(scene);
    renderer->tree = svo_tree_create(&(SvoTreeOptions){.source = engine_scene_source(scene),
                                                       .budget = budget / 4,
                                                       .has_coarse = options->lod > 0});
    TriangleSetup setup = {.tree = renderer->tree,
                           .gl = options->gl ? options->gl
                                             : triangle_headless_use(renderer->headless),
                           .budget = budget - budget / 4,
                           .must_fit = options->must_fit,
                           .is_hybrid = options->technique.backend == ENGINE_HYBRID,
                           .is_smooth = options->technique.is_smooth,
                           .density = engine_scene_density(scene)};
    if (renderer->tree) renderer->triangles = triangle_renderer_create(&setup);
    return renderer->triangles || core_fail_out_of_memory(error);
}

EngineRenderer *engine_renderer_create(const EngineScene *scene,
                                       const EngineRendererOptions *options, CoreError *error) {
    EngineRenderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    if (options->technique.backend == ENGINE_RAYCAST
            ? start_rays(renderer, scene, options->lod, error)
            : start_triangles(renderer, scene, options, error))
        return renderer;
    engine_renderer_destroy(renderer);
    return NULL;
}

void engine_renderer_destroy(EngineRenderer *renderer) {
    if (!renderer) return;
    if (renderer->headless) triangle_headless_use(renderer->headless);
    triangle_renderer_destroy(renderer->triangles);
    triangle_headless_close(renderer->headless);
    raycast_renderer_destroy(renderer->rays);
    svo_tree_destroy(renderer->tree);
    free(renderer);
}

SvoTree *engine_renderer_tree(const EngineRenderer *renderer) { return renderer->tree; }

RaycastRenderer *engine_renderer_rays(const EngineRenderer *renderer) { return renderer->rays; }

static bool draw(EngineRenderer *renderer, const CoreCamera *camera, const RenderOptions *options,
                 CoreImage *image, RenderStats *stats, CoreError *error) {
    if (renderer->rays) return raycast_render(renderer->rays, camera, options, image, stats, error);
    if (renderer->headless) triangle_headless_use(renderer->headless);
    TriangleStats *own = &renderer->mesh_stats;
    bool is_drawn = triangle_render(renderer->triangles, camera, options, image, own, error);
    if (stats)
        *stats = (RenderStats){.threads = own->threads,
                               .has_ripples = own->has_ripples,
                               .over_budget = own->over_budget};
    return is_drawn;
}

bool engine_renderer_draw(EngineRenderer *renderer, const CoreCamera *camera,
                          const RenderOptions *options, CoreImage *image, RenderStats *stats,
                          CoreError *error) {
    if (camera->ortho_height == 0) return draw(renderer, camera, options, image, stats, error);
    const double setback =
        engine_parallel_setback(svo_tree_source(renderer->tree), camera,
                                (double)options->view.width / options->view.height);
    if (isnan(setback)) return core_fail_out_of_memory(error);
    CoreCamera moved = *camera;
    moved.position =
        core_vec3_subtract(camera->position, core_vec3_scale(camera->forward, setback));
    RenderOptions farther = *options;
    farther.view.distance = fmin(options->view.distance + setback, RENDER_MAX_DISTANCE);
    if (!draw(renderer, &moved, &farther, image, stats, error)) return false;
    // Depths still count from the camera.
    if (options->view.pass != RENDER_PASS_DEPTH) return true;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++)
        image->depth[i] -= (float)setback;
    return true;
}

TriangleStats engine_renderer_mesh_stats(const EngineRenderer *renderer) {
    return renderer->mesh_stats;
}

GLuint engine_renderer_texture(const EngineRenderer *renderer) {
    return triangle_renderer_picture(renderer->triangles);
}
