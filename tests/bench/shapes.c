// What shapes add to a frame of a village, against the same village of cubes.
#include "tests/bench/bench.h"

#include <stdio.h>

#define SCENES VOXKILN_SOURCE_DIR "/tests/bench/scenes/"

static const BenchView VIEWS[] = {
    {"village-street", SCENES "village_shapes.gdl", .eye = {{1.5, 2.6, 1.5}},
     .look_at = {{40, 2, 25}}},
    {"village-roofs", SCENES "village_shapes.gdl", .eye = {{-10.5, 22.5, -10.5}},
     .look_at = {{20, 0, 20}}},
    {"village-afar", SCENES "village_shapes.gdl", .eye = {{-130.5, 70.5, -130.5}},
     .look_at = {{-30, 0, -30}}},
};

typedef struct {
    double first, later; // In milliseconds.
} Times;

static bool time_frames(BenchStage *stage, Times *best, CoreError *error) {
    return bench_stage_reset(stage, error) &&
           bench_stage_time(stage, BENCH_LIT_FRAME, 1, &best->first, error) &&
           bench_stage_time(stage, BENCH_LIT_FRAME, 4, &best->later, error);
}

static bool print_row(BenchStage *stage, const BenchView *view, const BenchOptions *options,
                      CoreError *error) {
    BenchView plain = *view;
    plain.scene = SCENES "village_cubes.gdl";
    BenchStage other = {0};
    Times shapes = {INFINITY, INFINITY}, cubes = shapes;
    bool is_timed = bench_stage_open(&other, &plain, error);
    for (int repeat = 0; is_timed && repeat < bench_few_repeats(options); repeat++)
        is_timed = time_frames(stage, &shapes, error) && time_frames(&other, &cubes, error);
    bench_stage_close(&other);
    if (!is_timed) return false;
    printf("| %s | %.1f | %.1f | %.2f | %.1f | %.1f | %.2f |\n", view->name, cubes.first,
           shapes.first, shapes.first / cubes.first, cubes.later, shapes.later,
           shapes.later / cubes.later);
    return bench_stage_save(stage, view, options, error);
}

bool bench_shapes(const BenchOptions *options, CoreError *error) {
    static const char heading[] =
        "| View | First frame: cubes, ms | shapes, ms | Ratio | Later: cubes, ms | shapes, ms | "
        "Ratio |\n|---|--:|--:|--:|--:|--:|--:|\n";
    return bench_print_table(&(BenchTable){heading, VIEWS, CORE_COUNT(VIEWS), print_row}, options,
                             error);
}
