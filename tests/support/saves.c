#include "tests/support/saves.h"

#include <sqlite3.h>

enum { MAX_PAGE_BYTES = 6000 };

bool test_save_open(TestSave *save, const char *path, TestSaveMode mode) {
    SvoWorldOptions options = {path, mode != TEST_READER, 1, TEST_SAVE_SEED,
                               .budget = TEST_SAVE_BUDGET};
    *save = (TestSave){0};
    save->world =
        (mode == TEST_CREATOR ? svo_world_create : svo_world_open)(&options, &save->error);
    if (save->world)
        save->layer = svo_world_layer_open(save->world, "edits/Test", &save->palette, &save->error);
    if (save->layer) save->store = svo_world_layer_store(save->layer);
    return save->layer != NULL;
}

void test_save_close(TestSave *save) {
    svo_world_layer_close(save->layer);
    svo_world_close(save->world);
    core_palette_free(&save->palette);
}

SvoPageKey test_save_key(int page) {
    return (SvoPageKey){8 + page % 2, core_cell(512 * (page - 6), -512, 512 * (page % 3))};
}

// Random, so that the file is as large as its records.
static size_t make_page(int number, int page, uint8_t bytes[MAX_PAGE_BYTES]) {
    TestRandom random = {(uint64_t)number * TEST_SAVE_PAGES + (uint64_t)page};
    if ((number + page) % 5 == 0) return 0;
    int size = test_random_int(&random, 1, page % 4 ? 600 : MAX_PAGE_BYTES);
    for (int i = 0; i < size; i++) bytes[i] = (uint8_t)test_random_bits(&random);
    return (size_t)size;
}

// Each save adds a material, and its blob holds that material's number.
static CoreMaterial material_of(int number) { return (CoreMaterial){.color = (uint32_t)number}; }

bool test_save_stage(TestSave *save, int number) {
    for (int page = 0; page < TEST_SAVE_PAGES; page++) {
        uint8_t bytes[MAX_PAGE_BYTES];
        size_t size = make_page(number, page, bytes);
        if (!save->store.write(save->store.self, test_save_key(page), bytes, size, &save->error))
            return false;
    }
    CoreMaterial material = material_of(number);
    CoreMaterialId id;
    uint16_t saved;
    return core_palette_add(&save->palette, &material, &id, &save->error) &&
           save->store.number_material(save->store.self, id, &saved, &save->error) &&
           svo_world_write_blob(save->world, "number", &saved, sizeof saved, &save->error);
}

bool test_save_commit(TestSave *save, int number) {
    return test_save_stage(save, number) && svo_world_commit(save->world, &save->error);
}

static int read_number(TestSave *save) {
    CoreBytes blob;
    uint16_t saved = 0;
    CoreMaterialId id;
    if (!svo_world_read_blob(save->world, "number", &blob, &save->error))
        return TEST_SAVE_UNREADABLE;
    if (blob.size == sizeof saved) memcpy(&saved, blob.bytes, sizeof saved);
    core_bytes_free(&blob);
    bool is_right = saved && save->store.find_material(save->store.self, saved, &id) &&
                    svo_world_seed(save->world) == TEST_SAVE_SEED;
    return is_right ? (int)core_palette_get(&save->palette, id)->color : TEST_SAVE_WRONG;
}

int test_save_number(TestSave *save) {
    int number = read_number(save), result = number;
    for (int page = 0; page < TEST_SAVE_PAGES && number > 0; page++) {
        uint8_t expected[MAX_PAGE_BYTES];
        size_t size = make_page(number, page, expected);
        CoreBytes found;
        if (!save->store.read(save->store.self, test_save_key(page), &found, &save->error)) {
            result = TEST_SAVE_UNREADABLE;
            continue;
        }
        bool is_right = found.size == size && (!size || memcmp(found.bytes, expected, size) == 0);
        core_bytes_free(&found);
        if (!is_right) return TEST_SAVE_WRONG;
    }
    return result;
}

static void keep_first(void *context, VxkMessageKind kind, const char *damage) {
    (void)kind;
    CoreError *error = context;
    if (!error->message[0]) core_fail(error, "%s", damage);
}

uint64_t test_save_faults(TestSave *save) {
    save->error.message[0] = '\0';
    return svo_world_verify(save->world, &(CoreHost){keep_first, NULL, &save->error});
}

void test_save_create(const char *path, int number) {
    TestSave save;
    bool is_saved = test_save_open(&save, path, TEST_CREATOR);
    for (int i = 1; i <= number && is_saved; i++) is_saved = test_save_commit(&save, i);
    if (!is_saved) fail_msg("%s", save.error.message);
    test_save_close(&save);
}

int test_save_number_in(const char *path) {
    TestSave save;
    if (!test_save_open(&save, path, TEST_READER) || test_save_faults(&save))
        fail_msg("%s", save.error.message);
    int number = test_save_number(&save);
    test_save_close(&save);
    return number;
}

void test_run_sql(const char *path, const char *sql) {
    sqlite3 *database;
    if (sqlite3_open(path, &database) || sqlite3_exec(database, sql, NULL, NULL, NULL))
        fail_msg("%s", sqlite3_errmsg(database));
    sqlite3_close(database);
}

void test_check_unchanged(const char *path, CoreBytes before) {
    CoreBytes now = test_read_file(path);
    assert_int_equal(now.size, before.size);
    assert_true(memcmp(now.bytes, before.bytes, now.size) == 0);
    core_bytes_free(&now);
    core_bytes_free(&before);
}
