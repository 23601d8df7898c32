// Files that are damaged, newer than we are, or not worlds at all.
#include "svo/world/record.h"
#include "tests/support/saves.h"

#include <stdlib.h>
#include <unistd.h>

enum { LAST_SAVE = 2, SQLITE_PAGE_BYTES = 4096 };

// True if the damage was reported.
static bool check_reported_or_harmless(CoreBytes file, size_t place) {
    FILE *stream = fopen(TEST_WORLD, "wb"); // With no sync, which would be slow.
    assert_true(stream && fwrite(file.bytes, 1, file.size, stream) == file.size && !fclose(stream));
    TestSave save;
    bool is_open = test_save_open(&save, TEST_WORLD, TEST_READER);
    int number = is_open ? test_save_number(&save) : TEST_SAVE_UNREADABLE;
    bool is_reported = !is_open || test_save_faults(&save) > 0;
    if (is_reported) assert_contains(save.error.message, TEST_WORLD ": ");
    test_save_close(&save);
    if (number != LAST_SAVE && !(number == TEST_SAVE_UNREADABLE && is_reported))
        fail_msg("damage at byte %zu reads as save %d", place, number);
    return is_reported;
}

static void check_still_saves(size_t place) {
    TestSave save;
    if (!test_save_open(&save, TEST_WORLD, TEST_WRITER) || !test_save_commit(&save, LAST_SAVE + 1))
        fail_msg("damage at byte %zu passed, but: %s", place, save.error.message);
    test_save_close(&save);
    assert_int_equal(test_save_number_in(TEST_WORLD), LAST_SAVE + 1);
}

// Every byte of SQLite's headers, and a spread of the rest.
static void a_flipped_byte_is_reported_or_harmless(void **state) {
    (void)state;
    test_save_create(TEST_WORLD, LAST_SAVE);
    CoreBytes file = test_read_file(TEST_WORLD);
    TestRandom random = {5};
    int reported = 0;
    for (size_t place = 0; place < file.size; place++) {
        bool is_header = place < 120 || place % SQLITE_PAGE_BYTES < 24;
        if (!is_header && test_random_int(&random, 0, 29)) continue;
        uint8_t flip = (uint8_t)(place % 3 ? 1 << test_random_int(&random, 0, 7) : 0xff);
        file.bytes[place] ^= flip;
        bool is_reported = check_reported_or_harmless(file, place);
        if (!is_reported && is_header) check_still_saves(place);
        reported += is_reported;
        file.bytes[place] ^= flip;
    }
    assert_true(reported > 300);
    core_bytes_free(&file);
}

static void a_file_cut_short_is_reported(void **state) {
    (void)state;
    test_save_create(TEST_WORLD, LAST_SAVE);
    CoreBytes file = test_read_file(TEST_WORLD);
    for (size_t size = 0; size < file.size; size += size < 128 ? 16 : SQLITE_PAGE_BYTES / 8 - 128)
        assert_true(check_reported_or_harmless((CoreBytes){file.bytes, size}, size));
    core_bytes_free(&file);
}

static void check_damage_is_named(const char *name) {
    TestSave save;
    if (test_save_open(&save, TEST_WORLD, TEST_READER)) {
        assert_int_equal(test_save_number(&save), TEST_SAVE_UNREADABLE);
        assert_true(test_save_faults(&save) > 0);
    }
    assert_contains(save.error.message, name);
    assert_contains(save.error.message, "is damaged");
    test_save_close(&save);
    assert_int_equal(remove(TEST_WORLD), 0);
}

