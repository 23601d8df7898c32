#include "engine/renderer/renderer.h"

#include "core/cells/cutaway.h"
#include "engine/scene/internal.h"
#include "engine/viewpoints/parallel_view.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

struct EngineRenderer {
    const RenderBackend *backend;
    CoreCutaway cutaway;
    SvoTree *tree;
    void *own; // What the backend made.
};

EngineTechnique engine_path_technique(void) {
    EngineTechnique technique = {0};
    while (!engine_about(technique)->traces_paths) technique.row++;
    return technique;
}

static bool start(EngineRenderer *renderer, const EngineScene *scene,
                  const EngineRendererOptions *options, CoreError *error) {
    const RenderBackend *backend = renderer->backend = engine_backend(options->technique.row);
    assert(backend && backend->tree_share > 0 && backend->tree_share <= 1);
    const size_t budget = engine_scene_tree_budget(scene);
    const size_t for_tree =
        backend->tree_share < 1 ? (size_t)((double)budget * backend->tree_share) : budget;
    const bool is_given = options->source.type;
    renderer->cutaway =
        (CoreCutaway){is_given ? options->source : engine_scene_source(scene), options->box};
    const CoreSource source = core_box_is_empty(options->box)
                                  ? renderer->cutaway.whole
                                  : core_cutaway_source(&renderer->cutaway);
    renderer->tree = svo_tree_create(
        &(SvoTreeOptions){.source = source, .budget = for_tree, .has_coarse = options->lod > 0});
    if (!renderer->tree) return core_fail_out_of_memory(error);
    const RenderSetup setup = {.tree = renderer->tree,
                               .budget = budget - for_tree,
                               .density = is_given ? options->density : engine_scene_density(scene),
                               .threads = engine_scene_tuning(scene).threads,
                               .is_smooth = options->technique.is_smooth,
                               .skips_nothing = options->technique.skips_nothing,
                               .must_fit = options->must_fit,
                               .has_window = options->has_window};
    renderer->own = backend->create(&setup, error);
    return renderer->own != NULL;
}

EngineRenderer *engine_renderer_create(const EngineScene *scene,
                                       const EngineRendererOptions *options, CoreError *error) {
    EngineRenderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    if (start(renderer, scene, options, error)) return renderer;
    engine_renderer_destroy(renderer);
    return NULL;
}

void engine_renderer_destroy(EngineRenderer *renderer) {
    if (!renderer) return;
    if (renderer->own) renderer->backend->destroy(renderer->own);
    svo_tree_destroy(renderer->tree);
    free(renderer);
}

SvoTree *engine_renderer_tree(const EngineRenderer *renderer) { return renderer->tree; }

bool engine_renderer_draw(EngineRenderer *renderer, const CoreCamera *camera,
                          const RenderOptions *options, CoreImage *image, RenderStats *stats,
                          CoreError *error) {
    RenderStats unwanted;
    if (!stats) stats = &unwanted;
    if (camera->ortho_height == 0)
        return renderer->backend->draw(renderer->own, camera, options, image, stats, error);
    const double setback =
        engine_parallel_setback(svo_tree_source(renderer->tree), camera,
                                (double)options->view.width / options->view.height);
    if (isnan(setback)) return core_fail_out_of_memory(error);
    CoreCamera moved = *camera;
    moved.position =
        core_vec3_subtract(camera->position, core_vec3_scale(camera->forward, setback));
    RenderOptions farther = *options;
    farther.view.distance = fmin(options->view.distance + setback, RENDER_MAX_DISTANCE);
    if (!renderer->backend->draw(renderer->own, &moved, &farther, image, stats, error))
        return false;
    // Depths still count from the camera.
    if (options->view.pass != RENDER_PASS_DEPTH) return true;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++)
        image->depth[i] -= (float)setback;
    return true;
}

const CoreImage *engine_renderer_draw_next(EngineRenderer *renderer, const CoreCamera *camera,
                                           const RenderOptions *options, bool is_hurried,
                                           RenderStats *stats, CoreError *error) {
    assert(renderer->backend->can_reuse(camera, &options->view));
    return renderer->backend->draw_next(renderer->own, camera, options, is_hurried, stats, error);
}

uint32_t engine_renderer_texture(const EngineRenderer *renderer) {
    return renderer->backend->texture(renderer->own);
}
