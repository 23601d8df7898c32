#include "app/window/painter.h"

#include "core/os/clock.h"

// At this level of detail a cell is wider than a tile, so a coarser one would save nothing.
enum { COARSEST_LOD = 64 };
// Trying in vain for finer detail takes at most this share of the time.
#define RETRY_SHARE 0.1
#define SHORTEST_RETRY 1.0 // Seconds.
#define CRAMPED_SECONDS 3.0
enum { LIVE_TREE_SHARE = 8 }; // Of the renderer's budget. An editor reads few cells.

void app_painter_drop_tracer(AppPainter *painter) {
    engine_renderer_destroy(painter->tracer);
    painter->tracer = NULL;
}

static void drop_terrain(AppPainter *painter) {
    game_terrain_destroy(painter->terrain);
    svo_tree_destroy(painter->live_tree);
    painter->terrain = NULL;
    painter->live_tree = NULL;
}

void app_painter_drop_world(AppPainter *painter) {
    app_painter_drop_tracer(painter);
    drop_terrain(painter);
    engine_renderer_destroy(painter->renderer);
    painter->picture = (CoreImage){0};
    painter->renderer = NULL;
    painter->tree = NULL;
}

// The renderer may be at work, and its OpenGL context is the window's thread's, so it goes later.
void app_painter_leave_level(AppPainter *painter) {
    if (!painter->deputy) {
        app_painter_drop_world(painter);
        return;
    }
    drop_terrain(painter);
    app_steady_source_detach(app_deputy_source(painter->deputy));
}

bool app_painter_has_left_level(const AppPainter *painter) {
    return painter->deputy && !app_steady_source_is_attached(app_deputy_source(painter->deputy));
}

void app_painter_free(AppPainter *painter) {
    app_painter_drop_world(painter);
    core_image_free(&painter->canvas);
}

static bool prepare_world(AppPainter *painter, double lod, CoreError *error) {
    if (painter->renderer && svo_tree_has_coarse(painter->tree) == (lod > 0) &&
        !app_painter_has_left_level(painter))
        return true;
    app_painter_drop_world(painter);
    EngineRendererOptions options = {painter->technique, lod, painter->has_gl, .must_fit = true};
    if (painter->deputy) {
        options.source = engine_scene_source(painter->scene);
        options.density = engine_scene_density(painter->scene);
        if (!app_steady_source_attach(app_deputy_source(painter->deputy), &options.source,
                                      &options.density))
            return core_fail_out_of_memory(error);
    }
    painter->renderer = engine_renderer_create(painter->scene, &options, error);
    if (painter->renderer) painter->tree = engine_renderer_tree(painter->renderer);
    return painter->renderer != NULL;
}

bool app_painter_switch(AppPainter *painter, EngineTechnique technique, double lod,
                        CoreError *error) {
    EngineTechnique last = painter->technique;
    app_painter_drop_world(painter);
    painter->technique = technique;
    painter->coarse_lod = 0;
    if (prepare_world(painter, lod, error)) return true;
    painter->technique = last;
    return false;
}

bool app_painter_trace(AppPainter *painter, const CoreCamera *camera, const RenderOptions *options,
                       CoreImage *image, CoreError *error) {
    EngineRendererOptions wanted = {.technique = engine_path_technique(), .lod = options->view.lod};
    if (!painter->tracer) painter->tracer = engine_renderer_create(painter->scene, &wanted, error);
    return painter->tracer &&
           engine_renderer_draw(painter->tracer, camera, options, image, NULL, error);
}

static const RenderBackend *backend_of(const AppPainter *painter) {
    return engine_backend(painter->technique.row);
}

static bool leaves_texture(const AppPainter *painter) {
    return painter->has_gl && backend_of(painter)->texture && !painter->needs_pixels;
}

GLuint app_painter_show(const AppPainter *painter, const UiSurface *surface, bool is_smooth) {
    if (!leaves_texture(painter)) {
        (is_smooth ? ui_surface_stretch : ui_surface_show)(
            surface, &painter->picture, render_thread_count(painter->stats.threads));
        return 0;
    }
    ui_surface_clear(surface);
    return painter->renderer ? engine_renderer_texture(painter->renderer) : 0;
}

GameTerrain *app_painter_terrain(AppPainter *painter, double lod, CoreError *error) {
    if (!prepare_world(painter, fmax(lod, painter->coarse_lod), error)) return NULL;
    if (painter->deputy && !painter->live_tree)
        painter->live_tree = svo_tree_create(
            &(SvoTreeOptions){engine_scene_source(painter->scene),
                              .budget = svo_tree_budget(painter->tree) / LIVE_TREE_SHARE});
    SvoTree *tree = painter->deputy ? painter->live_tree : painter->tree;
    if (!painter->terrain && tree) painter->terrain = game_terrain_create(tree);
    if (!painter->terrain) core_fail_out_of_memory(error);
    return painter->terrain;
}

