// Draws a scene frame after frame, giving up detail rather than failing for want of memory.
#ifndef APP_WINDOW_PAINTER_H
#define APP_WINDOW_PAINTER_H
#include "app/renderer.h"
#include "game/physics/terrain.h"

// Starts as {.scene = ...}.
typedef struct {
    const AppScene *scene;
    AppRenderer *renderer;
    SvoTree *tree; // The renderer's.
    GameTerrain *terrain;
    CoreImage picture;  // The last one drawn,
    RaycastStats stats; // and what it took.
    double coarse_lod;  // What it is making do with, or 0 while it draws as it is asked to.
    double retry_at;    // The time from which it tries for finer detail again.
    bool owes_retry;    // The view has changed since it last tried.
} AppPainter;

// If the picture does not fit the memory budget, raises options->lod until it does. Fails if even
// the coarsest cells do not fit. `is_new_view` says that finer detail may fit now.
bool app_painter_draw(AppPainter *painter, const CoreCamera *camera, RaycastOptions *options,
                      bool is_new_view, CoreError *error);
// Is it time to draw the same view again, in the hope of finer detail?
bool app_painter_wants_retry(const AppPainter *painter);

// The cells of the tree that it draws, until the next call to the painter. Leave it at rest.
// NULL on failure.
GameTerrain *app_painter_terrain(AppPainter *painter, double lod, CoreError *error);

void app_painter_drop_world(AppPainter *painter); // Lets go of the scene, which may then change.
void app_painter_free(AppPainter *painter);
#endif
