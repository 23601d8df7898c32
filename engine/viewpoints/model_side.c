#include "engine/viewpoints/model_side.h"

#include "engine/viewpoints/viewpoint.h"
#include "raycast/renderer.h"

enum { SIDE = 96, BUDGET = 32 << 20 };
#define CLEAR_LEAD 1.5

static int count_edges(const CoreImage *image) {
    int edges = 0;
    for (size_t pixel = SIDE; pixel < (size_t)SIDE * SIDE; pixel++) {
        const uint8_t *color = image->rgba + 4 * pixel;
        edges +=
            memcmp(color, color - 4, 4) != 0 || memcmp(color, color - (size_t)4 * SIDE, 4) != 0;
    }
    return edges;
}

// Edges of colour and of shape in a thumbnail; 0 if it is too rich to draw, and -1 when out of
// memory.
static int detail_seen(RaycastRenderer *renderer, CoreSource model, double turn, CoreImage *image) {
    static const RenderPass passes[] = {RENDER_PASS_ALBEDO, RENDER_PASS_NORMAL};
    CoreCamera camera = engine_frame_model_ortho(model, 1, turn);
    RenderOptions options = render_default_options();
    options.view.width = options.view.height = SIDE;
    options.view.distance = RENDER_MAX_DISTANCE;
    options.tuning.threads = 1;
    int edges = 0;
    for (size_t pass = 0; pass < CORE_COUNT(passes); pass++) {
        CoreError error;
        options.view.pass = passes[pass];
        if (raycast_render(renderer, &camera, &options, image, NULL, &error))
            edges += count_edges(image);
        else if (error.status == VXK_NO_MEMORY)
            return -1;
    }
    return edges;
}

double engine_model_turn(CoreSource model) {
    SvoTree *tree =
        svo_tree_create(&(SvoTreeOptions){.source = model, .budget = BUDGET, .has_coarse = true});
    RaycastRenderer *renderer = tree ? raycast_renderer_create(tree) : NULL;
    CoreImage image = {0};
    CoreError error;
    double best_turn = 0, most = 0;
    bool can_draw = renderer && core_image_create(&image, SIDE, SIDE, CORE_IMAGE_RGBA, &error);
    for (int quarter = 0; quarter < 4 && can_draw; quarter++) {
        double detail =
            detail_seen(renderer, model, 90 * quarter, &image) * (quarter ? 1 : CLEAR_LEAD);
        can_draw = detail >= 0;
        if (detail <= most) continue;
        most = detail;
        best_turn = 90 * quarter;
    }
    core_image_free(&image);
    raycast_renderer_destroy(renderer);
    svo_tree_destroy(tree);
    return can_draw ? best_turn : NAN;
}
