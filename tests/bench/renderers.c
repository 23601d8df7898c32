// The three renderers on the same views, on every core, and how many triangles each draws.
#include "core/os/clock.h"
#include "engine/renderer/renderer.h"
#include "tests/bench/bench.h"

#include <stdio.h>

#define SHEEPONIA VOXKILN_SOURCE_DIR "/scenes/sheeponia/sheeponia.gdl"

enum { DISTANCE = 512 }; // Software OpenGL takes seconds for a frame at the default.

static const BenchView VIEWS[] = {
    {"renderers-highlands", BENCH_HIGHLANDS, .eye = {{0.5, -137.5, 0.5}},
     .look_at = {{100, -140, 60}}},
    {"renderers-sheeponia", SHEEPONIA, .uses_scene_camera = true},
};

static bool time_frames(EngineRenderer *renderer, BenchStage *stage, RenderPass pass, int repeats,
                        double *best_ms, CoreError *error) {
    RenderOptions options = stage->options;
    options.view.pass = pass;
    CoreImage *image = pass == RENDER_PASS_DEPTH ? &stage->depth : &stage->color;
    *best_ms = INFINITY;
    for (int i = 0; i < repeats; i++) {
        double start = core_clock_seconds();
        if (!engine_renderer_draw(renderer, &stage->camera, &options, image, &stage->stats, error))
            return false;
        *best_ms = fmin(*best_ms, 1000 * (core_clock_seconds() - start));
    }
    return true;
}

static bool print_rows(BenchStage *stage, const BenchView *view, const BenchOptions *options,
                       CoreError *error) {
    int repeats = bench_few_repeats(options);
    stage->options.view.distance = DISTANCE;
    stage->options.tuning.threads = 0;
    double all_triangles = 0;
    for (int row = 0; !engine_backend(row)->about.is_reference; row++) {
        const VxkBackend *backend = &engine_backend(row)->about;
        EngineRendererOptions setup = {.technique.row = row, .lod = stage->options.view.lod};
        EngineRenderer *renderer = engine_renderer_create(stage->scene, &setup, error);
        if (!renderer) return false;
        double first = 0, lit = 0, depth = 0;
        bool is_timed = time_frames(renderer, stage, RENDER_PASS_COLOR, 1, &first, error) &&
                        time_frames(renderer, stage, RENDER_PASS_COLOR, repeats, &lit, error) &&
                        time_frames(renderer, stage, RENDER_PASS_DEPTH, repeats, &depth, error);
        RenderMeshStats stats = stage->stats.meshes;
        size_t bytes = svo_tree_bytes(engine_renderer_tree(renderer)) + stats.mesh_bytes;
        engine_renderer_destroy(renderer);
        if (!is_timed) return false;
        printf("| %s | %s | %.0f | %.1f | %.1f | %.1f |", view->name, backend->name, first, lit,
               depth, bench_megabytes(bytes));
        double triangles = (double)stats.triangles;
        if (all_triangles == 0) all_triangles = triangles;
        if (!backend->draws_meshes)
            printf(" | |\n");
        else
            printf(" %.0f | %.1f%% |\n", triangles, 100 * triangles / all_triangles);
    }
    return bench_stage_save(stage, view, options, error);
}

bool bench_renderers(const BenchOptions *options, CoreError *error) {
    char heading[256];
    (void)snprintf(heading, sizeof heading,
                   "To %d cells, on every core.\n\n| View | Renderer | First, ms | Lit, ms | "
                   "Depth, ms | World, MB | Triangles | Of triangle's |\n"
                   "|---|---|--:|--:|--:|--:|--:|--:|\n",
                   DISTANCE);
    return bench_print_table(&(BenchTable){heading, VIEWS, CORE_COUNT(VIEWS), print_rows}, options,
                             error);
}