static void missing_and_misplaced_rows_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"DELETE FROM records WHERE key = (SELECT min(key) FROM records)", "the head record"},
        {"DELETE FROM records WHERE hex(key) LIKE '0000FE%'", "the names and materials"},
        {"DELETE FROM records WHERE hex(key) LIKE '0002FF%'", "number"},
        {"DELETE FROM records WHERE hex(key) LIKE '000108FFFFF400%'", "edits/Test, a page"},
        {"DELETE FROM records WHERE hex(key) LIKE '0001%'", "edits/Test, a page"},
        {"UPDATE records SET key = x'000108000000000000000000000000' "
         "WHERE hex(key) LIKE '000108FFFFF400%'",
         "edits/Test, the page of side 2^8 at 0,0,0"},
        {"CREATE TRIGGER t AFTER INSERT ON records BEGIN DELETE FROM records; END", "its table"},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        test_save_create(TEST_WORLD, LAST_SAVE);
        test_run_sql(TEST_WORLD, cases[i][0]);
        check_damage_is_named(cases[i][1]);
    }
}

static void a_row_of_an_older_save_is_found(void **state) {
    (void)state;
    test_save_create("old.world", 1);
    test_save_create(TEST_WORLD, 2);
    test_run_sql(TEST_WORLD, "ATTACH 'old.world' AS old; REPLACE INTO records "
                             "SELECT * FROM old.records WHERE hex(key) LIKE '0002FF%'");
    TestSave save;
    assert_true(test_save_open(&save, TEST_WORLD, TEST_READER));
    assert_int_equal(test_save_faults(&save), 1);
    assert_contains(save.error.message, "number: is damaged: a record is not the one");
    test_save_close(&save);
}

static void a_record_may_not_unpack_past_its_limit(void **state) {
    (void)state;
    uint8_t *zeros = calloc(SVO_MAX_PAGE_BYTES + 1, 1), packed[1024];
    SvoRow row = {.exists = true, .packed.bytes = packed};
    CoreBytes record;
    CoreError error;
    for (size_t extra = 0; extra < 2; extra++) {
        row.packed.size =
            ZSTD_compress(packed, sizeof packed, zeros, SVO_MAX_PAGE_BYTES + extra, 1);
        assert_int_equal(svo_record_unpack(svo_plain_key(1, 8), &row, &record, &error), !extra);
        core_bytes_free(&record);
    }
    free(zeros);
}

static void check_refused_untouched(const char *folder, const char *cause) {
    CoreBytes before = test_read_file(TEST_WORLD);
    for (TestSaveMode mode = TEST_READER; mode <= TEST_WRITER; mode++) {
        TestSave save;
        assert_false(test_save_open(&save, TEST_WORLD, mode));
        assert_contains(save.error.message, cause);
        test_save_close(&save);
    }
    test_check_unchanged(TEST_WORLD, before);
    assert_int_equal(test_folder_count(folder), 1);
    assert_int_equal(remove(TEST_WORLD), 0);
}

static void newer_and_foreign_files_are_refused_untouched(void **state) {
    test_save_create(TEST_WORLD, 1);
    test_run_sql(TEST_WORLD, "PRAGMA user_version = 3");
    check_refused_untouched(*state, "newer voxkiln: its format is version 3");
    CoreError error;
    SvoWorld *world =
        svo_world_create(&(SvoWorldOptions){TEST_WORLD, true, .generator = 2}, &error);
    assert_true(world && svo_world_commit(world, &error));
    svo_world_close(world);
    check_refused_untouched(*state, "newer voxkiln: its landscape generator is version 2");
    test_run_sql(TEST_WORLD, "CREATE TABLE recipes(name)");
    check_refused_untouched(*state, "not a voxkiln world");
    test_write_text(TEST_WORLD, "Dear diary");
    check_refused_untouched(*state, "is not a saved world");
    test_write_text(TEST_WORLD, "");
    check_refused_untouched(*state, "is empty");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_flipped_byte_is_reported_or_harmless),
        test_in_folder(a_file_cut_short_is_reported),
        test_in_folder(missing_and_misplaced_rows_are_named),
        test_in_folder(a_row_of_an_older_save_is_found),
        test_in_folder(a_record_may_not_unpack_past_its_limit),
        test_in_folder(newer_and_foreign_files_are_refused_untouched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
