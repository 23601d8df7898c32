#include "app/map/job.h"

#include "app/map/folder.h"
#include "app/map/outbox.h"
#include "app/map/pointing.h"
#include "app/map/shrink.h"
#include "app/terminal/host.h"
#include "app/terminal/progress.h"

#include <stdlib.h>

static bool is_in_part(const AppMapJob *job, const AppMapNode *node) {
    const int64_t count = job->plan.finest_count;
    return node->first >= count * job->part / job->part_count &&
           node->first + node->count <= count * (job->part + 1) / job->part_count;
}

bool app_map_survey(AppMapJob *job, CoreError *error) {
    for (int i = 0; i < job->plan.count; i++) {
        AppMapNode *node = &job->plan.at[i];
        if (!is_in_part(job, node)) continue;
        if (!app_tile_check(job->folder, node, &node->is_stale, error)) return false;
        node->is_stale |= job->redraws_all;
        for (int quarter = 0; quarter < 4; quarter++)
            if (node->quarters[quarter] != APP_NO_NODE)
                node->is_stale |= job->plan.at[node->quarters[quarter]].is_stale;
        job->tile_count++;
    }
    return true;
}

typedef struct {
    AppMapJob *job;
    VxkRenderer *renderer;
    AppOutbox *outbox;
    AppShrinker shrinker;
    float depths[APP_TILE_PIXELS];
    AppProgress progress;
    int stale_count;
    CoreError *error;
} Drawing;

static bool render(Drawing *drawing, AppTile tile, const CoreImage *image) {
    const AppMapLayout *layout = &drawing->job->layout;
    const CoreVec3 eye = app_tile_eye(layout, tile);
    VxkView view = drawing->job->view;
    view.camera.position = (VxkVec3){eye.x, eye.y, eye.z};
    if (!vxk_render(drawing->renderer, &view,
                    &(VxkImage){view.width, view.height, .pixels = image->rgba}, drawing->error))
        return false;
    view.pass = VXK_PASS_DEPTH;
    view.samples = 1;
    view.width = view.height = app_pointing_side(layout);
    return vxk_render(drawing->renderer, &view,
                      &(VxkImage){view.width, view.height, VXK_DEPTH, .pixels = drawing->depths},
                      drawing->error);
}

static bool obtain(Drawing *drawing, const AppMapNode *node, CoreImage *image);

static bool join_quarters(Drawing *drawing, const AppMapNode *node, const CoreImage *image) {
    const AppMapJob *job = drawing->job;
    for (int quarter = 0; quarter < 4; quarter++) {
        if (node->quarters[quarter] == APP_NO_NODE) continue;
        CoreImage finer = {0};
        const bool has_finer = obtain(drawing, &job->plan.at[node->quarters[quarter]], &finer);
        if (has_finer)
            app_shrink_into(&drawing->shrinker, finer.rgba, image->rgba, quarter, job->threads);
        core_image_free(&finer);
        if (!has_finer) return false;
    }
    return true;
}

// From its file, unless that is stale or damaged. The caller frees the image, even after a failure.
static bool obtain(Drawing *drawing, const AppMapNode *node, CoreImage *image) {
    AppMapJob *job = drawing->job;
    if (!node->is_stale && app_tile_read(job->folder, node->tile, image)) return true;
    if (!core_image_create(image, APP_TILE_SIDE, APP_TILE_SIDE, CORE_IMAGE_RGBA, drawing->error) ||
        !(node->tile.level == 0 ? render(drawing, node->tile, image)
                                : join_quarters(drawing, node, image)))
        return false;
    if (app_has_skipped_damage() && !app_map_review(&job->plan, job->world, &job->layout,
                                                    (int)(node - job->plan.at), drawing->error))
        return false;
    app_progress_report(&drawing->progress, (double)++job->drawn_count / drawing->stale_count);
    return app_outbox_add(drawing->outbox, node, image->rgba, drawing->depths, drawing->error);
}

static bool update(Drawing *drawing, const int nodes[4]) {
    bool is_updated = true;
    for (int i = 0; i < 4 && is_updated; i++) {
        if (nodes[i] == APP_NO_NODE) continue;
        const AppMapNode *node = &drawing->job->plan.at[nodes[i]];
        CoreImage image = {0};
        is_updated = is_in_part(drawing->job, node)
                         ? !node->is_stale || obtain(drawing, node, &image)
                         : update(drawing, node->quarters);
        core_image_free(&image);
    }
    return is_updated;
}

static bool draw(Drawing *drawing) {
    AppMapJob *job = drawing->job;
    drawing->outbox = app_outbox_create(job->folder, &job->layout, job->threads);
    if (!drawing->outbox) return core_fail_out_of_memory(drawing->error);
    drawing->renderer = vxk_renderer_create(job->world, NULL, drawing->error);
    if (!drawing->renderer) return false;
    app_shrinker_init(&drawing->shrinker);
    for (int i = 0; i < job->plan.count; i++) drawing->stale_count += job->plan.at[i].is_stale;
    const bool is_drawn = update(drawing, job->plan.roots);
    // What is finished is kept even after a failure.
    return app_outbox_flush(drawing->outbox, is_drawn ? drawing->error : &(CoreError){0}) &&
           is_drawn;
}

bool app_map_draw(AppMapJob *job, CoreError *error) {
    Drawing *drawing = calloc(1, sizeof *drawing);
    if (!drawing) return core_fail_out_of_memory(error);
    drawing->job = job;
    drawing->error = error;
    drawing->progress = app_progress_start("Mapping");
    const bool is_drawn = draw(drawing);
    app_progress_finish(&drawing->progress);
    vxk_renderer_destroy(drawing->renderer);
    app_outbox_destroy(drawing->outbox);
    free(drawing);
    return is_drawn;
}
