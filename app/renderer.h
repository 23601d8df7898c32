// One interface over the ways of drawing a scene. All of them take the same camera and options.
#ifndef APP_RENDERER_H
#define APP_RENDERER_H
#include "app/scene.h"

typedef struct AppRenderer AppRenderer;

// For pictures at this --lod. Destroy it before closing the scene. NULL on failure.
AppRenderer *app_renderer_create(const AppScene *scene, double lod, CoreError *error);
void app_renderer_destroy(AppRenderer *renderer); // Accepts NULL.

SvoTree *app_renderer_tree(const AppRenderer *renderer); // Leave it at rest.

// As raycast_render.
bool app_renderer_draw(AppRenderer *renderer, const CoreCamera *camera,
                       const RaycastOptions *options, CoreImage *image, RaycastStats *stats,
                       CoreError *error);
#endif
