// Running out of memory is an error message, which leaves the old output and the last save whole.
// VOXKILN_EVERY_ALLOCATION=1 fails each allocation in turn, in place of a sample: it takes minutes.
#include "tests/support/capped.h"
#include "tests/support/testing.h"

#include <stdlib.h>
#include <string.h>

enum { SAMPLES = TEST_IS_SANITIZED ? 4 : 12 };

typedef struct {
    const char *arguments;
    const char *show; // Prints what the command may change.
} Job;

#define SHOW_WORLD                                                                                 \
    "voxkiln verify w > /dev/null && voxkiln export w --box -9,-9,-9,9,20,9 -o - | sort"
#define MAP "map game.gdl --box 0,-4,0,9,9,9 -o m"
#define EXPORT "export game.gdl --box 0,-4,-9,9,9,0 "

// With the output's checksum as the last line, and any file that was left behind.
static TestProcess attempt(Job job, long failing_call, bool keeps_failing) {
    return test_capped("rm -f w w-*; cp saved.world w; echo old | tee "
                       "o.{png,y4m,gif,jpg,glb,obj,stl,vox} > /dev/null;"
                       "FAIL_ALLOCATION=%ld%s ASAN_OPTIONS=detect_leaks=0 '" STARVED_BINARY
                       "' %s --threads 1 < script > out;"
                       "status=$?; ls -A | grep tmp$; { %s; } | cksum; exit $status",
                       failing_call, keeps_failing ? "+" : "", job.arguments, job.show);
}

static void check_job(Job job) {
    TestProcess whole = attempt(job, 0, false),
                untouched = attempt((Job){"--version", job.show}, 0, false);
    const char *count = strstr(whole.err, "allocations: ");
    if (whole.status || !count) fail_msg("%s: %s", job.arguments, whole.err);
    long calls = count ? strtol(strchr(count, ' '), NULL, 10) : 0, refusals = 0;
    long step = getenv("VOXKILN_EVERY_ALLOCATION") ? 1 : (calls / SAMPLES) | 1;
    for (long call = calls; call > 0; call -= step) {
        TestProcess run = attempt(job, call, call % 2);
        bool is_new = strcmp(run.out, whole.out) == 0, is_old = strcmp(run.out, untouched.out) == 0;
        // `run` prints its report after it has saved.
        bool is_refused = run.status == 1 && (is_old || is_new) && strstr(run.err, " memory") &&
                          !strstr(run.err, "damaged") && !strstr(run.err, "Sanitizer");
        if (!is_refused && !(run.status == 0 && is_new))
            fail_msg("%s, at allocation %ld: status %d, and %s%s", job.arguments, call, run.status,
                     run.out, run.err);
        refusals += is_refused;
        test_process_free(&run);
    }
    assert_true(refusals > 0);
    test_process_free(&whole);
    test_process_free(&untouched);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    static const Job jobs[] = {
        {"check game.gdl", "true"},
        {"render game.gdl --size 32x18 --distance 64 --ticks 2 --hud -o o.png", "cat o.png"},
        {"render model.vox --size 32x18 --turntable --frames 0:1 -o o.y4m", "cat o.y4m"},
        {"render model.vox --size 32x18 --turntable --frames 0:1 -o o.gif", "cat o.gif"},
        {"render model.vox --size 32x18 -o o.jpg", "cat o.jpg"},
        {"render model.vox --size 16x16 --sprites 2 --keep-palette -o o.png", "cat o.png"},
        {"export model.vox --parts -o o.glb", "cat o.glb"},
        {EXPORT "-o o.stl", "cat o.stl"},
        // The next run finishes it, and must find no wrong tile taken for right.
        {MAP, "voxkiln " MAP " > /dev/null; cat m/index.html m/tiles/*/*/*; rm -r m"},
        {"run w --ticks 6 --json", SHOW_WORLD},
        {"edit game.gdl --world w", SHOW_WORLD},
        {EXPORT "-o o.glb", "cat o.glb"},
        {EXPORT "--surface smooth -o o.obj", "cat o.obj"},
        {EXPORT "-o o.vox", "cat o.vox"},
    };
    test_write_busy_game();
    test_write_text("script", "set 1 9 1 #f00\nsphere 0 0 0 9 Rock\nundo\nstamp model.vox 4 9 0\n"
                              "box 0 -2 0 2000 1 1 air\n");
    for (size_t i = 0; i < CORE_COUNT(jobs); i++) check_job(jobs[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {test_in_folder(any_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
