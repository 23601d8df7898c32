// What ten times the input costs. A script makes the inputs, and runs the program itself on them.
#include "tests/bench/bench.h"
#include "tests/bench/child.h"

bool bench_scaling(const BenchOptions *options, CoreError *error) {
    char repeats[16];
    (void)snprintf(repeats, sizeof repeats, "%d", bench_few_repeats(options));
    const char *script = VOXKILN_SOURCE_DIR "/tests/bench/scaling/table.sh";
    const char *filter = options->filter ? options->filter : "";
    const char *words[] = {"bash", script, VOXKILN_BINARY, METER_BINARY, repeats, filter, NULL};
    BenchChild child;
    if (!bench_child_start(&child, words, error)) return false;
    for (char letter; bench_child_read(&child, &letter, 1);) putchar(letter);
    return bench_child_finish(&child, error);
}
