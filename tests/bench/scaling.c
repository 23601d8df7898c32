// What ten times the input costs. A script makes the inputs, and runs the program itself on them.
#include "tests/bench/bench.h"
#include "tests/bench/child.h"

bool bench_scaling(const BenchOptions *options, CoreError *error) {
    char repeats[16];
    (void)snprintf(repeats, sizeof repeats, "%d", bench_few_repeats(options));
    const char *script = VOXKILN_SOURCE_DIR "/tests/bench/scaling/table.sh";
    const char *filter = options->filter ? options->filter : "";
    const char *words[] = {"bash",       script,  VOXKILN_BINARY, METER_BINARY,
                           MAKER_BINARY, repeats, filter,         NULL};
    return bench_child_relay(words, error);
}
