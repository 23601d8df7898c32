// Saves that only the write-ahead log holds, and what may become of that log.
#include "core/os/descriptor.h"
#include "tests/support/saves.h"
#include "tests/support/scripts.h"

#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define LOG TEST_WORLD "-wal"

enum { LAST_SAVE = 5, HEADER_BYTES = 32, FRAME_BYTES = 24 + 4096, PROMISE_AT = 48, NOBODY = 65534 };

typedef struct {
    CoreBytes file, log;
    size_t ends[LAST_SAVE + 1]; // Of each save in the log.
} Crash;

// A reader keeps all but the first save from being folded in.
static Crash crash(void) {
    Crash crash = {0};
    test_save_create(TEST_WORLD, 1);
    TestSave reader, writer;
    assert_true(test_save_open(&reader, TEST_WORLD, TEST_READER));
    assert_true(test_save_open(&writer, TEST_WORLD, TEST_WRITER));
    for (int number = 2; number <= LAST_SAVE; number++) {
        struct stat log = {0};
        assert_true(test_save_commit(&writer, number) && stat(LOG, &log) == 0);
        crash.ends[number] = (size_t)log.st_size;
    }
    crash.file = test_read_file(TEST_WORLD);
    crash.log = test_read_file(LOG);
    test_save_close(&writer);
    test_save_close(&reader);
    return crash;
}

static void free_crash(Crash *crash) {
    core_bytes_free(&crash->file);
    core_bytes_free(&crash->log);
}

static void write_bytes(const char *path, const uint8_t *bytes, size_t size) {
    FILE *stream = fopen(path, "wb"); // With no sync, which would be slow.
    assert_true(stream && fwrite(bytes, 1, size, stream) == size && !fclose(stream));
}

static void lay_out(const Crash *crash, size_t log_size) {
    (void)remove(TEST_WORLD "-shm");
    write_bytes(TEST_WORLD, crash->file.bytes, crash->file.size);
    write_bytes(LOG, crash->log.bytes, log_size);
}

static void assert_refused(const char *cause) {
    CoreBytes file = test_read_file(TEST_WORLD), log = {0};
    if (test_file_exists(LOG)) log = test_read_file(LOG);
    for (TestSaveMode mode = TEST_READER; mode <= TEST_WRITER; mode++) {
        TestSave save;
        assert_false(test_save_open(&save, TEST_WORLD, mode));
        assert_contains(save.error.message, cause);
        test_save_close(&save);
    }
    test_check_unchanged(TEST_WORLD, file);
    if (log.size) test_check_unchanged(LOG, log);
    if (!log.size) core_bytes_free(&log);
}

static void assert_opens_before_last(bool was_promised) {
    TestSave save;
    assert_true(test_save_open(&save, TEST_WORLD, TEST_READER));
    assert_int_equal(test_save_number(&save), LAST_SAVE - 1);
    assert_int_equal(svo_world_lacks_last_save(save.world), was_promised);
    test_save_close(&save);
}

// With no promise in the file, as format 1 has none, the log alone must show it.
static void a_flipped_bit_is_damage_in_any_save_but_the_last(void **state) {
    (void)state;
    Crash left = crash();
    TestRandom random = {7};
    for (int has_promise = 1; has_promise >= 0; has_promise--) {
        if (!has_promise) memset(left.file.bytes + PROMISE_AT, 0, 4);
        for (size_t at = 0; at < left.log.size;) {
            uint8_t bit = (uint8_t)(1 << test_random_int(&random, 0, 7));
            left.log.bytes[at] ^= bit;
            lay_out(&left, left.log.size);
            if (at < left.ends[LAST_SAVE - 1])
                assert_refused(" lost, since the -wal file");
            else
                assert_opens_before_last(has_promise);
            left.log.bytes[at] ^= bit;
            at += at < HEADER_BYTES + 24 ? 1 : (size_t)test_random_int(&random, 1, FRAME_BYTES);
        }
    }
    lay_out(&left, left.log.size);
    assert_int_equal(test_save_number_in(TEST_WORLD), LAST_SAVE);
    free_crash(&left);
}

static void a_log_that_is_cut_short_or_gone_is_reported(void **state) {
    (void)state;
    Crash left = crash();
    lay_out(&left, left.ends[LAST_SAVE - 1]);
    assert_refused("1 save is lost");
    lay_out(&left, left.ends[2] + 100);
    assert_refused("3 saves are lost, since the -wal file beside it is cut short");
    lay_out(&left, 0);
    assert_refused("4 saves are lost");
    (void)remove(LOG);
    assert_refused("4 saves are lost, since the -wal file beside it is missing");
    free_crash(&left);
}

