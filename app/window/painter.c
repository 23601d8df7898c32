#include "app/window/painter.h"

#include "core/clock.h"

// At this level of detail a cell is wider than a tile, so a coarser one would save nothing.
enum { COARSEST_LOD = 64 };
// Trying in vain for finer detail takes at most this share of the time.
#define RETRY_SHARE 0.1
#define SHORTEST_RETRY 1.0 // Seconds.

void app_painter_drop_world(AppPainter *painter) {
    game_terrain_destroy(painter->terrain);
    app_renderer_destroy(painter->renderer);
    painter->terrain = NULL;
    painter->renderer = NULL;
    painter->tree = NULL;
}

void app_painter_free(AppPainter *painter) {
    app_painter_drop_world(painter);
    core_image_free(&painter->picture);
}

static bool prepare_world(AppPainter *painter, double lod, CoreError *error) {
    if (painter->renderer && svo_tree_has_coarse(painter->tree) == (lod > 0)) return true;
    app_painter_drop_world(painter);
    AppRendererOptions options = {painter->technique, lod, painter->gl, .must_fit = true};
    painter->renderer = app_renderer_create(painter->scene, &options, error);
    if (painter->renderer) painter->tree = app_renderer_tree(painter->renderer);
    return painter->renderer != NULL;
}

bool app_painter_switch(AppPainter *painter, AppTechnique technique, double lod, CoreError *error) {
    AppTechnique last = painter->technique;
    app_painter_drop_world(painter);
    painter->technique = technique;
    painter->coarse_lod = 0;
    if (prepare_world(painter, lod, error)) return true;
    painter->technique = last;
    return false;
}

static bool leaves_texture(const AppPainter *painter) {
    return painter->gl && painter->technique.backend != APP_RAYCAST && !painter->needs_pixels;
}

GLuint app_painter_show(const AppPainter *painter, const AppSurface *surface) {
    if (!leaves_texture(painter)) {
        app_surface_show(surface, &painter->picture);
        return 0;
    }
    app_surface_clear(surface);
    return painter->renderer ? app_renderer_texture(painter->renderer) : 0;
}

GameTerrain *app_painter_terrain(AppPainter *painter, double lod, CoreError *error) {
    if (!prepare_world(painter, fmax(lod, painter->coarse_lod), error)) return NULL;
    if (!painter->terrain) painter->terrain = game_terrain_create(painter->tree);
    if (!painter->terrain) core_fail_out_of_memory(error);
    return painter->terrain;
}

static bool prepare_picture(CoreImage *picture, int width, int height, CoreError *error) {
    if (picture->rgba && picture->width == width && picture->height == height) return true;
    core_image_free(picture);
    return core_image_create(picture, width, height, CORE_IMAGE_RGBA, error);
}

bool app_painter_wants_retry(const AppPainter *painter) {
    return painter->coarse_lod > 0 && painter->owes_retry &&
           core_clock_seconds() >= painter->retry_at;
}

bool app_painter_draw(AppPainter *painter, const CoreCamera *camera, RaycastOptions *options,
                      bool is_new_view, CoreError *error) {
    if (!prepare_picture(&painter->picture, options->width, options->height, error)) return false;
    double wanted = options->lod, start = core_clock_seconds();
    painter->owes_retry |= is_new_view;
    if (!app_painter_wants_retry(painter)) options->lod = fmax(wanted, painter->coarse_lod);
    while (prepare_world(painter, options->lod, error)) {
        painter->stats.over_budget = false;
        if (app_renderer_draw(painter->renderer, camera, options,
                              leaves_texture(painter) ? NULL : &painter->picture, &painter->stats,
                              error)) {
            painter->coarse_lod = options->lod > wanted ? options->lod : 0;
            return true;
        }
        if (!painter->stats.over_budget || options->lod >= COARSEST_LOD) break;
        options->lod = fmax(2 * options->lod, 1);
        double now = core_clock_seconds();
        painter->retry_at = now + fmax((now - start) / RETRY_SHARE, SHORTEST_RETRY);
        painter->owes_retry = false;
    }
    return false;
}
