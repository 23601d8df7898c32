#include "raycast/backends/backends.h"

#include "raycast/reuse/reuse.h"

#include <stdlib.h>

// Nodes for each thread. With their light they take about 4 ms, or a quarter of a frame at 60 Hz.
enum { GROWTH_BUDGET = 80 };

typedef struct {
    RaycastRenderer *renderer;
    RaycastReuse *reuse;
    RaycastTuning tuning;
} Rays;

static void destroy(void *renderer) {
    Rays *rays = renderer;
    raycast_reuse_destroy(rays->reuse);
    raycast_renderer_destroy(rays->renderer);
    free(rays);
}

static Rays *create_with(SvoTree *tree, RaycastMethod method, CoreError *error) {
    Rays *rays = calloc(1, sizeof *rays);
    if (rays) rays->renderer = raycast_renderer_create(tree);
    if (rays && rays->renderer) rays->reuse = raycast_reuse_create(rays->renderer, tree);
    if (!rays || !rays->reuse) {
        if (rays) destroy(rays);
        core_fail_out_of_memory(error);
        return NULL;
    }
    rays->tuning.method = method;
    raycast_reuse_limit_growth(rays->reuse, GROWTH_BUDGET);
    return rays;
}

static void *create(const RenderSetup *setup, CoreError *error) {
    return create_with(setup->tree, setup->skips_nothing ? RAYCAST_NO_SKIP : RAYCAST_TILE_WALK,
                       error);
}

static void *create_reference(const RenderSetup *setup, CoreError *error) {
    return create_with(setup->tree, RAYCAST_REFERENCE, error);
}

static bool draw(void *renderer, const CoreCamera *camera, const RenderOptions *options,
                 CoreImage *image, RenderStats *stats, CoreError *error) {
    Rays *rays = renderer;
    *stats = (RenderStats){0};
    return raycast_render_tuned(rays->renderer, camera, options, &rays->tuning, image, stats,
                                error);
}

static const CoreImage *draw_next(void *renderer, const CoreCamera *camera,
                                  const RenderOptions *options, bool is_hurried, RenderStats *stats,
                                  CoreError *error) {
    RaycastReuse *reuse = ((Rays *)renderer)->reuse;
    *stats = (RenderStats){0};
    const CoreImage *picture = raycast_reuse_draw(reuse, camera, options, is_hurried, stats, error);
    stats->drawing = raycast_reuse_drawing(reuse);
    stats->is_refining = !raycast_reuse_is_settled(reuse);
    return picture;
}

const RenderBackend raycast_backend = {
    .about = {.name = "raycast", .summary = "the default"},
    .tree_share = 1,
    .create = create,
    .destroy = destroy,
    .draw = draw,
    .draw_next = draw_next,
    .can_reuse = raycast_reuse_applies,
};

const RenderBackend raycast_reference_backend = {
    .about = {"reference", "slow and plain, for small pictures and short distances",
              .is_reference = true},
    .tree_share = 1,
    .create = create_reference,
    .destroy = destroy,
    .draw = draw,
};
