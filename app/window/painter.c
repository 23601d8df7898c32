#include "app/window/painter.h"

// At this level of detail a cell is wider than a tile, so a coarser one would save nothing.
enum { COARSEST_LOD = 64 };

static void drop_world(AppPainter *painter) {
    raycast_renderer_destroy(painter->renderer);
    svo_tree_destroy(painter->tree);
    painter->renderer = NULL;
    painter->tree = NULL;
}

void app_painter_free(AppPainter *painter) {
    drop_world(painter);
    core_image_free(&painter->picture);
}

static bool prepare_world(AppPainter *painter, double lod, CoreError *error) {
    if (painter->renderer && painter->has_coarse == (lod > 0)) return true;
    drop_world(painter);
    painter->has_coarse = lod > 0;
    painter->tree = app_scene_create_tree(painter->scene, lod);
    if (painter->tree) painter->renderer = raycast_renderer_create(painter->tree);
    return painter->renderer || core_fail_out_of_memory(error);
}

static bool prepare_picture(CoreImage *picture, int width, int height, CoreError *error) {
    if (picture->rgba && picture->width == width && picture->height == height) return true;
    core_image_free(picture);
    return core_image_create(picture, width, height, CORE_IMAGE_RGBA, error);
}

bool app_painter_draw(AppPainter *painter, const CoreCamera *camera, RaycastOptions *options,
                      CoreError *error) {
    if (!prepare_picture(&painter->picture, options->width, options->height, error)) return false;
    while (prepare_world(painter, options->lod, error)) {
        if (raycast_render(painter->renderer, camera, options, &painter->picture, &painter->stats,
                           error))
            return true;
        if (options->lod >= COARSEST_LOD) break;
        options->lod = fmax(2 * options->lod, 1);
    }
    return false;
}
