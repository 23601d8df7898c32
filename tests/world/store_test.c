// Staging, committing, materials and limits.
#include "tests/support/saves.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void only_what_is_committed_is_kept(void **state) {
    TestSave save;
    assert_true(test_save_open(&save, TEST_WORLD, TEST_CREATOR) && test_save_stage(&save, 1));
    assert_int_equal(test_folder_count(*state), 0);
    assert_true(test_save_commit(&save, 2));
    assert_false(svo_world_has_unsaved(save.world));
    assert_true(test_save_commit(&save, 3) && test_save_stage(&save, 4));
    assert_true(svo_world_has_unsaved(save.world));
    assert_int_equal(test_save_number(&save), 4);
    test_save_close(&save);
    assert_int_equal(test_save_number_in(TEST_WORLD), 3);
    assert_int_equal(test_folder_count(*state), 1);
}

static void a_temporary_world_spills_past_its_budget(void **state) {
    TestSave save;
    assert_true(test_save_open(&save, NULL, TEST_CREATOR));
    for (int number = 1; number <= 200; number++) {
        assert_true(test_save_stage(&save, number));
        assert_int_equal(test_save_number(&save), number);
        assert_in_range(svo_world_staged_bytes(save.world), 1, TEST_SAVE_BUDGET);
    }
    assert_false(svo_world_commit(save.world, &save.error));
    test_save_close(&save);
    assert_int_equal(test_folder_count(*state), 0);
}

typedef struct {
    SvoPageStore store;
    atomic_int written, misreads;
    atomic_bool is_over;
} Race;

// The page holds a count, which a reader must never see fall behind.
static void *read_counts(void *argument) {
    Race *race = argument;
    while (!race->is_over) {
        int least = race->written, count = 0;
        CoreBytes page;
        CoreError error;
        if (race->store.read(race->store.self, test_save_key(99), &page, &error) && page.size)
            memcpy(&count, page.bytes, sizeof count);
        race->misreads += count < least;
        core_bytes_free(&page);
    }
    return NULL;
}

static void pages_are_read_and_written_during_a_background_commit(void **state) {
    (void)state;
    TestSave save;
    assert_true(test_save_open(&save, TEST_WORLD, TEST_CREATOR) && test_save_commit(&save, 1));
    Race race = {.store = save.store};
    pthread_t reader;
    assert_int_equal(pthread_create(&reader, NULL, read_counts, &race), 0);
    for (int number = 2; number <= 30; number += 2) {
        assert_true(test_save_stage(&save, number));
        assert_true(save.store.write(save.store.self, test_save_key(99), (uint8_t *)&number,
                                     sizeof number, &save.error));
        race.written = number;
        assert_true(svo_world_begin_commit(save.world, &save.error));
        assert_true(test_save_stage(&save, number + 1));
        SvoCommitState result;
        do {
            result = svo_world_poll_commit(save.world, &save.error);
            assert_int_equal(test_save_number(&save), number + 1);
        } while (result == SVO_COMMIT_RUNNING);
        assert_int_equal(result, SVO_COMMIT_DONE);
        assert_int_equal(svo_world_poll_commit(save.world, &save.error), SVO_COMMIT_NONE);
    }
    race.is_over = true;
    pthread_join(reader, NULL);
    assert_int_equal(race.misreads, 0);
    test_save_close(&save);
    assert_int_equal(test_save_number_in(TEST_WORLD), 30);
}

