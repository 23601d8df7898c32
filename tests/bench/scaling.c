// What ten times the input costs. A script makes the inputs, and runs the program itself on them.
#include "tests/bench/bench.h"

#include <sys/wait.h>
#include <unistd.h>

bool bench_scaling(const BenchOptions *options, CoreError *error) {
    char repeats[16];
    (void)snprintf(repeats, sizeof repeats, "%d", bench_few_repeats(options));
    pid_t script = fflush(stdout) == 0 ? fork() : -1;
    if (script == 0) {
        execlp("bash", "bash", VOXKILN_SOURCE_DIR "/tests/bench/scaling/table.sh", VOXKILN_BINARY,
               METER_BINARY, repeats, options->filter ? options->filter : "", (char *)NULL);
        _exit(1);
    }
    int status;
    return (script > 0 && waitpid(script, &status, 0) == script && status == 0) ||
           core_fail(error, "the scaling benchmark failed");
}
