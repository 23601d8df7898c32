#include "tests/bench/bench.h"

#include "core/image/image_file.h"
#include "core/os/clock.h"
#include "core/os/file.h"

bool bench_wants(const BenchOptions *options, const BenchView *view) {
    return view->scene && (!options->filter || strstr(view->name, options->filter));
}

bool bench_stage_open(BenchStage *stage, const BenchView *view, CoreError *error) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = view->scene;
    options.threads = 1;
    stage->scene = engine_scene_open(&options, &(CoreError){0});
    if (!stage->scene) return core_fail(error, "cannot open the scene %s", view->scene);
    stage->options = engine_scene_render_options(stage->scene);
    stage->options.view.width = BENCH_WIDTH;
    stage->options.view.height = BENCH_HEIGHT;
    stage->options.view.samples = 1;
    stage->camera =
        view->uses_scene_camera
            ? engine_scene_camera(stage->scene, bench_view_fov(view),
                                  (double)BENCH_WIDTH / BENCH_HEIGHT)
            : core_camera_towards(view->eye, core_vec3_subtract(view->look_at, view->eye),
                                  bench_view_fov(view));
    return core_image_create(&stage->depth, BENCH_WIDTH, BENCH_HEIGHT, CORE_IMAGE_DEPTH, error) &&
           core_image_create(&stage->color, BENCH_WIDTH, BENCH_HEIGHT, CORE_IMAGE_RGBA, error);
}

static void drop_tree(BenchStage *stage) {
    raycast_renderer_destroy(stage->renderer);
    svo_tree_destroy(stage->tree);
}

void bench_stage_close(BenchStage *stage) {
    drop_tree(stage);
    engine_scene_close(stage->scene);
    core_image_free(&stage->depth);
    core_image_free(&stage->color);
}

bool bench_stage_reset(BenchStage *stage, CoreError *error) {
    drop_tree(stage);
    stage->tree = engine_scene_create_tree(stage->scene, stage->options.view.lod);
    stage->renderer = stage->tree ? raycast_renderer_create(stage->tree) : NULL;
    return stage->renderer || core_fail_out_of_memory(error);
}

bool bench_print_table(const BenchTable *table, const BenchOptions *options, CoreError *error) {
    int count = 0;
    for (const BenchView *view = table->views; view < table->views + table->view_count; view++) {
        if (!bench_wants(options, view)) continue;
        if (count++ == 0) printf("%s", table->heading);
        BenchStage stage = {0};
        bool is_measured = bench_stage_open(&stage, view, error) &&
                           table->print_rows(&stage, view, options, error);
        bench_stage_close(&stage);
        if (!is_measured) return false;
    }
    if (count == 0) printf("No view matches.\n");
    return true;
}

static bool draw(BenchStage *stage, BenchFrame frame, CoreError *error) {
    RenderOptions options = stage->options;
    if (frame != BENCH_LIT_FRAME) options.view.pass = RENDER_PASS_DEPTH;
    return raycast_render_tuned(stage->renderer, &stage->camera, &options, &stage->tuning,
                                frame == BENCH_LIT_FRAME ? &stage->color : &stage->depth,
                                &stage->stats, error);
}

bool bench_stage_time(BenchStage *stage, BenchFrame frame, int repeats, double *best_ms,
                      CoreError *error) {
    for (int i = 0; i < repeats; i++) {
        double start = core_clock_seconds();
        if (!draw(stage, frame, error)) return false;
        *best_ms = fmin(*best_ms, 1000 * (core_clock_seconds() - start));
    }
    return true;
}

bool bench_stage_save(const BenchStage *stage, const BenchView *view, const BenchOptions *options,
                      CoreError *error) {
    if (!options->pictures) return true;
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s.png", options->pictures, view->name) >= PATH_MAX)
        return core_fail(error, "the name of the folder for pictures is too long");
    return core_image_write(&stage->color, path, error);
}

double bench_stage_percent_hit(const BenchStage *stage) {
    return 100.0 * (double)stage->stats.hits / (BENCH_WIDTH * BENCH_HEIGHT);
}
