// Several processes on one world, and places that cannot be written.
#include "tests/support/saves.h"

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOBODY = 65534, MANY_SAVES = 60 };

static pid_t start_child(bool (*job)(void)) {
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) _exit(!job());
    return child;
}

static void finish_child(pid_t child) {
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

static bool save_many_times(void) {
    TestSave save;
    bool is_saved = true;
    for (int number = 2; number <= MANY_SAVES && is_saved; number += 2) {
        is_saved = test_save_open(&save, TEST_WORLD, TEST_WRITER) &&
                   test_save_commit(&save, number - 1) && test_save_commit(&save, number);
        test_save_close(&save);
    }
    return is_saved;
}

static void readers_see_whole_saves_while_a_writer_works(void **state) {
    (void)state;
    test_save_create(TEST_WORLD, 1);
    pid_t writer = start_child(save_many_times);
    int status = 0;
    for (int last = 1; waitpid(writer, &status, WNOHANG) == 0;) {
        int number = test_save_number_in(TEST_WORLD);
        assert_in_range(number, last, MANY_SAVES);
        last = number;
    }
    assert_int_equal(status, 0);
    assert_int_equal(test_save_number_in(TEST_WORLD), MANY_SAVES);
}

static void a_long_reader_keeps_its_save_and_tidies_up_last(void **state) {
    int ends[2];
    char signal = 0;
    test_save_create(TEST_WORLD, 1);
    assert_int_equal(pipe(ends), 0);
    pid_t writer = fork(); // Before opening, as a connection must not cross a fork.
    if (writer == 0) _exit(read(ends[0], &signal, 1) != 1 || !save_many_times());
    TestSave save;
    assert_true(test_save_open(&save, TEST_WORLD, TEST_READER));
    assert_int_equal(write(ends[1], &signal, 1), 1);
    finish_child(writer);
    assert_int_equal(test_save_number(&save), 1);
    assert_int_equal(test_save_faults(&save), 0);
    test_save_close(&save);
    assert_int_equal(test_folder_count(*state), 1);
    assert_int_equal(test_save_number_in(TEST_WORLD), MANY_SAVES);
}

static bool read_without_permission(void) {
    TestSave save;
    if (geteuid() == 0 && setuid(NOBODY) != 0) return false;
    bool is_refused = !test_save_open(&save, TEST_WORLD, TEST_WRITER) &&
                      strstr(save.error.message, "Permission denied");
    test_save_close(&save);
    bool is_read = test_save_open(&save, TEST_WORLD, TEST_READER) && test_save_number(&save) == 2;
    test_save_close(&save);
    return is_refused && is_read;
}

static bool crash_with_a_log(void) {
    TestSave reader, writer; // The reader keeps the log from being folded in.
    return test_save_open(&reader, TEST_WORLD, TEST_READER) &&
           test_save_open(&writer, TEST_WORLD, TEST_WRITER) && test_save_commit(&writer, 2);
}

static void read_with_modes(const char *folder, mode_t folder_mode, mode_t file_mode) {
    CoreBytes before = test_read_file(TEST_WORLD);
    int count = test_folder_count(folder);
    assert_false(chmod(TEST_WORLD, file_mode) || chmod(folder, folder_mode));
    finish_child(start_child(read_without_permission));
    assert_false(chmod(folder, 0700) || chmod(TEST_WORLD, 0644));
    test_check_unchanged(TEST_WORLD, before);
    assert_int_equal(test_folder_count(folder), count);
}

static void a_read_only_folder_or_file_can_be_read(void **state) {
    umask(022);
    test_save_create(TEST_WORLD, 2);
    read_with_modes(*state, 0555, 0666);
    read_with_modes(*state, 0777, 0444);
    assert_int_equal(remove(TEST_WORLD), 0);
    test_save_create(TEST_WORLD, 1);
    finish_child(start_child(crash_with_a_log));
    read_with_modes(*state, 0555, 0444);
}

static void the_next_save_folds_in_what_a_crash_left(void **state) {
    test_save_create(TEST_WORLD, 1);
    finish_child(start_child(crash_with_a_log));
    TestSave save;
    assert_true(test_save_open(&save, TEST_WORLD, TEST_WRITER));
    assert_true(svo_world_commit(save.world, &save.error));
    test_save_close(&save);
    assert_int_equal(test_folder_count(*state), 1);
    assert_int_equal(test_save_number_in(TEST_WORLD), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(readers_see_whole_saves_while_a_writer_works),
        test_in_folder(a_long_reader_keeps_its_save_and_tidies_up_last),
        test_in_folder(a_read_only_folder_or_file_can_be_read),
        test_in_folder(the_next_save_folds_in_what_a_crash_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
