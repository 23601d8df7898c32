// Decides for each frame whether the view moves or rests.
#include "raycast/reuse/reuse.h"

#include "svo/tree/walls.h"

#include "raycast/reuse/blend.h"
#include "raycast/reuse/state.h"

#include <stdlib.h>

enum { FRAMES_BEFORE_REST = 6 };   // Distant cells would change with every pause of the mouse.
#define MOST_STIRRED 0.45          // Of the tiles. For more, a moving frame is cheaper.
#define LONGEST_HOURS_A_FRAME 0.02 // A longer step of the clock counts as a move.

RaycastReuse *raycast_reuse_create(RaycastRenderer *renderer, const SvoTree *tree) {
    RaycastReuse *reuse = calloc(1, sizeof *reuse);
    if (!reuse) return NULL;
    reuse->renderer = renderer;
    reuse->changes = svo_tree_source(tree).changes;
    return reuse;
}

static void drop_picture(RaycastReuse *reuse) {
    core_image_free(&reuse->picture);
    core_image_free(&reuse->spare);
    core_image_free(&reuse->fresh);
    void *arrays[] = {reuse->depths,     reuse->fresh_depths,   reuse->tiles,
                      reuse->is_wanted,  reuse->is_provisional, reuse->is_stirred,
                      reuse->corrections};
    for (size_t i = 0; i < CORE_COUNT(arrays); i++) free(arrays[i]);
    raycast_seen_free(&reuse->seen);
    *reuse = (RaycastReuse){.renderer = reuse->renderer,
                            .changes = reuse->changes,
                            .growth_budget = reuse->growth_budget};
}

void raycast_reuse_destroy(RaycastReuse *reuse) {
    if (reuse) drop_picture(reuse);
    free(reuse);
}

void raycast_reuse_limit_growth(RaycastReuse *reuse, int nodes) { reuse->growth_budget = nodes; }

bool raycast_reuse_applies(const CoreCamera *camera, const RenderView *view) {
    return view->pass == RENDER_PASS_COLOR && view->samples == 1 && view->left == 0 &&
           view->top == 0 && camera->ortho_height == 0;
}

// With a block to spare before the picture, and two after it for the last vector's load.
static int fresh_side(int pixels, int block) {
    return ((pixels + block - 1) / block + 3) * block / 2;
}

static bool prepare_picture(RaycastReuse *reuse, int width, int height, CoreError *error) {
    if (reuse->tile_count && reuse->picture.width == width && reuse->picture.height == height)
        return true;
    drop_picture(reuse);
    if (!core_image_create(&reuse->picture, width, height, CORE_IMAGE_RGBA, error) ||
        !core_image_create(&reuse->spare, width, height, CORE_IMAGE_RGBA, error) ||
        !core_image_create(&reuse->fresh, fresh_side(width, RAYCAST_BLOCK_WIDTH),
                           fresh_side(height, RAYCAST_BLOCK_HEIGHT), CORE_IMAGE_RGBA, error))
        return false;
    reuse->columns = raycast_tiles_across(width);
    size_t tiles = (size_t)reuse->columns * (size_t)raycast_tiles_across(height);
    reuse->depths = calloc(tiles, sizeof *reuse->depths);
    reuse->fresh_depths = calloc((size_t)raycast_tiles_across(reuse->fresh.width) *
                                     (size_t)raycast_tiles_across(reuse->fresh.height),
                                 sizeof *reuse->fresh_depths);
    reuse->tiles = calloc(tiles, sizeof *reuse->tiles);
    reuse->is_wanted = calloc(tiles, sizeof *reuse->is_wanted);
    reuse->is_provisional = calloc(tiles, sizeof *reuse->is_provisional);
    reuse->is_stirred = calloc(tiles, sizeof *reuse->is_stirred);
    reuse->corrections = calloc(tiles, sizeof *reuse->corrections);
    if (!reuse->depths || !reuse->fresh_depths || !reuse->tiles || !reuse->is_wanted ||
        !reuse->is_provisional || !reuse->is_stirred || !reuse->corrections)
        return core_fail_out_of_memory(error);
    reuse->tile_count = (int)tiles;
    return true;
}

static bool cameras_equal(const CoreCamera *a, const CoreCamera *b) {
    return core_vec3_equal(a->position, b->position) && core_vec3_equal(a->forward, b->forward) &&
           core_vec3_equal(a->right, b->right) && a->fov == b->fov;
}

