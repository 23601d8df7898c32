// The thin layer over the operating system: what its headers promise beyond the calls themselves.
#include "core/os/clock.h"
#include "core/os/descriptor.h"
#include "core/os/path.h"
#include "core/os/process.h"
#include "core/os/thread.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <errno.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

static void names_are_told_apart(void **state) {
    (void)state;
    test_write_text("file", "12345");
    assert_int_equal(mkfifo("pipe", 0600) | symlink("nothing", "loose") | symlink("file", "link"),
                     0);
    assert_true(core_folder_create("folder", CORE_FOLDER_PRIVATE));
    assert_true(core_folder_create("folder", CORE_FOLDER_SHARED));
    assert_false(core_folder_create("no/folder", CORE_FOLDER_SHARED));
    CorePathStatus file = core_path_status("link");
    assert_int_equal(file.kind, CORE_PATH_FILE);
    assert_int_equal(file.size, 5);
    assert_close((double)file.changed_at, (double)core_clock_date(), 3600e9);
    assert_int_equal(core_path_status("folder").kind, CORE_PATH_FOLDER);
    assert_int_equal(core_path_status("pipe").kind, CORE_PATH_SPECIAL);
    assert_true(core_path_is_missing("loose") && core_path_is_taken("loose"));
    assert_false(core_path_is_missing("file/inside") || core_path_is_taken("nothing"));

    CoreFolderList list = core_folder_list(".");
    const char *names[] = {"file", "folder", "link", "loose", "pipe"};
    assert_int_equal(list.count, 5);
    for (int i = 0; i < 5; i++) assert_string_equal(list.names[i], names[i]);
    core_folder_list_free(&list);
    assert_int_equal(core_folder_list("nothing").count, 0);
}

static void a_nameless_file_is_read_up_to_its_end(void **state) {
    (void)state;
    int file = core_descriptor_open_nameless(".");
    assert_int_equal(test_folder_count("."), 0);
    assert_int_equal(core_path_status_of_open(file).name_count, 0);
    uint64_t far = (uint64_t)1 << 20;
    char bytes[8] = "";
    assert_true(core_descriptor_write_at(file, far, "abc", 3));
    assert_int_equal(core_descriptor_read_at(file, far + 1, bytes, sizeof bytes), 2);
    assert_string_equal(bytes, "bc");
    core_descriptor_close(file);
    assert_int_equal(core_descriptor_open_nameless("nothing"), -1);
    assert_int_equal(errno, ENOENT);
}

static void a_lock_belongs_to_its_descriptor(void **state) {
    (void)state;
    test_write_text("file", "");
    int first = core_descriptor_open("file", true), second = core_descriptor_open("file", true);
    assert_true(core_descriptor_lock_byte(first, 7));
    core_descriptor_close(core_descriptor_open("file", false));
    assert_false(core_descriptor_lock_byte(second, 7));
    assert_int_equal(errno, EAGAIN);
    core_descriptor_close(first);
    assert_true(core_descriptor_lock_byte(second, 7));
    core_descriptor_close(second);
}

static void *note_whether_blocked(void *is_blocked) {
    sigset_t mask;
    pthread_sigmask(SIG_BLOCK, NULL, &mask);
    *(bool *)is_blocked = sigismember(&mask, SIGTERM);
    return NULL;
}

static void only_the_new_thread_gets_no_signals(void **state) {
    (void)state;
    CoreThread thread;
    bool is_blocked = false;
    assert_true(core_thread_start(&thread, note_whether_blocked, &is_blocked));
    core_thread_join(thread);
    assert_true(is_blocked);
    note_whether_blocked(&is_blocked);
    assert_false(is_blocked);
}

static void the_program_knows_its_own_file(void **state) {
    (void)state;
    char path[PATH_MAX];
    assert_true(core_process_program(path));
    assert_true(core_path_is_file(path));
    assert_contains(path, "/core_system_test");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(names_are_told_apart),
        test_in_folder(a_nameless_file_is_read_up_to_its_end),
        test_in_folder(a_lock_belongs_to_its_descriptor),
        cmocka_unit_test(only_the_new_thread_gets_no_signals),
        cmocka_unit_test(the_program_knows_its_own_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
