// Draws a scene frame after frame, giving up detail rather than failing for want of memory.
#ifndef APP_WINDOW_PAINTER_H
#define APP_WINDOW_PAINTER_H
#include "app/scene.h"

// Starts as {.scene = ...}.
typedef struct {
    const AppScene *scene;
    SvoTree *tree;
    RaycastRenderer *renderer;
    bool has_coarse;    // Whether the tree was made for a level of detail above 0.
    CoreImage picture;  // The last one drawn,
    RaycastStats stats; // and what it took.
} AppPainter;

// If the picture does not fit the memory budget, raises options->lod until it does. Fails if even
// the coarsest cells do not fit.
bool app_painter_draw(AppPainter *painter, const CoreCamera *camera, RaycastOptions *options,
                      CoreError *error);
void app_painter_free(AppPainter *painter);
#endif
