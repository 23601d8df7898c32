// A stranger's world, and the files that come with it, cannot turn SQLite against its owner.
#include "core/base/bytes.h"
#include "svo/world/internal.h"
#include "tests/support/saves.h"

#include <sys/stat.h>
#include <unistd.h>

static void assert_refused(const char *cause) {
    for (TestSaveMode mode = TEST_READER; mode <= TEST_WRITER; mode++) {
        TestSave save;
        assert_false(test_save_open(&save, TEST_WORLD, mode));
        assert_contains(save.error.message, cause);
        test_save_close(&save);
    }
}

static int setting(const SvoDatabase *database, int which) {
    int value = -1;
    assert_int_equal(sqlite3_db_config(database->handle, which, -1, &value), SQLITE_OK);
    return value;
}

static void both_connections_are_defensive(void **state) {
    (void)state;
    test_save_create(TEST_WORLD, 1);
    TestSave save;
    assert_true(test_save_open(&save, TEST_WORLD, TEST_WRITER));
    SvoDatabase *databases[] = {&save.world->reading, &save.world->writing};
    for (size_t i = 0; i < CORE_COUNT(databases); i++) {
        assert_int_equal(setting(databases[i], SQLITE_DBCONFIG_DEFENSIVE), 1);
        assert_int_equal(setting(databases[i], SQLITE_DBCONFIG_TRUSTED_SCHEMA), 0);
        assert_int_equal(setting(databases[i], SQLITE_DBCONFIG_ENABLE_TRIGGER), 0);
        assert_int_equal(setting(databases[i], SQLITE_DBCONFIG_ENABLE_VIEW), 0);
        assert_false(svo_database_run(databases[i], "ATTACH 'other' AS other", &save.error));
        assert_false(svo_database_run(
            databases[i],
            "WITH n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n",
            &save.error));
        assert_contains(save.error.message, "more steps than any world needs");
    }
    test_save_close(&save);
    assert_false(test_file_exists("other"));
}

static void a_schema_that_is_not_ours_is_refused(void **state) {
    (void)state;
    static const char *const changes[][2] = {
        {"CREATE TRIGGER t AFTER INSERT ON records BEGIN DELETE FROM records; END",
         "not a world's"},
        {"ALTER TABLE records RENAME TO r; CREATE VIEW records AS SELECT * FROM r",
         "not a world's"},
        {"PRAGMA writable_schema = ON;"
         "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 30000) "
         "INSERT INTO sqlite_master SELECT m.* FROM n, sqlite_master m WHERE m.sql IS NULL",
         "more steps than any world needs"}};
    for (size_t i = 0; i < CORE_COUNT(changes); i++) {
        test_save_create(TEST_WORLD, 1);
        test_run_sql(TEST_WORLD, changes[i][0]);
        assert_refused(changes[i][1]);
        assert_int_equal(unlink(TEST_WORLD), 0);
    }
}

static void a_side_file_must_be_a_plain_file(void **state) {
    (void)state;
    static const char *const sides[] = {TEST_WORLD "-wal", TEST_WORLD "-shm",
                                        TEST_WORLD "-journal"};
    test_save_create(TEST_WORLD, 1);
    test_write_text("diary", "Dear diary");
    CoreBytes diary = test_read_file("diary");
    for (size_t i = 0; i < CORE_COUNT(sides); i++)
        for (int kind = 0; kind < 3; kind++) {
            assert_int_equal(kind ? symlink(kind == 1 ? "diary" : "absent", sides[i])
                                  : mkfifo(sides[i], S_IRWXU),
                             0);
            assert_refused("beside it, is not a plain file");
            assert_int_equal(unlink(sides[i]), 0);
        }
    test_check_unchanged("diary", diary);
    assert_false(test_file_exists("absent"));
    assert_int_equal(test_save_number_in(TEST_WORLD), 1);
}

// SQLite takes the named file for the super-journal of a transaction that is over, and deletes it.
static void a_journal_cannot_have_another_file_deleted(void **state) {
    (void)state;
    enum { SECTOR = 512, NAME_AT = SECTOR + 4 };
    static const uint8_t mark[] = {0xd9, 0xd5, 0x05, 0xf9, 0x20, 0xa1, 0x63, 0xd7};
    static const char name[] = {'d', 'i', 'a', 'r', 'y'};
    uint8_t journal[NAME_AT + sizeof name + 8 + sizeof mark] = {1};
    memcpy(journal + NAME_AT, name, sizeof name);
    core_put_big(journal + NAME_AT + sizeof name, sizeof name, 4);
    core_put_big(journal + NAME_AT + sizeof name + 4, 'd' + 'i' + 'a' + 'r' + 'y', 4);
    memcpy(journal + sizeof journal - sizeof mark, mark, sizeof mark);
    test_save_create(TEST_WORLD, 1);
    test_write_text("diary", "Dear diary");
    test_write_file(TEST_WORLD "-journal", journal, sizeof journal);
    assert_refused("-journal, beside it, refers to another file");
    assert_true(test_file_exists("diary"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(both_connections_are_defensive),
        test_in_folder(a_schema_that_is_not_ours_is_refused),
        test_in_folder(a_side_file_must_be_a_plain_file),
        test_in_folder(a_journal_cannot_have_another_file_deleted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
