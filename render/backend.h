// A way of drawing. Each is a row of the table in engine/renderer/backends.c.
#ifndef RENDER_BACKEND_H
#define RENDER_BACKEND_H
#include "core/cells/density.h"
#include "render/options.h"
#include "svo/tree/tree.h"

// What a backend's renderer is made from.
typedef struct {
    SvoTree *tree; // Outlives the renderer. Leave it at rest between calls.
    size_t budget; // The bytes that the tree's share leaves.
    CoreDensity density;
    int threads;                   // 0 for one a core.
    bool is_smooth, skips_nothing; // See VxkRendererDef.
    bool must_fit;   // Fail if a picture exceeds the budget, where drawing it in turns is too slow.
    bool has_window; // Its OpenGL context is current in every call.
} RenderSetup;

typedef struct {
    VxkBackend about;
    double tree_share; // Of the budget.

    void *(*create)(const RenderSetup *setup, CoreError *error); // NULL on failure.
    void (*destroy)(void *renderer);
    // Fills the image, which is the part of the view at its `left` and `top`. The camera must be in
    // the world. It follows changes to the tree's source, and sets `stats` even if it fails.
    bool (*draw)(void *renderer, const CoreCamera *camera, const RenderOptions *options,
                 CoreImage *image, RenderStats *stats, CoreError *error);

    // The rest may be NULL.

    // In a window it may draw with no image, and the picture is then this texture, top row first.
    uint32_t (*texture)(const void *renderer);
    // Draws the next frame of a window for less, from the last one, where `can_reuse` allows. The
    // picture lasts until the next call. NULL on failure.
    const CoreImage *(*draw_next)(void *renderer, const CoreCamera *camera,
                                  const RenderOptions *options, bool is_hurried, RenderStats *stats,
                                  CoreError *error);
    bool (*can_reuse)(const CoreCamera *camera, const RenderView *view);
} RenderBackend;
#endif
