#include "triangle/backends.h"

#include "triangle/gl/headless.h"
#include "triangle/renderer.h"

#include <stdlib.h>

#define TREE_SHARE 0.25 // Meshes are several times the size of their nodes.

typedef struct {
    TriangleRenderer *renderer;
    // NULL in a window. It is current only during a call, so the next may come from any thread.
    TriangleHeadless *headless;
} Meshes;

static bool enter(const Meshes *meshes, CoreError *error) {
    return !meshes->headless || triangle_headless_enter(meshes->headless, error);
}

static void leave(const Meshes *meshes) {
    if (meshes->headless) triangle_headless_leave(meshes->headless);
}

static void destroy(void *renderer) {
    Meshes *meshes = renderer;
    // Without its own context, it would delete the textures of another.
    if (enter(meshes, &(CoreError){0})) triangle_renderer_destroy(meshes->renderer);
    triangle_headless_close(meshes->headless);
    free(meshes);
}

static Meshes *create_with(const RenderSetup *setup, bool is_hybrid, CoreError *error) {
    Meshes made = {0};
    if (!setup->has_window) {
        triangle_gl_limit_threads(setup->threads);
        made.headless = triangle_headless_open(error);
        if (!made.headless) return NULL;
    }
    Meshes *meshes = malloc(sizeof *meshes);
    if (meshes)
        made.renderer = triangle_renderer_create(&(TriangleSetup){.tree = setup->tree,
                                                                  .budget = setup->budget,
                                                                  .must_fit = setup->must_fit,
                                                                  .is_hybrid = is_hybrid,
                                                                  .is_smooth = setup->is_smooth,
                                                                  .density = setup->density});
    if (!made.renderer) {
        free(meshes);
        triangle_headless_close(made.headless);
        core_fail_out_of_memory(error);
        return NULL;
    }
    leave(&made);
    *meshes = made;
    return meshes;
}

static void *create(const RenderSetup *setup, CoreError *error) {
    return create_with(setup, false, error);
}

static void *create_hybrid(const RenderSetup *setup, CoreError *error) {
    return create_with(setup, true, error);
}

static bool draw(void *renderer, const CoreCamera *camera, const RenderOptions *options,
                 CoreImage *image, RenderStats *stats, CoreError *error) {
    const Meshes *meshes = renderer;
    *stats = (RenderStats){0};
    if (!enter(meshes, error)) return false;
    const bool is_drawn = triangle_render(meshes->renderer, camera, options, image, stats, error);
    leave(meshes);
    return is_drawn;
}

static uint32_t texture(const void *renderer) {
    return triangle_renderer_picture(((const Meshes *)renderer)->renderer);
}

const RenderBackend triangle_backend = {
    .about = {"triangle", "with OpenGL", .draws_meshes = true},
    .tree_share = TREE_SHARE,
    .create = create,
    .destroy = destroy,
    .draw = draw,
    .texture = texture,
};

const RenderBackend triangle_hybrid_backend = {
    .about = {"hybrid", "which meshes only what shows", .draws_meshes = true},
    .tree_share = TREE_SHARE,
    .create = create_hybrid,
    .destroy = destroy,
    .draw = draw,
    .texture = texture,
};
