#include "app/renderer.h"

#include <stdlib.h>

struct AppRenderer {
    SvoTree *tree;
    RaycastRenderer *rays;
};

AppRenderer *app_renderer_create(const AppScene *scene, double lod, CoreError *error) {
    AppRenderer *renderer = calloc(1, sizeof *renderer);
    if (renderer) renderer->tree = app_scene_create_tree(scene, lod);
    if (renderer && renderer->tree) renderer->rays = raycast_renderer_create(renderer->tree);
    if (renderer && renderer->rays) return renderer;
    app_renderer_destroy(renderer);
    core_fail_out_of_memory(error);
    return NULL;
}

void app_renderer_destroy(AppRenderer *renderer) {
    if (!renderer) return;
    raycast_renderer_destroy(renderer->rays);
    svo_tree_destroy(renderer->tree);
    free(renderer);
}

SvoTree *app_renderer_tree(const AppRenderer *renderer) { return renderer->tree; }

bool app_renderer_draw(AppRenderer *renderer, const CoreCamera *camera,
                       const RaycastOptions *options, CoreImage *image, RaycastStats *stats,
                       CoreError *error) {
    return raycast_render(renderer->rays, camera, options, image, stats, error);
}
