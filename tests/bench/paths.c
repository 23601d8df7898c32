// What a path costs in models and in an endless landscape: a 1080p still with no options, from a
// cold start, in the scene's own light.
#include "core/os/clock.h"
#include "raycast/path/tracer.h"
#include "tests/bench/path_views.h"

enum { WIDTH = 1920, HEIGHT = 1080, BUDGET = 256 << 20 };

static bool print_row(BenchStage *stage, const BenchView *view, const BenchOptions *options,
                      CoreError *error) {
    RenderOptions still = stage->options;
    still.view.width = core_max(WIDTH / options->shrink, 1);
    still.view.height = core_max(HEIGHT / options->shrink, 1);
    still.view.samples = 0;
    core_image_free(&stage->color);
    RenderStats stats = {0};
    const double start = core_clock_seconds();
    PathRenderer *renderer = path_renderer_create(engine_scene_source(stage->scene), BUDGET);
    const bool is_drawn =
        (renderer || core_fail_out_of_memory(error)) &&
        core_image_create(&stage->color, still.view.width, still.view.height, CORE_IMAGE_RGBA,
                          error) &&
        path_render(renderer, &stage->camera, &still, &stage->color, &stats, error);
    const double seconds = core_clock_seconds() - start, paths = (double)stats.rays;
    path_renderer_destroy(renderer);
    if (!is_drawn) return false;
    printf("| %s | %.1f | %.0f | %.0f | %.0f | %d |\n", view->name, seconds,
           paths / still.view.width / still.view.height, 1e9 * seconds / paths,
           bench_megabytes(stats.light_bytes), stats.restarts);
    return bench_stage_save(stage, view, options, error);
}

bool bench_paths(const BenchOptions *options, CoreError *error) {
    const char *heading = "| View | Seconds | Paths a pixel | A path, ns | World, MB | Restarts "
                          "|\n|---|--:|--:|--:|--:|--:|\n";
    const BenchView land = {"sheeponia", VOXKILN_SOURCE_DIR "/scenes/sheeponia/sheeponia.gdl",
                            .uses_scene_camera = true};
    return bench_print_path_table(heading, print_row, options, error) && printf("\n") &&
           bench_print_table(&(BenchTable){heading, &land, 1, print_row}, options, error);
}
