// What growing the tree costs: an endless landscape, from nothing, at the default level of detail.
#include "tests/bench/bench.h"

#include <stdio.h>

enum { DISTANCE = 16384, FAR_DISTANCE = 131072, LATER_FRAMES = 2 };

static const BenchView VIEWS[] = {
    {"highlands-ground", BENCH_HIGHLANDS, .eye = {{940.5, 318.5, 830.5}},
     .look_at = {{1300, 200, 0}}},
    {"highlands-aerial", BENCH_HIGHLANDS, .eye = {{0.5, 1000.5, 0.5}},
     .look_at = {{1000, 456, 600}}},
};

typedef struct {
    BenchFrame frame;
    double distance, first_ms, later_ms, percent_hit;
    size_t bytes;
} Row;

static bool time_row(BenchStage *stage, Row *row, CoreError *error) {
    stage->options.view.distance = row->distance;
    if (!bench_stage_reset(stage, error) ||
        !bench_stage_time(stage, row->frame, 1, &row->first_ms, error) ||
        !bench_stage_time(stage, row->frame, LATER_FRAMES, &row->later_ms, error))
        return false;
    row->percent_hit = bench_stage_percent_hit(stage);
    row->bytes = svo_tree_usage(stage->tree).bytes;
    return true;
}

// The rows take turns, so that all meet the same load on the machine.
static bool print_rows(BenchStage *stage, const BenchView *view, const BenchOptions *options,
                       CoreError *error) {
    Row rows[] = {{BENCH_PRIMARY_RAYS, DISTANCE, .first_ms = INFINITY, .later_ms = INFINITY},
                  {BENCH_LIT_FRAME, DISTANCE, .first_ms = INFINITY, .later_ms = INFINITY},
                  {BENCH_LIT_FRAME, FAR_DISTANCE, .first_ms = INFINITY, .later_ms = INFINITY}};
    for (int i = 0; i < options->repeats; i++)
        for (Row *row = rows; row < rows + CORE_COUNT(rows); row++)
            if (!time_row(stage, row, error)) return false;
    for (const Row *row = rows; row < rows + CORE_COUNT(rows); row++)
        printf("| %s | %.0f | %s | %.0f%% | %.1f | %.1f | %.1f | %.1f |\n", view->name,
               row->distance, row->frame == BENCH_LIT_FRAME ? "lit" : "primary rays",
               row->percent_hit, bench_megabytes(row->bytes), row->first_ms, row->later_ms,
               row->first_ms / row->later_ms);
    return bench_stage_save(stage, view, options, error);
}

bool bench_landscape(const BenchOptions *options, CoreError *error) {
    static const char heading[] =
        "| View | Distance | Frame | Not sky | World, MB | First, ms | Later, ms | Ratio |\n"
        "|---|--:|---|--:|--:|--:|--:|--:|\n";
    return bench_print_table(&(BenchTable){heading, VIEWS, CORE_COUNT(VIEWS), print_rows}, options,
                             error);
}
