#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_holds(const char *path, const char *text) {
    CoreBytes contents = test_read_file(path);
    assert_string_equal((const char *)contents.bytes, text);
    core_bytes_free(&contents);
}

static void reading_stops_at_the_limit(void **state) {
    (void)state;
    CoreBytes contents;
    CoreError error;
    test_write_text("five", "12345");
    assert_true(core_file_read("five", 5, &contents, &error));
    assert_int_equal(contents.size, 5);
    assert_string_equal((const char *)contents.bytes, "12345");
    core_bytes_free(&contents);
    assert_false(core_file_read("five", 4, &contents, &error));
    assert_string_equal(error.message, "five: is larger than the limit of 4 bytes");
    assert_false(core_file_read("/dev/zero", 1000000, &contents, &error));
    assert_contains(error.message, "larger than the limit");
    assert_null(contents.bytes);
}

static void errors_name_the_file_and_the_cause(void **state) {
    (void)state;
    CoreBytes contents;
    CoreError error;
    assert_false(core_file_read("absent", 9, &contents, &error));
    assert_string_equal(error.message, "absent: cannot read: No such file or directory");
    assert_false(core_file_read(".", 1 << 20, &contents, &error));
    assert_string_equal(error.message, ".: cannot read: Is a directory");
    assert_false(core_file_check_writable("absent/file", &error));
    assert_string_equal(error.message, "absent/file: cannot write: No such file or directory");
    assert_false(core_file_check_writable(".", &error));
    assert_string_equal(error.message, ".: cannot write: Is a directory");
    assert_false(core_file_write("/dev/full", "x", 1, &error));
    assert_string_equal(error.message, "/dev/full: cannot write: No space left on device");
    assert_true(core_file_check_writable("new", &error));
    assert_int_equal(test_folder_count("."), 0);
}

static void the_old_file_stays_until_the_commit(void **state) {
    (void)state;
    CoreOutput kept, dropped;
    CoreError error;
    test_write_text("file", "old");
    assert_true(core_output_open(&kept, "file", &error));
    assert_true(core_output_open(&dropped, "file", &error));
    assert_true(core_output_write(&kept, "new", 3) && core_output_write(&dropped, "other", 5));
    core_output_abandon(&dropped);
    assert_holds("file", "old");
    assert_true(core_output_commit(&kept, &error));
    assert_holds("file", "new");
    assert_int_equal(test_folder_count("."), 1);
}

// A short write fails when it is flushed, and a long one at once.
static void a_failed_write_leaves_the_old_file_whole(void **state) {
    (void)state;
    static const char zeros[100000];
    test_write_text("file", "old");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    for (size_t size = 10; size <= sizeof zeros; size *= 10) {
        CoreError error;
        assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){size - 1, usual.rlim_max}), 0);
        bool is_written = core_file_write("file", zeros, size, &error);
        assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
        assert_false(is_written);
        assert_string_equal(error.message, "file: cannot write: File too large");
        assert_holds("file", "old");
        assert_int_equal(test_folder_count("."), 1);
    }
}

static void links_and_permissions_survive(void **state) {
    (void)state;
    CoreError error;
    assert_false(mkdir("folder", 0700) || symlink("real", "folder/link") ||
                 symlink("loop", "loop"));
    assert_true(core_file_write("folder/link", "one", 3, &error));
    assert_int_equal(chmod("folder/real", 0640), 0);
    assert_true(core_file_write("folder/link", "two", 3, &error));
    assert_holds("folder/real", "two");
    assert_true(core_file_is_same("folder/real", "folder/link"));
    struct stat status;
    assert_int_equal(stat("folder/real", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
    assert_false(core_file_write("loop", "x", 1, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(reading_stops_at_the_limit),
        test_in_folder(errors_name_the_file_and_the_cause),
        test_in_folder(the_old_file_stays_until_the_commit),
        test_in_folder(a_failed_write_leaves_the_old_file_whole),
        test_in_folder(links_and_permissions_survive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
