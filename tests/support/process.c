#include "tests/support/process.h"

#include "tests/support/testing.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables): POSIX's own.

TestPath test_path(const char *folder, const char *name) {
    TestPath path;
    assert_in_range(snprintf(path.text, PATH_MAX, "%s/%s", folder, name), 1, PATH_MAX - 1);
    return path;
}

TestPath test_folder_create(void) {
    const char *parent = getenv("TMPDIR");
    TestPath folder = test_path(parent && parent[0] ? parent : "/tmp", "voxkiln-test-XXXXXX");
    assert_non_null(mkdtemp(folder.text));
    return folder;
}

void test_folder_remove(const char *folder) {
    assert_outcome(test_run("rm", "-rf", "--", folder), 0, "");
}

int test_folder_count(const char *folder) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, NULL);
    assert_true(count >= 2);
    for (int i = 0; i < count; i++) free(entries[i]);
    free(entries);
    return count - 2; // "." and ".."
}

int test_enter_folder(void **state) {
    TestPath folder = test_folder_create();
    *state = strdup(folder.text);
    return *state ? chdir(folder.text) : -1;
}

int test_leave_folder(void **state) {
    int status = chdir("/");
    test_folder_remove(*state);
    free(*state);
    return status;
}

void test_write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void test_write_text(const char *path, const char *text) {
    test_write_file(path, text, strlen(text));
}

CoreBytes test_read_file(const char *path) {
    CoreBytes contents;
    CoreError error;
    if (!core_file_read(path, INT32_MAX, &contents, &error)) fail_msg("%s", error.message);
    return contents;
}

bool test_file_exists(const char *path) { return access(path, F_OK) == 0; }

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

static char *read_and_close(FILE *file) {
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    size_t size = (size_t)ftell(file);
    char *text = calloc(size + 1, 1);
    assert_non_null(text);
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    assert_int_equal(fread(text, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return text;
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

void test_process_wait(TestProcess *process) {
    int status = 0;
    while (waitpid(process->id, &status, 0) < 0) assert_int_equal(errno, EINTR);
    process->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    process->out = read_and_close(process->out_file);
    process->err = read_and_close(process->err_file);
    process->out_file = process->err_file = NULL;
}

void test_process_free(TestProcess *process) {
    free(process->out);
    free(process->err);
    *process = (TestProcess){0};
}

TestProcess test_process_run(const char *const *arguments) {
    TestProcess process = test_process_start(arguments);
    test_process_wait(&process);
    return process;
}

void test_check_outcome(TestProcess process, int status, const char *text, const char *file,
                        int line) {
    // A sanitizer's report also ends with status 1.
    bool matches = process.status == status && strstr(status ? process.err : process.out, text) &&
                   !strstr(process.err, "Sanitizer") && !strstr(process.err, "runtime error:");
    if (!matches)
        (void)fprintf(stderr, "Expected status %d and \"%s\", but got status %d and:\n%s%s", status,
                      text, process.status, process.out, process.err);
    test_process_free(&process);
    if (!matches) _fail(file, line);
}

void test_check_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part)) return;
    (void)fprintf(stderr, "\"%s\" is not in:\n%s\n", part, text);
    _fail(file, line);
}
