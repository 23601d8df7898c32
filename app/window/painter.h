// Draws a scene frame after frame, giving up detail rather than failing for want of memory.
#ifndef APP_WINDOW_PAINTER_H
#define APP_WINDOW_PAINTER_H
#include "app/renderer.h"
#include "app/window/surface.h"
#include "game/physics/terrain.h"

// Starts as {.scene = ...}.
typedef struct {
    const AppScene *scene;
    AppTechnique technique;
    const TriangleGl *gl; // The window's, or NULL. With it, triangles leave `picture` unfilled.
    bool needs_pixels;    // Fill it anyway.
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
// Draws in another way from now on. If it cannot, as with no OpenGL, it keeps to the last one.
bool app_painter_switch(AppPainter *painter, AppTechnique technique, double lod, CoreError *error);
// Puts the picture on the surface, and gives 0. Or else it clears the surface, and gives the
// texture that belongs under it.
GLuint app_painter_show(const AppPainter *painter, const AppSurface *surface);
// Is it time to draw the same view again, in the hope of finer detail?
bool app_painter_wants_retry(const AppPainter *painter);

// The cells of the tree that it draws, until the next call to the painter. Leave it at rest.
// NULL on failure.
GameTerrain *app_painter_terrain(AppPainter *painter, double lod, CoreError *error);

void app_painter_drop_world(AppPainter *painter); // Lets go of the scene, which may then change.
void app_painter_free(AppPainter *painter);
#endif
