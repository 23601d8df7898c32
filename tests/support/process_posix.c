#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables): POSIX's own.

TestPath test_folder_create(void) {
    const char *parent = getenv("TMPDIR");
    TestPath folder = test_path(parent && parent[0] ? parent : "/tmp", "voxkiln-test-XXXXXX");
    assert_non_null(mkdtemp(folder.text));
    return folder;
}

void test_folder_remove(const char *folder) {
    assert_outcome(test_run("rm", "-rf", "--", folder), 0, "");
}

TestProcess test_process_start(const char *const *arguments) {
    // Files, unlike pipes, never make a talkative program wait for its reader.
    TestProcess process = {.out_file = tmpfile(), .err_file = tmpfile()};
    assert_true(process.out_file && process.err_file);
    posix_spawn_file_actions_t actions;
    assert_false(posix_spawn_file_actions_init(&actions) ||
                 posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0) ||
                 posix_spawn_file_actions_adddup2(&actions, fileno(process.out_file), 1) ||
                 posix_spawn_file_actions_adddup2(&actions, fileno(process.err_file), 2));
    int failure =
        posix_spawnp(&process.id, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure) fail_msg("cannot start %s: %s", arguments[0], strerror(failure));
    return process;
}

static bool is_writing(const TestProcess *process) {
    char files[64];
    (void)snprintf(files, sizeof files, "/proc/%d/fd", (int)process->id);
    char folder[PATH_MAX];
    assert_non_null(getcwd(folder, sizeof folder));
    TestPath nameless = test_path(folder, "*#* (deleted)");
    TestProcess find = test_run("find", files, "-lname", nameless.text, "-o", "-lname", "*.tmp");
    bool is_found = find.out[0] != '\0';
    test_process_free(&find);
    return is_found;
}

void test_process_await_writing(const TestProcess *process) {
    for (int tries = 0; !is_writing(process); tries++) {
        assert_true(tries < 3000);
        (void)nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    }
}

int test_process_await_status(const TestProcess *process) {
    int status = 0;
    while (waitpid(process->id, &status, 0) < 0) assert_int_equal(errno, EINTR);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