// But for the things that stir, and a clock's small step.
static bool options_equal(const RenderOptions *a, const RenderOptions *b) {
    bool is_sun_alike = a->scene.has_clock
                            ? fabs(a->scene.hours - b->scene.hours) < LONGEST_HOURS_A_FRAME
                            : a->scene.sun_azimuth == b->scene.sun_azimuth &&
                                  a->scene.sun_elevation == b->scene.sun_elevation;
    return is_sun_alike && a->scene.has_clock == b->scene.has_clock &&
           a->scene.ambient == b->scene.ambient && a->scene.is_airless == b->scene.is_airless &&
           a->view.distance == b->view.distance && a->view.lod == b->view.lod &&
           a->view.background == b->view.background &&
           a->view.background_color == b->view.background_color &&
           a->scene.is_model == b->scene.is_model &&
           core_box_equal(a->scene.model_box, b->scene.model_box);
}

// Marks the stirred tiles, and says whether they are few enough.
static bool can_rest(RaycastReuse *reuse, const CoreCamera *camera, const RenderOptions *options) {
    if (reuse->still_frames < FRAMES_BEFORE_REST) return false;
    raycast_mark_stirred(&reuse->stirs, camera, options, reuse->depths, reuse->is_stirred);
    bool is_edited =
        (core_change_count(reuse->changes) != reuse->changes_seen) ||
        svo_hash_walls(options->scene.walls, options->scene.wall_count) != reuse->walls_seen;
    bool flows =
        reuse->shows_ripples && (options->scene.tick != reuse->options.scene.tick ||
                                 options->scene.idle_ticks != reuse->options.scene.idle_ticks);
    bool stirs = reuse->stirs.count > 0 || flows;
    int stirred = 0;
    for (int tile = 0; tile < reuse->tile_count; tile++) {
        reuse->is_stirred[tile] |=
            flows && reuse->tiles[tile].samples > 0 && reuse->depths[tile].has_ripples;
        stirred += reuse->is_stirred[tile];
        // An edit's shadow may fall anywhere. So may an object's, where depths are not known yet.
        reuse->is_stirred[tile] |= is_edited || (stirs && reuse->tiles[tile].samples == 0);
    }
    if (stirred <= MOST_STIRRED * reuse->tile_count) return true;
    reuse->still_frames = -FRAMES_BEFORE_REST * 4; // A busy view should not try again soon.
    return false;
}

static bool draw(RaycastReuse *reuse, const CoreCamera *camera, const RenderOptions *options,
                 bool is_hurried, CoreError *error) {
    if (can_rest(reuse, camera, options)) {
        reuse->drawing = RENDER_DRAW_RESTING;
        return raycast_draw_resting(reuse, camera, options, error);
    }
    reuse->drawing = is_hurried ? RENDER_DRAW_QUARTER : RENDER_DRAW_WHOLE;
    reuse->is_settled = false;
    memset(reuse->tiles, 0, (size_t)reuse->tile_count * sizeof *reuse->tiles);
    return is_hurried ? raycast_draw_quarter(reuse, camera, options, error)
                      : raycast_reuse_cast(reuse, camera, *options, NULL, &reuse->picture, error);
}

const CoreImage *raycast_reuse_draw(RaycastReuse *reuse, const CoreCamera *camera,
                                    const RenderOptions *options, bool is_hurried,
                                    RenderStats *stats, CoreError *error) {
    if (!prepare_picture(reuse, options->view.width, options->view.height, error)) return NULL;
    // These still hold in a frame that casts nothing.
    reuse->stats =
        (RenderStats){.threads = reuse->stats.threads, .light_bytes = reuse->stats.light_bytes};
    bool is_still = reuse->has_picture && cameras_equal(camera, &reuse->camera) &&
                    options_equal(options, &reuse->options);
    reuse->still_frames = is_still ? core_min(reuse->still_frames + 1, FRAMES_BEFORE_REST) : 0;
    bool is_drawn = (raycast_find_stirs(&reuse->seen, options, &reuse->stirs) ||
                     core_fail_out_of_memory(error)) &&
                    draw(reuse, camera, options, is_hurried, error);
    reuse->stats.has_ripples |= reuse->shows_ripples && reuse->drawing == RENDER_DRAW_RESTING;
    reuse->shows_ripples = reuse->stats.has_ripples;
    reuse->has_picture = is_drawn;
    reuse->is_settled &= is_drawn;
    reuse->camera = *camera;
    reuse->options = *options;
    reuse->changes_seen = core_change_count(reuse->changes);
    reuse->walls_seen = svo_hash_walls(options->scene.walls, options->scene.wall_count);
    if (stats) *stats = reuse->stats;
    return is_drawn ? &reuse->picture : NULL;
}

RenderDrawing raycast_reuse_drawing(const RaycastReuse *reuse) { return reuse->drawing; }
bool raycast_reuse_is_settled(const RaycastReuse *reuse) { return reuse->is_settled; }
