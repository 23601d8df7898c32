// What carried lights add to a frame, when all of them move.
#include "tests/bench/bench.h"

#include <stdio.h>

enum { LIGHTS = 32, COLUMNS = 8, RANGE = 12 };

static const BenchView VIEWS[] = {
    {"lights-terrain", VOXKILN_SOURCE_DIR "/tests/bench/scenes/terrain.gdl",
     .eye = {{170.5, 187.5, 280.5}}, .look_at = {{600, -20, 400}}},
    {"lights-building", VOXKILN_SOURCE_DIR "/tests/bench/scenes/building.gdl",
     .eye = {{3.5, 38.5, 29.5}}, .look_at = {{40, 33, 12}}},
};

// Spread over the lower two thirds of the picture, each a little before what it shows there.
static void place_lights(const BenchStage *stage, CoreLight lights[LIGHTS]) {
    const CoreCamera *camera = &stage->camera;
    double pixel_size = core_camera_pixel_size(camera, BENCH_HEIGHT);
    for (int index = 0; index < LIGHTS; index++) {
        int x = (2 * (index % COLUMNS) + 1) * BENCH_WIDTH / (2 * COLUMNS);
        int y = BENCH_HEIGHT / 3 + (2 * (index / COLUMNS) + 1) * BENCH_HEIGHT / 12;
        CoreVec3 ray = core_vec3_normalize(core_vec3_add(
            camera->forward,
            core_vec3_add(core_vec3_scale(camera->right, (x - BENCH_WIDTH / 2.0) * pixel_size),
                          core_vec3_scale(camera->up, (BENCH_HEIGHT / 2.0 - y) * pixel_size))));
        double depth = fmin(stage->depth.depth[y * BENCH_WIDTH + x], 200);
        lights[index] = (CoreLight){
            core_vec3_add(camera->position, core_vec3_scale(ray, fmax(depth - 3, depth / 2))),
            {0.6f, 0.4f, 0.2f},
            .range = RANGE};
    }
}

static bool print_row(BenchStage *stage, const BenchView *view, const BenchOptions *options,
                      CoreError *error) {
    CoreLight lights[LIGHTS];
    double unused = INFINITY, plain_ms = INFINITY, lit_ms = INFINITY;
    render_set_time(&stage->options.scene, 23);
    if (!bench_stage_reset(stage, error) ||
        !bench_stage_time(stage, BENCH_PRIMARY_RAYS, 1, &unused, error))
        return false;
    place_lights(stage, lights);
    stage->options.scene.lights = lights;
    for (int repeat = 0; repeat <= options->repeats; repeat++) {
        stage->options.scene.light_count = 0;
        if (!bench_stage_time(stage, BENCH_LIT_FRAME, 1, &plain_ms, error)) return false;
        stage->options.scene.light_count = LIGHTS;
        for (int index = 0; index < LIGHTS; index++) lights[index].position.y += 0.001;
        if (!bench_stage_time(stage, BENCH_LIT_FRAME, 1, &lit_ms, error)) return false;
    }
    stage->options.scene.lights = NULL;
    printf("| %s | %.1f | %.1f | %.0f%% |\n", view->name, plain_ms, lit_ms,
           100 * (lit_ms / plain_ms - 1));
    return bench_stage_save(stage, view, options, error);
}

bool bench_lights(const BenchOptions *options, CoreError *error) {
    static const char heading[] = "| View | No lights, ms | 32 moving lights, ms | Added |\n"
                                  "|---|--:|--:|--:|\n";
    return bench_print_table(&(BenchTable){heading, VIEWS, CORE_COUNT(VIEWS), print_row}, options,
                             error);
}
