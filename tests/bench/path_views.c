#include "tests/bench/path_views.h"

#define SCENE(name) VOXKILN_SOURCE_DIR "/tests/bench/scenes/" name ".gdl"

bool bench_print_path_table(const char *heading, BenchRowPrinter *print_rows,
                            const BenchOptions *options, CoreError *error) {
    const BenchView views[] = {
        {"model-park", SCENE("park"), .eye = {{42.5, 40.5, 58.5}}, .look_at = {{0, 2, 8}}},
        {"room-held-out", SCENE("library"), .eye = {{78.4, 27.3, 68.7}}, .look_at = {{40, 16, 20}}},
        {"lamps-held-out", SCENE("hall"), .eye = {{20.4, 27.3, 18.7}}, .look_at = {{120, 20, 110}}},
        {"dust-held-out", SCENE("dust"), .eye = {{200, 150, 180}}, .look_at = {{64, 64, 64}},
         .fov = 35},
        options->extra,
    };
    return bench_print_table(&(BenchTable){heading, views, CORE_COUNT(views), print_rows}, options,
                             error);
}
