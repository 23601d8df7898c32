// Passes other than colour have no light to trace, so the raycaster draws them. The two take turns
// at the budget.
#include "raycast/path/backend.h"

#include "raycast/path/tracer.h"
#include "raycast/renderer.h"

#include <stdlib.h>

typedef struct {
    SvoTreeOptions cells;
    PathRenderer *paths;
    SvoTree *tree;
    RaycastRenderer *rays;
} Tracers;

static void *create(const RenderSetup *setup, CoreError *error) {
    Tracers *tracers = calloc(1, sizeof *tracers);
    if (!tracers) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    tracers->cells = (SvoTreeOptions){svo_tree_source(setup->tree), setup->budget,
                                      svo_tree_has_coarse(setup->tree)};
    return tracers;
}

static void drop_tracers(Tracers *tracers) {
    path_renderer_destroy(tracers->paths);
    raycast_renderer_destroy(tracers->rays);
    svo_tree_destroy(tracers->tree);
    *tracers = (Tracers){.cells = tracers->cells};
}

static void destroy(void *renderer) {
    drop_tracers(renderer);
    free(renderer);
}

static bool draw_pass(Tracers *tracers, const CoreCamera *camera, const RenderOptions *options,
                      CoreImage *image, RenderStats *stats, CoreError *error) {
    if (!tracers->rays) {
        drop_tracers(tracers);
        tracers->tree = svo_tree_create(&tracers->cells);
        tracers->rays = tracers->tree ? raycast_renderer_create(tracers->tree) : NULL;
    }
    RenderOptions sampled = *options;
    sampled.view.samples =
        options->view.samples ? core_min(options->view.samples, RENDER_MAX_SAMPLES) : 4;
    return tracers->rays ? raycast_render(tracers->rays, camera, &sampled, image, stats, error)
                         : core_fail_out_of_memory(error);
}

static bool draw(void *renderer, const CoreCamera *camera, const RenderOptions *options,
                 CoreImage *image, RenderStats *stats, CoreError *error) {
    Tracers *tracers = renderer;
    *stats = (RenderStats){0};
    if (options->view.pass != RENDER_PASS_COLOR)
        return draw_pass(tracers, camera, options, image, stats, error);
    if (!tracers->paths) {
        drop_tracers(tracers);
        tracers->paths = path_renderer_create(tracers->cells.source, tracers->cells.budget);
    }
    return tracers->paths ? path_render(tracers->paths, camera, options, image, stats, error)
                          : core_fail_out_of_memory(error);
}

const RenderBackend path_backend = {
    .about = {"path", "bounced light, soft shadows and true glass, for stills and films",
              .traces_paths = true},
    .tree_share = 1 / 64.0,
    .create = create,
    .destroy = destroy,
    .draw = draw,
};
