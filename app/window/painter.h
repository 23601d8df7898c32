// Draws a scene frame after frame, giving up detail rather than failing for want of memory.
#ifndef APP_WINDOW_PAINTER_H
#define APP_WINDOW_PAINTER_H
#include "app/window/hosting/deputy.h"
#include "engine/renderer/renderer.h"
#include "game/physics/terrain.h"
#include "triangle/gl/context.h"
#include "ui/surface.h"

// Starts as {.scene = ...}.
typedef struct {
    const EngineScene *scene;
    EngineTechnique technique;
    bool has_gl;       // The window's context is current, so triangles leave `picture` unfilled.
    bool needs_pixels; // Fill it anyway, and exactly.
    bool reuses, is_hurried; // See the backend's `draw_next`.
    EngineRenderer *renderer;
    SvoTree *tree; // The renderer's.
    GameTerrain *terrain;
    // If there is one, it has the game while a picture is drawn. Drop the world before setting it.
    AppDeputy *deputy;
    SvoTree *live_tree;     // The terrain's then, since the renderer's follows edits a frame late.
    EngineRenderer *tracer; // Of paths, with a budget of its own. NULL until it is needed.
    CoreImage canvas;       // For pictures that are drawn whole.
    bool is_refining;       // Drawing the same view again would improve it.
    CoreImage picture;      // The last one drawn, whose pixels the canvas or the renderer owns,
    RenderStats stats;      // and what it took.
    double coarse_lod;      // What it is making do with, or 0 while it draws as it is asked to.
    double retry_at;        // The time from which it tries for finer detail again.
    double cramped_at;      // When the tree last had to be dropped in the middle of a frame.
    double cramped_wait;    // Before a retry, after that has happened twice running.
    bool owes_retry;        // The view has changed since it last tried.
} AppPainter;

// If the picture does not fit the memory budget, raises options->lod until it does. Fails if even
// the coarsest cells do not fit. `is_new_view` says that finer detail may fit now.
bool app_painter_draw(AppPainter *painter, const CoreCamera *camera, RenderOptions *options,
                      bool is_new_view, CoreError *error);
// Path traces the view into the caller's image, and leaves the painter's own picture alone.
bool app_painter_trace(AppPainter *painter, const CoreCamera *camera, const RenderOptions *options,
                       CoreImage *image, CoreError *error);
void app_painter_drop_tracer(AppPainter *painter);
// Draws in another way from now on. If it cannot, as with no OpenGL, it keeps to the last one.
bool app_painter_switch(AppPainter *painter, EngineTechnique technique, double lod,
                        CoreError *error);
// Puts the picture on the surface, and gives 0. Or else it clears the surface, and gives the
// texture that belongs under it.
GLuint app_painter_show(const AppPainter *painter, const UiSurface *surface, bool is_smooth);
// Would drawing the same view again improve it, or may finer detail fit by now?
bool app_painter_wants_more(const AppPainter *painter);
bool app_painter_can_reuse(const AppPainter *painter, RenderPass pass);
// The samples a pixel that a view ends with, if it is left alone.
int app_painter_resting_samples(const AppPainter *painter, RenderPass pass);

// The cells of the tree that it draws, until the next call to the painter. Leave it at rest.
// NULL on failure.
GameTerrain *app_painter_terrain(AppPainter *painter, double lod, CoreError *error);

void app_painter_drop_world(AppPainter *painter); // Lets go of the scene, which may then change.
// Likewise, but the deputy may call it too. A picture that is being drawn is then worthless.
void app_painter_leave_level(AppPainter *painter);
bool app_painter_has_left_level(const AppPainter *painter); // Even while the game is lent.
void app_painter_free(AppPainter *painter);
#endif