static void records_have_a_size_limit_and_removal_frees_their_space(void **state) {
    (void)state;
    uint32_t *bytes = malloc(SVO_MAX_PAGE_BYTES + 1);
    TestRandom random = {1};
    for (size_t i = 0; i < SVO_MAX_PAGE_BYTES / 4; i++)
        bytes[i] = (uint32_t)test_random_bits(&random);
    TestSave save;
    SvoPageKey key = test_save_key(99);
    struct stat file;
    assert_true(test_save_open(&save, TEST_WORLD, TEST_CREATOR) && test_save_commit(&save, 1));
    SvoPageStore store = save.store;
    assert_false(store.write(store.self, key, (void *)bytes, SVO_MAX_PAGE_BYTES + 1, &save.error));
    assert_contains(save.error.message, "larger than the limit");
    assert_false(
        svo_world_write_blob(save.world, "big", bytes, SVO_WORLD_MAX_BLOB_BYTES + 1, &save.error));
    assert_true(store.write(store.self, key, (void *)bytes, SVO_MAX_PAGE_BYTES, &save.error));
    assert_true(svo_world_commit(save.world, &save.error));
    CoreBytes page;
    assert_true(store.read(store.self, key, &page, &save.error));
    assert_true(page.size == SVO_MAX_PAGE_BYTES && memcmp(page.bytes, bytes, page.size) == 0);
    assert_true(store.write(store.self, key, NULL, 0, &save.error));
    assert_true(svo_world_commit(save.world, &save.error));
    test_save_close(&save);
    assert_true(stat(TEST_WORLD, &file) == 0 && file.st_size < 100000);
    core_bytes_free(&page);
    free(bytes);
}

static void a_full_palette_is_kept_and_one_more_is_refused(void **state) {
    (void)state;
    TestSave save;
    CoreMaterialId id;
    uint16_t number;
    assert_true(test_save_open(&save, TEST_WORLD, TEST_CREATOR));
    for (uint32_t color = 1; color < CORE_MAX_MATERIALS; color++)
        assert_true(
            core_palette_add(&save.palette, &(CoreMaterial){.color = color}, &id, &save.error) &&
            save.store.number_material(save.store.self, id, &number, &save.error));
    assert_true(svo_world_commit(save.world, &save.error));
    test_save_close(&save);
    assert_true(test_save_open(&save, TEST_WORLD, TEST_READER));
    assert_true(save.store.find_material(save.store.self, number, &id));
    assert_int_equal(core_palette_get(&save.palette, id)->color, CORE_MAX_MATERIALS - 1);
    CorePalette other = {0};
    assert_true(core_palette_add(&other, &(CoreMaterial){.name = "More"}, &id, &save.error));
    assert_null(svo_world_layer_open(save.world, "edits/Test", &other, &save.error));
    assert_contains(save.error.message, "at most 65535 materials");
    core_palette_free(&other);
    test_save_close(&save);
}

static void odd_paths_and_links_work(void **state) {
    static const char *const names[] = {"a b?c#d%41.world", "file:x", ":memory:", "\xc3\xa9\xff"};
    for (size_t i = 0; i < CORE_COUNT(names); i++) {
        test_save_create(names[i], 2);
        assert_int_equal(test_save_number_in(names[i]), 2);
    }
    assert_int_equal(symlink("real.world", "link.world"), 0);
    test_save_create("link.world", 2);
    assert_int_equal(test_save_number_in("real.world"), 2);
    assert_int_equal(test_folder_count(*state), CORE_COUNT(names) + 2);
}

static void creating_never_replaces_a_world(void **state) {
    TestSave late;
    assert_true(test_save_open(&late, TEST_WORLD, TEST_CREATOR));
    test_save_create(TEST_WORLD, 3);
    assert_false(test_save_commit(&late, 1));
    assert_contains(late.error.message, "in use");
    test_save_close(&late);
    assert_int_equal(test_save_number_in(TEST_WORLD), 3);
    assert_int_equal(test_folder_count(*state), 1);
}

static void saving_to_a_deleted_file_is_a_failure(void **state) {
    (void)state;
    TestSave save;
    assert_true(test_save_open(&save, TEST_WORLD, TEST_CREATOR) && test_save_commit(&save, 1));
    assert_int_equal(remove(TEST_WORLD), 0);
    assert_false(test_save_commit(&save, 2));
    assert_contains(save.error.message, "deleted or replaced");
    test_save_close(&save);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(only_what_is_committed_is_kept),
        test_in_folder(a_temporary_world_spills_past_its_budget),
        test_in_folder(pages_are_read_and_written_during_a_background_commit),
        test_in_folder(records_have_a_size_limit_and_removal_frees_their_space),
        test_in_folder(a_full_palette_is_kept_and_one_more_is_refused),
        test_in_folder(odd_paths_and_links_work),
        test_in_folder(creating_never_replaces_a_world),
        test_in_folder(saving_to_a_deleted_file_is_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
