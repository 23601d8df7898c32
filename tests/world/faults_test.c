// A disk that fails, and a process that is killed, at any moment.
#include "tests/support/saves.h"

#include <signal.h>
#include <sqlite3.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// SQLite's own file layer, with writes, truncations and syncs that can be made to fail.
typedef struct {
    sqlite3_vfs shim, *real;
    sqlite3_io_methods database_methods, log_methods, real_methods;
    int steps, first_failure, last_failure;
    bool is_log_unsynced;
} FaultyDisk;

// SQLite gives these callbacks no context.
static FaultyDisk disk; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

static bool step_fails(void) {
    disk.steps++;
    return disk.steps >= disk.first_failure && disk.steps <= disk.last_failure;
}

// A write that fails gets halfway.
static int write_file(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset) {
    bool fails = step_fails();
    disk.is_log_unsynced |= file->pMethods == &disk.log_methods;
    int code = disk.real_methods.xWrite(file, bytes, fails ? size / 2 : size, offset);
    return !fails ? code : disk.steps % 2 ? SQLITE_FULL : SQLITE_IOERR_WRITE;
}

static int truncate_file(sqlite3_file *file, sqlite3_int64 size) {
    return step_fails() ? SQLITE_IOERR_TRUNCATE : disk.real_methods.xTruncate(file, size);
}

// No power is cut here, so the real sync would only be slow.
static int sync_file(sqlite3_file *file, int flags) {
    (void)flags;
    if (step_fails()) return SQLITE_IOERR_FSYNC;
    if (file->pMethods == &disk.log_methods) disk.is_log_unsynced = false;
    return SQLITE_OK;
}

static int open_file(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *out) {
    (void)vfs;
    int code = disk.real->xOpen(disk.real, name, file, flags, out);
    if (code != SQLITE_OK || !(flags & (SQLITE_OPEN_WAL | SQLITE_OPEN_MAIN_DB))) return code;
    sqlite3_io_methods *methods =
        flags & SQLITE_OPEN_WAL ? &disk.log_methods : &disk.database_methods;
    *methods = disk.real_methods = *file->pMethods;
    methods->xWrite = write_file;
    methods->xTruncate = truncate_file;
    methods->xSync = sync_file;
    file->pMethods = methods;
    return code;
}

static void fail_steps(int first, int last) {
    disk.steps = 0;
    disk.first_failure = first;
    disk.last_failure = last;
}

// What would be found if the process ended now.
static int number_after_crash(void) {
    assert_outcome(
        test_run("sh", "-c", "rm -f crash*; cp my.world crash; cp my.world-wal crash-wal"), 0, "");
    return test_save_number_in("crash");
}

static bool commit(TestSave *save, bool is_in_background) {
    if (!is_in_background) return svo_world_commit(save->world, &save->error);
    assert_true(svo_world_begin_commit(save->world, &save->error));
    SvoCommitState result = SVO_COMMIT_RUNNING;
    while (result == SVO_COMMIT_RUNNING) result = svo_world_poll_commit(save->world, &save->error);
    return result == SVO_COMMIT_DONE;
}

// False once the commit has fewer steps than that.
static bool fail_a_commit(int step, bool stays_broken, int *refusals) {
    TestSave save;
    (void)remove(TEST_WORLD);
    test_save_create(TEST_WORLD, 1);
    assert_true(test_save_open(&save, TEST_WORLD, TEST_WRITER) && test_save_stage(&save, 2));
    fail_steps(step, stays_broken ? INT_MAX : step);
    bool is_saved = commit(&save, step % 3 == 0), has_failed = disk.steps >= step;
    fail_steps(0, 0);
    *refusals += !is_saved;
    if (is_saved) assert_false(disk.is_log_unsynced);
    if (!is_saved) assert_contains(save.error.message, "my.world: cannot save: ");
    assert_int_equal(svo_world_has_unsaved(save.world), !is_saved);
    assert_in_range(number_after_crash(), is_saved ? 2 : 1, 2);
    assert_int_equal(test_save_number(&save), 2);
    // The retry takes along what has been staged since.
    assert_true(svo_world_write_blob(save.world, "later", "x", 1, &save.error));
    assert_true(commit(&save, step % 2 == 0));
    test_save_close(&save);
    assert_int_equal(test_save_number_in(TEST_WORLD), 2);
    return has_failed;
}

static void any_write_or_sync_may_fail(void **state) {
    (void)state;
    disk.real = sqlite3_vfs_find(NULL);
    disk.shim = *disk.real;
    disk.shim.zName = "faulty";
    disk.shim.xOpen = open_file;
    sqlite3_vfs_register(&disk.shim, true);
    for (int stays_broken = 0; stays_broken < 2; stays_broken++) {
        int step = 1, refusals = 0;
        while (fail_a_commit(step, stays_broken, &refusals)) step++;
        assert_in_range(refusals, 10, step - 5); // The last steps only fold in a finished save.
    }
    sqlite3_vfs_unregister(&disk.shim);
    sqlite3_vfs_register(disk.real, true);
}

// Writes the number of each save to the pipe, once its commit has returned.
static void save_until_killed(int number, int pipe_end) {
    TestSave save;
    if (!test_save_open(&save, TEST_WORLD, number ? TEST_WRITER : TEST_CREATOR)) _exit(1);
    for (;;) {
        if (!test_save_commit(&save, ++number) || write(pipe_end, &number, sizeof number) < 0)
            _exit(1);
        if (number % 4) continue;
        test_save_close(&save);
        if (!test_save_open(&save, TEST_WORLD, TEST_WRITER)) _exit(1);
    }
}

// Gives the last save that the writer had been told was on disk.
static int kill_a_writer(int number, TestRandom *random) {
    int ends[2], status;
    assert_int_equal(pipe(ends), 0);
    pid_t writer = fork();
    assert_true(writer >= 0);
    if (writer == 0) save_until_killed(number, ends[1]);
    close(ends[1]);
    // However slow the machine, half of the writers get into their stride.
    if (test_random_int(random, 0, 1)) assert_true(read(ends[0], &number, sizeof number) > 0);
    nanosleep(&(struct timespec){.tv_nsec = test_random_int(random, 0, 6000000)}, NULL);
    kill(writer, SIGKILL);
    assert_true(waitpid(writer, &status, 0) == writer && WIFSIGNALED(status));
    while (read(ends[0], &number, sizeof number) > 0) continue;
    close(ends[0]);
    return number;
}

static void kills_lose_no_commit_and_leave_no_half(void **state) {
    (void)state;
    TestRandom random = {3};
    int number = 0;
    for (int round = 0; round < test_trials(200); round++) {
        // Someone deletes the world, but not the side files that the crash left.
        if (round % 10 == 0 && remove(TEST_WORLD) == 0) number = 0;
        int promised = kill_a_writer(number, &random);
        bool exists = test_file_exists(TEST_WORLD);
        CoreBytes before = exists ? test_read_file(TEST_WORLD) : (CoreBytes){0};
        number = exists ? test_save_number_in(TEST_WORLD) : 0;
        assert_in_range(number, promised, promised + 1);
        if (exists) test_check_unchanged(TEST_WORLD, before);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(any_write_or_sync_may_fail),
        test_in_folder(kills_lose_no_commit_and_leave_no_half),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
