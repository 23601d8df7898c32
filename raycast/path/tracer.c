#include "raycast/path/tracer.h"

#include "raycast/path/picture/bands.h"
#include "raycast/path/picture/setup.h"
#include "raycast/path/picture/survey.h"

#include <assert.h>
#include <stdlib.h>

// A host that may cancel gets drafts first: a small picture, and then some with fewer samples.
enum { DRAFT_SHRINKING = 8, SMALL_DRAFT_SAMPLES = 2, FEWER_SAMPLES = 6, LEAST_DRAFT_SAMPLES = 2 };
#define SURVEY_SHARE 0.06 // Of the progress.

struct PathRenderer {
    PathTeam team;
    PathFinishes finishes;
    RenderNoiseTexture noise;
};

PathRenderer *path_renderer_create(CoreSource source, size_t budget) {
    PathRenderer *renderer = calloc(1, sizeof *renderer);
    if (renderer && path_map_open(&renderer->team.map, source, budget)) {
        render_noise_texture_init(&renderer->noise);
        return renderer;
    }
    free(renderer);
    return NULL;
}

void path_renderer_destroy(PathRenderer *renderer) {
    if (!renderer) return;
    path_team_free(&renderer->team);
    path_finishes_free(&renderer->finishes);
    free(renderer);
}

static bool draw(PathRenderer *renderer, const CoreCamera *camera, const RenderOptions *options,
                 double share, CoreImage *image, CoreError *error) {
    PathTeam *team = &renderer->team;
    const double for_cache = options->view.is_unbiased ? 0 : share * SURVEY_SHARE;
    PathFrame frame;
    bool is_drawn =
        path_frame_prepare(&frame, team, &renderer->finishes, &renderer->noise, camera, options,
                           error) &&
        path_survey_lamps(team, &frame, error) &&
        (options->view.is_unbiased || path_survey_light(team, &frame, for_cache, error));
    frame.purpose = PATH_FOR_PICTURE;
    team->stats.rays = team->stats.hits = 0;
    is_drawn = is_drawn && path_draw_bands(team, &frame, share - for_cache, image, error);
    path_frame_free(&frame);
    return is_drawn;
}

static void enlarge(const CoreImage *small, const RenderView *view, CoreImage *image) {
    const size_t bytes = core_pixel_bytes(image->format);
    uint8_t *to = image->rgba;
    for (int y = view->top; y < view->top + image->height; y++) {
        const uint8_t *row =
            small->rgba + (size_t)(y * small->height / view->height) * (size_t)small->width * bytes;
        for (int x = view->left; x < view->left + image->width; x++, to += bytes)
            memcpy(to, row + (size_t)(x * small->width / view->width) * bytes, bytes);
    }
}

static bool draw_small_draft(PathRenderer *renderer, const CoreCamera *camera,
                             const RenderOptions *options, CoreImage *image, CoreError *error) {
    RenderOptions draft = *options;
    RenderView *view = &draft.view;
    view->width = (view->width + DRAFT_SHRINKING - 1) / DRAFT_SHRINKING;
    view->height = (view->height + DRAFT_SHRINKING - 1) / DRAFT_SHRINKING;
    view->left = view->top = 0;
    view->samples = SMALL_DRAFT_SAMPLES;
    CoreImage small;
    if (!core_image_create(&small, view->width, view->height, image->format, error)) return false;
    const bool is_drawn = draw(renderer, camera, &draft, 0, &small, error);
    enlarge(&small, &options->view, image);
    core_image_free(&small);
    return is_drawn;
}

static bool draw_after_drafts(PathRenderer *renderer, const CoreCamera *camera,
                              const RenderOptions *options, double share, CoreImage *image,
                              CoreError *error) {
    RenderOptions draft = *options;
    draft.view.samples /= FEWER_SAMPLES;
    const bool has_draft = draft.view.samples >= LEAST_DRAFT_SAMPLES;
    const double for_draft = has_draft ? share / (FEWER_SAMPLES * FEWER_SAMPLES) : 0;
    return (has_draft ? draw_after_drafts(renderer, camera, &draft, for_draft, image, error)
                      : draw_small_draft(renderer, camera, options, image, error)) &&
           draw(renderer, camera, options, share - for_draft, image, error);
}

bool path_render(PathRenderer *renderer, const CoreCamera *camera, const RenderOptions *options,
                 CoreImage *image, RenderStats *stats, CoreError *error) {
    assert(options->view.pass == RENDER_PASS_COLOR && image->format != CORE_IMAGE_DEPTH);
    assert(options->view.samples >= 0 && options->view.samples <= RENDER_MAX_PATH_SAMPLES);
    PathTeam *team = &renderer->team;
    const CoreHost *host = options->tuning.host;
    team->done = 0;
    const bool is_drawn = ((path_team_muster(team, &options->tuning) &&
                            path_finishes_follow(&renderer->finishes, team->map.source.palette)) ||
                           core_fail_out_of_memory(error)) &&
                          (host && host->progress ? draw_after_drafts : draw)(
                              renderer, camera, options, 1, image, error);
    team->stats.light_bytes = atomic_load(&team->map.store.used) * sizeof(uint32_t);
    if (stats) *stats = team->stats;
    return is_drawn;
}
