#include "raycast/reuse/state.h"

bool raycast_reuse_cast(RaycastReuse *reuse, const CoreCamera *camera, RenderOptions options,
                        const RaycastPart *part, CoreImage *image, CoreError *error) {
    RenderStats stats = {0}, *sum = &reuse->stats;
    const RaycastTuning tuning = {.part = part, .growth_budget = reuse->growth_budget};
    bool is_drawn =
        raycast_render_tuned(reuse->renderer, camera, &options, &tuning, image, &stats, error);
    stats.rays += sum->rays;
    stats.hits += sum->hits;
    stats.nodes += sum->nodes;
    stats.leaves += sum->leaves;
    stats.sun_rays += sum->sun_rays;
    stats.faces_lit += sum->faces_lit;
    stats.provisional_tiles += sum->provisional_tiles;
    stats.restarts += sum->restarts;
    stats.has_ripples |= sum->has_ripples;
    *sum = stats;
    return is_drawn;
}
