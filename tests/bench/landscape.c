// What growing the tree costs: an endless landscape, from nothing, at the default level of detail.
#include "tests/bench/bench.h"

#include <stdio.h>

#define HIGHLANDS VOXKILN_SOURCE_DIR "/scenes/highlands.gdl"

enum { DISTANCE = 16384, FAR_DISTANCE = 131072 };

static const BenchView VIEWS[] = {
    {"highlands-ground", HIGHLANDS, .eye = {{940.5, 318.5, 830.5}}, .look_at = {{1300, 200, 0}}},
    {"highlands-aerial", HIGHLANDS, .eye = {{0.5, 1000.5, 0.5}}, .look_at = {{1000, 456, 600}}},
};

static bool print_row(BenchStage *stage, const BenchView *view, BenchFrame frame,
                      const BenchOptions *options, CoreError *error) {
    double first_ms = INFINITY, later_ms = INFINITY;
    for (int i = 0; i < bench_few_repeats(options); i++)
        if (!bench_stage_reset(stage, error) ||
            !bench_stage_time(stage, frame, 1, &first_ms, error))
            return false;
    if (!bench_stage_time(stage, frame, options->repeats, &later_ms, error)) return false;
    printf("| %s | %.0f | %s | %.0f%% | %.1f | %.1f | %.1f | %.1f |\n", view->name,
           stage->options.distance, frame == BENCH_LIT_FRAME ? "lit" : "primary rays",
           bench_stage_percent_hit(stage), bench_megabytes(svo_tree_usage(stage->tree).bytes),
           first_ms, later_ms, first_ms / later_ms);
    return true;
}

bool bench_landscape(const BenchOptions *options, CoreError *error) {
    int count = 0;
    for (const BenchView *view = VIEWS; view < VIEWS + CORE_COUNT(VIEWS); view++) {
        if (!bench_wants(options, view)) continue;
        if (count++ == 0)
            printf("| View | Distance | Frame | Not sky | World, MB | First, ms | Later, ms | "
                   "Ratio |\n"
                   "|---|--:|---|--:|--:|--:|--:|--:|\n");
        BenchStage stage = {0};
        bool opened = bench_stage_open(&stage, view, error);
        stage.options.distance = DISTANCE;
        bool measured = opened && print_row(&stage, view, BENCH_PRIMARY_RAYS, options, error) &&
                        print_row(&stage, view, BENCH_LIT_FRAME, options, error) &&
                        bench_stage_save(&stage, view, options, error);
        stage.options.distance = FAR_DISTANCE;
        measured = measured && print_row(&stage, view, BENCH_LIT_FRAME, options, error);
        bench_stage_close(&stage);
        if (!measured) return false;
    }
    if (count == 0) printf("No view matches.\n");
    return true;
}
