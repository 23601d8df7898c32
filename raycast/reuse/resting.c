// A frame of a resting view: the tiles that something moves in, and then a share of the others.
#include "raycast/reuse/state.h"

#define FRAME_SHARE 0.4 // Of a whole frame's rays, to spend.
#define LEAST_SHARE 0.1 // Of them, for the calm tiles.
enum {
    CALM_FRAMES = 12, // Before a tile is refined. An animal that pauses would otherwise flicker.
    DRIFTING_SAMPLES = 2, // More would take so long that old and new tiles would not match.
};

static bool cast_wanted(RaycastReuse *reuse, const CoreCamera *camera, RenderOptions options,
                        int samples, CoreError *error) {
    const RaycastPart part = {1, reuse->is_wanted, reuse->is_provisional, reuse->depths};
    options.view.samples = samples;
    if (!raycast_reuse_cast(reuse, camera, options, &part, &reuse->picture, error)) return false;
    for (int tile = 0; tile < reuse->tile_count; tile++) {
        if (!reuse->is_wanted[tile]) continue;
        reuse->tiles[tile].samples = reuse->is_provisional[tile] ? 0 : samples;
        reuse->tiles[tile].is_out_of_date = false;
    }
    return true;
}

// Adds to those wanted, going on from where the last frame stopped. Gives their number.
static int want_some(RaycastReuse *reuse, int samples, double rays) {
    int wanted = 0, first = reuse->next_tile;
    for (int step = 0; step < reuse->tile_count && wanted * samples * samples < rays; step++) {
        int tile = (first + step) % reuse->tile_count;
        const RaycastTileState *state = &reuse->tiles[tile];
        bool is_calm = state->samples > 0 && state->calm >= CALM_FRAMES;
        bool is_due = samples == 1 ? state->samples == 0 || (state->is_out_of_date && !is_calm)
                                   : is_calm && (state->samples < samples || state->is_out_of_date);
        if (!is_due || reuse->is_wanted[tile]) continue;
        reuse->is_wanted[tile] = true;
        reuse->next_tile = tile + 1;
        wanted++;
    }
    return wanted;
}

bool raycast_draw_resting(RaycastReuse *reuse, const CoreCamera *camera,
                          const RenderOptions *options, CoreError *error) {
    // These change slowly, but anywhere, so the tiles are renewed in turn.
    bool has_drifted =
        options->scene.hours != reuse->options.scene.hours || reuse->stirs.is_mirrored;
    int stirred = 0, place = reuse->next_tile;
    for (int tile = 0; tile < reuse->tile_count; tile++) {
        RaycastTileState *state = &reuse->tiles[tile];
        bool is_stirred = reuse->is_wanted[tile] = reuse->is_stirred[tile];
        state->calm = is_stirred       ? 0
                      : state->samples ? core_min(state->calm + 1, CALM_FRAMES)
                                       : CALM_FRAMES;
        state->is_out_of_date |= has_drifted;
        stirred += is_stirred;
    }
    double rays = fmax(FRAME_SHARE * reuse->tile_count - stirred, LEAST_SHARE * reuse->tile_count);
    int plain = want_some(reuse, 1, rays);
    if (stirred + plain > 0 && !cast_wanted(reuse, camera, *options, 1, error)) return false;
    if (plain < rays) {
        int samples = has_drifted ? DRIFTING_SAMPLES : RENDER_RESTING_SAMPLES;
        memset(reuse->is_wanted, 0, (size_t)reuse->tile_count * sizeof *reuse->is_wanted);
        reuse->next_tile = place;
        if (want_some(reuse, samples, rays - plain) &&
            !cast_wanted(reuse, camera, *options, samples, error))
            return false;
    }
    reuse->is_settled = true;
    for (int tile = 0; tile < reuse->tile_count; tile++)
        reuse->is_settled &= reuse->tiles[tile].samples == RENDER_RESTING_SAMPLES &&
                             !reuse->tiles[tile].is_out_of_date;
    return true;
}