static void a_torn_last_save_is_no_damage(void **state) {
    (void)state;
    Crash left = crash();
    lay_out(&left, left.log.size - 100);
    assert_opens_before_last(true);
    left.file.bytes[PROMISE_AT + 3]--; // The crash came before the commit had returned.
    lay_out(&left, left.log.size - 100);
    assert_opens_before_last(false);
    memset(left.log.bytes + left.ends[LAST_SAVE - 1], 0, FRAME_BYTES); // Written out of order.
    lay_out(&left, left.log.size);
    assert_opens_before_last(false);
    TestSave save;
    assert_true(test_save_open(&save, TEST_WORLD, TEST_WRITER) && test_save_commit(&save, 9));
    test_save_close(&save);
    assert_int_equal(test_save_number_in(TEST_WORLD), 9);
    free_crash(&left);
}

static void the_commands_report_the_loss_and_salvage_the_rest(void **state) {
    (void)state;
    test_write_text("g.gdl", "Landscape L = AirVoxel");
    assert_outcome(test_command("edit g.gdl --world w </dev/null"), 0, "");
    SvoWorld *reader =
        svo_world_open(&(SvoWorldOptions){.path = "w", .generator = UINT32_MAX, .budget = 1 << 20},
                       &(CoreError){0});
    assert_non_null(reader);
    test_write_text("script", "set 1 1 1 #111\ncommit\nset 2 1 1 #111\ncommit\nset 3 1 1 #111\n");
    assert_outcome(test_command("edit w <script && cp w my.world && cp w-wal " LOG), 0, "saved");
    svo_world_close(reader);
    CoreBytes log = test_read_file(LOG);
    log.bytes[HEADER_BYTES + 100] ^= 1;
    write_bytes(LOG, log.bytes, log.size);
    assert_outcome(test_command("verify my.world"), 1, "my.world: is damaged: saves are lost");
    assert_outcome(test_command("edit my.world </dev/null"), 1, "salvage it");
    assert_outcome(test_command("verify my.world --salvage w"), 1, "w: is there already");
    assert_outcome(test_command("verify my.world --salvage new"), 0, "new: ok, 0 edited cells");
    test_check_unchanged(LOG, log);
}

static void a_lock_on_the_folder_holds_nothing_up(void **state) {
    int folder = core_descriptor_open(".", false);
    assert_int_equal(flock(folder, LOCK_EX), 0);
    test_save_create(TEST_WORLD, 1);
    core_descriptor_close(folder);
    assert_int_equal(test_folder_count(*state), 1);

    TestSave save;
    int rival = core_descriptor_open_for_lock("other-creating");
    assert_true(core_descriptor_lock_byte(rival, 0) &&
                test_save_open(&save, "other", TEST_CREATOR));
    assert_false(test_save_commit(&save, 1));
    assert_contains(save.error.message, "in use");
    core_descriptor_close(rival);
    assert_true(test_save_commit(&save, 1));
    test_save_close(&save);
    assert_int_equal(test_folder_count(*state), 2);
}

static bool read_while_another_saves(int said, int heard) {
    TestSave save;
    char signal = 0;
    return (geteuid() != 0 || setuid(NOBODY) == 0) &&
           test_save_open(&save, TEST_WORLD, TEST_READER) && write(said, &signal, 1) == 1 &&
           read(heard, &signal, 1) == 1 && test_save_number(&save) == TEST_SAVE_UNREADABLE &&
           strstr(save.error.message, "another program saved the world");
}

static void a_reader_without_write_access_notices_a_writer(void **state) {
    int up[2] = {0}, down[2] = {0}, status = 0;
    char signal = 0;
    test_save_create(TEST_WORLD, 1);
    assert_outcome(test_run("touch", "-d", "yesterday", TEST_WORLD), 0, "");
    assert_false(chmod(*state, 0755) || chmod(TEST_WORLD, 0444) || pipe(up) || pipe(down));
    pid_t reader = fork();
    if (reader == 0) _exit(!read_while_another_saves(up[1], down[0]));
    close(up[1]);
    assert_true(read(up[0], &signal, 1) == 1 && chmod(TEST_WORLD, 0644) == 0);
    TestSave save;
    bool is_saved = test_save_open(&save, TEST_WORLD, TEST_WRITER) && test_save_commit(&save, 2);
    test_save_close(&save);
    assert_true(write(down[1], &signal, 1) == 1 && waitpid(reader, &status, 0) == reader);
    assert_true(is_saved && status == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_flipped_bit_is_damage_in_any_save_but_the_last),
        test_in_folder(a_log_that_is_cut_short_or_gone_is_reported),
        test_in_folder(a_torn_last_save_is_no_damage),
        test_in_folder(the_commands_report_the_loss_and_salvage_the_rest),
        test_in_folder(a_lock_on_the_folder_holds_nothing_up),
        test_in_folder(a_reader_without_write_access_notices_a_writer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
