// A moving view in a hurry: a quarter of its pixels, and the tiles that the last frame got wrong.
#include "raycast/reuse/blend.h"
#include "raycast/reuse/state.h"

enum {
    TILES_FOR_EACH_RECAST = 16,
    LEAST_CORRECTION = 2 * RAYCAST_TILE_RAYS, // Below it, a tile looks right as it is.
    CORRECTION_STEP = RAYCAST_TILE_RAYS / 2,
    RANKS = 256,
};

static void blend_all(RaycastReuse *reuse, const RaycastBlend *blend,
                      const RenderOptions *options) {
    const int rows = reuse->tile_count / reuse->columns;
#pragma omp parallel for schedule(dynamic) num_threads(reuse->stats.threads)
    for (int row = 0; row < rows; row++) {
        uint32_t *corrections = &reuse->corrections[row * reuse->columns];
        CORE_SIMD_PICK(options->tuning.simd, raycast_blend_row)(blend, row, corrections);
    }
}

static int rank_of(uint32_t corrections) {
    return core_min((int)(corrections / CORRECTION_STEP), RANKS - 1);
}

// Marks as wanted the tiles that were corrected the most, and gives their number.
static int choose_worst(RaycastReuse *reuse) {
    int counts[RANKS] = {0}, chosen = 0, least = RANKS - 1;
    int most = reuse->tile_count / TILES_FOR_EACH_RECAST;
    for (int tile = 0; tile < reuse->tile_count; tile++)
        counts[rank_of(reuse->corrections[tile])]++;
    while (least > rank_of(LEAST_CORRECTION) && chosen + counts[least] < most)
        chosen += counts[least--];
    for (int tile = 0; tile < reuse->tile_count; tile++) {
        int rank = rank_of(reuse->corrections[tile]);
        bool fills_up = rank == least && chosen < most;
        reuse->is_wanted[tile] = rank > least || fills_up;
        chosen += fills_up;
    }
    return chosen;
}

bool raycast_draw_quarter(RaycastReuse *reuse, const CoreCamera *camera,
                          const RenderOptions *options, CoreError *error) {
    reuse->phase = (reuse->phase + 1) % 4;
    // Diagonal pairs first, so that two frames already cover every row and column.
    const RaycastBlend blend = {.fresh = &reuse->fresh,
                                .depths = reuse->fresh_depths,
                                .phase_x = reuse->phase & 1,
                                .phase_y = (reuse->phase ^ reuse->phase >> 1) & 1,
                                .camera = camera,
                                .last_camera = reuse->has_picture ? &reuse->camera : camera,
                                .last = reuse->has_picture ? &reuse->picture : NULL,
                                .picture = &reuse->spare};
    RenderOptions coarser = *options;
    coarser.view.lod *= 2; // The same cells for each ray that is cast.
    RenderOptions quarter = coarser;
    quarter.view.left = blend.phase_x - RAYCAST_BLOCK_WIDTH;
    quarter.view.top = blend.phase_y - RAYCAST_BLOCK_HEIGHT;
    if (!raycast_reuse_cast(reuse, camera, quarter,
                            &(RaycastPart){.step = 2, .depths = reuse->fresh_depths}, &reuse->fresh,
                            error))
        return false;
    blend_all(reuse, &blend, options);
    CoreImage last = reuse->picture;
    reuse->picture = reuse->spare;
    reuse->spare = last;
    return choose_worst(reuse) == 0 ||
           raycast_reuse_cast(reuse, camera, coarser,
                              &(RaycastPart){.step = 1, .is_wanted = reuse->is_wanted},
                              &reuse->picture, error);
}