static bool prepare_picture(CoreImage *picture, int width, int height, CoreError *error) {
    if (picture->rgba && picture->width == width && picture->height == height) return true;
    core_image_free(picture);
    return core_image_create(picture, width, height, CORE_IMAGE_RGBA, error);
}

static bool wants_retry(const AppPainter *painter) {
    return painter->coarse_lod > 0 && painter->owes_retry &&
           core_clock_seconds() >= painter->retry_at;
}

bool app_painter_wants_more(const AppPainter *painter) {
    return painter->is_refining || wants_retry(painter);
}

bool app_painter_can_reuse(const AppPainter *painter, RenderPass pass) {
    return painter->reuses && backend_of(painter)->draw_next && pass == RENDER_PASS_COLOR;
}

int app_painter_resting_samples(const AppPainter *painter, RenderPass pass) {
    return app_painter_can_reuse(painter, pass) ? RENDER_RESTING_SAMPLES : 1;
}

static bool draw_whole(AppPainter *painter, const CoreCamera *camera, const RenderOptions *options,
                       CoreError *error) {
    bool has_canvas =
        prepare_picture(&painter->canvas, options->view.width, options->view.height, error);
    painter->picture = painter->canvas;
    return has_canvas && engine_renderer_draw(painter->renderer, camera, options,
                                              leaves_texture(painter) ? NULL : &painter->canvas,
                                              &painter->stats, error);
}

static bool draw_from_last(AppPainter *painter, const CoreCamera *camera,
                           const RenderOptions *options, CoreError *error) {
    const CoreImage *picture = engine_renderer_draw_next(
        painter->renderer, camera, options, painter->is_hurried, &painter->stats, error);
    painter->picture = picture ? *picture : (CoreImage){0};
    painter->is_refining = painter->stats.is_refining;
    return picture != NULL;
}

static bool draw(AppPainter *painter, const CoreCamera *camera, const RenderOptions *options,
                 CoreError *error) {
    painter->stats.over_budget = painter->is_refining = false;
    bool reuses = app_painter_can_reuse(painter, options->view.pass) && !painter->needs_pixels &&
                  backend_of(painter)->can_reuse(camera, &options->view);
    if (painter->deputy && !app_steady_source_catch_up(app_deputy_source(painter->deputy)))
        return core_fail_out_of_memory(error);
    app_deputy_lend(painter->deputy);
    const bool is_drawn = (reuses ? draw_from_last : draw_whole)(painter, camera, options, error);
    app_deputy_reclaim(painter->deputy);
    if (!app_painter_has_left_level(painter)) return is_drawn;
    painter->stats.over_budget = false;
    return core_fail_as(error, VXK_CANCELLED, "the game has left the level");
}

// A view that fits only by turns is drawn, but too slowly to play.
static void notice_cramp(AppPainter *painter, double lod) {
    if (painter->stats.restarts == 0 || painter->needs_pixels) return;
    double now = core_clock_seconds();
    bool is_again = painter->cramped_at > 0 && now - painter->cramped_at < CRAMPED_SECONDS;
    painter->cramped_at = is_again ? 0 : now;
    if (!is_again || lod >= COARSEST_LOD) return;
    painter->coarse_lod = fmax(2 * lod, 1);
    painter->cramped_wait = fmax(2 * painter->cramped_wait, 2 * CRAMPED_SECONDS);
    painter->retry_at = now + painter->cramped_wait;
    painter->owes_retry = false;
    painter->is_refining = true;
}

bool app_painter_draw(AppPainter *painter, const CoreCamera *camera, RenderOptions *options,
                      bool is_new_view, CoreError *error) {
    double wanted = options->view.lod, start = core_clock_seconds();
    painter->owes_retry |= is_new_view;
    if (!wants_retry(painter)) options->view.lod = fmax(wanted, painter->coarse_lod);
    while (prepare_world(painter, options->view.lod, error)) {
        if (draw(painter, camera, options, error)) {
            painter->coarse_lod = options->view.lod > wanted ? options->view.lod : 0;
            notice_cramp(painter, options->view.lod);
            return true;
        }
        if (!painter->stats.over_budget || options->view.lod >= COARSEST_LOD) break;
        options->view.lod = fmax(2 * options->view.lod, 1);
        double now = core_clock_seconds();
        painter->retry_at = now + fmax((now - start) / RETRY_SHARE, SHORTEST_RETRY);
        painter->owes_retry = false;
    }
    return false;
}
