// The page format: bytes that must be read forever, and bytes that are damaged.
#include "svo/edits/encoding.h"
#include "tests/support/edited.h"

#include <stdlib.h>

static void reseal(TestPage *page) {
    size_t size = page->size - SVO_PAGE_SEAL_BYTES;
    uint64_t seal = svo_page_seal(page->key, page->bytes, size);
    for (size_t i = 0; i < SVO_PAGE_SEAL_BYTES; i++)
        page->bytes[size + i] = (uint8_t)(seal >> 8 * i);
}

// Has every kind of node.
static TestEdited *open_sample(void) {
    TestEdited *edited = test_edited_open(test_world_create((CoreBox){0}), 1 << 20);
    test_edit(edited, test_fill(test_box(-70, 0, 0, 70, 3, 70), TEST_BRICK));
    test_edit(edited, test_sphere(core_cell(30, 4, 9), 5, TEST_STONE));
    test_edit(edited, test_sphere(core_cell(12, 2, 12), 3, CORE_AIR));
    for (int i = 0; i < 9; i++) test_edit(edited, test_set(core_cell(7 * i, 40 - i, i), TEST_LAMP));
    test_edited_reopen(edited);
    return edited;
}

// The example in docs/world-format.md.
static void a_small_world_has_the_documented_bytes(void **state) {
    (void)state;
    const uint8_t expected[] = {1, 0,    0,    0,    0,    0,    0,    0,    1,   1, 1,
                                0, 0xab, 2,    1,    0,    2,    3,    2,    1,   3, 5,
                                1, 0x8b, 0x2f, 0x85, 0x6d, 0xfd, 0xca, 0xf0, 0x13};
    TestEdited *edited = test_edited_open(test_world_create((CoreBox){0}), 1 << 20);
    test_edit(edited, test_fill(test_box(0, 1, 2, 300, 2, 6), TEST_BRICK));
    test_edit(edited, test_set(core_cell(5, 1, 3), CORE_AIR));
    test_edited_reopen(edited);
    const TestPage *root = test_page_store_at(&edited->store, 0);
    assert_int_equal(root->size, sizeof expected);
    assert_memory_equal(root->bytes, expected, sizeof expected);
    test_edited_close(edited);
}

// If this fails, old worlds may no longer open: see that they do before changing a number.
static void the_format_and_the_hash_are_pinned(void **state) {
    (void)state;
    TestEdited *edited = open_sample();
    uint64_t sum = 0;
    for (size_t i = 0; i < edited->store.page_count; i++) {
        const TestPage *page = test_page_store_at(&edited->store, i);
        sum += svo_page_seal(page->key, page->bytes, page->size);
    }
    assert_int_equal(sum, 0x75ccec61c051461aU);
    assert_int_equal(test_edited_hash(edited), 0x72d5989af74ae274U);
    test_edited_close(edited);
}

static bool opens_whole(TestEdited *edited) {
    test_edited_drop(edited);
    return test_edited_try_open(edited) &&
           svo_edits_survey(edited->edits, &(SvoEditsUsage){0}, &edited->error);
}

static void any_changed_byte_is_reported(void **state) {
    (void)state;
    TestEdited *edited = open_sample();
    for (size_t index = 0; index < edited->store.page_count; index++) {
        TestPage *page = test_page_store_at(&edited->store, index);
        for (size_t i = 0; i < page->size; i++) {
            page->bytes[i] ^= (uint8_t)(1 << i % 8);
            assert_false(opens_whole(edited));
            assert_non_null(strstr(edited->error.message, "is damaged: its checksum is wrong"));
            page->bytes[i] ^= (uint8_t)(1 << i % 8);
        }
    }
    assert_true(opens_whole(edited));
    test_edited_close(edited);
}

static void read_everywhere(TestEdited *edited) {
    CoreBlock block;
    for (int detail = 0; detail <= CORE_MAX_DETAIL; detail += 1 + detail / 2) {
        edited->source.type->block(edited->reader, core_cell(0, 0, 0), detail, &block);
        edited->source.type->bound(edited->reader, core_cell(0, 0, 0), detail + 4, detail);
    }
}

// With the checksum made right, the parser alone stands between the bytes and the tree.
static void mutated_pages_with_good_checksums_never_crash(void **state) {
    (void)state;
    TestEdited *edited = open_sample();
    TestRandom random = {3};
    int refused = 0;
    for (int round = 0; round < 3000; round++) {
        TestPage *page = test_page_store_at(&edited->store,
                                            test_random_bits(&random) % edited->store.page_count);
        TestPage good = *page;
        page->size = round % 8 ? good.size : 8 + test_random_bits(&random) % (good.size + 8);
        page->bytes = calloc(page->size + good.size, 1);
        if (!page->bytes) abort();
        memcpy(page->bytes, good.bytes, good.size);
        for (int change = 0; change <= round % 3; change++)
            page->bytes[test_random_bits(&random) % page->size] =
                (uint8_t)test_random_int(&random, 0, round % 2 ? 5 : 255);
        reseal(page);
        if (!opens_whole(edited)) {
            assert_non_null(strstr(edited->error.message, "is damaged"));
            refused++;
        }
        if (edited->edits) read_everywhere(edited);
        free(page->bytes);
        *page = good;
    }
    assert_true(refused > 2000);
    test_edited_close(edited);
}

static void a_missing_page_is_damage_and_is_never_made_again(void **state) {
    (void)state;
    TestEdited *edited = open_sample();
    SvoPageStore store = test_page_store(&edited->store);
    SvoPageKey key = {5, core_cell(0, 0, 0)};
    CoreBytes saved, later;
    assert_true(store.read(store.self, key, &saved, &edited->error));
    assert_true(store.write(store.self, key, NULL, 0, &edited->error));
    uint64_t hash = test_edited_hash(edited);

    assert_true(svo_edits_check(edited->edits, &edited->error));
    test_edited_at(edited, core_cell(1, 1, 1));
    assert_false(svo_edits_check(edited->edits, &edited->error));
    assert_string_equal(edited->error.message,
                        "the page of edits at 0,0,0, level 5, is damaged: it is missing");
    const SvoEdit edits[] = {test_set(core_cell(1, 1, 1), TEST_LAMP), test_revert(core_box_world()),
                             test_sphere(core_cell(0, 0, 0), 9, TEST_LAMP)};
    for (size_t i = 0; i < CORE_COUNT(edits); i++)
        assert_false(svo_edits_apply(edited->edits, &edits[i], &edited->error));
    test_edited_reopen(edited);
    assert_true(store.read(store.self, key, &later, &edited->error));
    assert_int_equal(later.size, 0);

    assert_true(store.write(store.self, key, saved.bytes, saved.size, &edited->error));
    assert_true(opens_whole(edited));
    assert_int_equal(test_edited_hash(edited), hash);
    core_bytes_free(&saved);
    test_edited_close(edited);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_world_has_the_documented_bytes),
        cmocka_unit_test(the_format_and_the_hash_are_pinned),
        cmocka_unit_test(any_changed_byte_is_reported),
        cmocka_unit_test(mutated_pages_with_good_checksums_never_crash),
        cmocka_unit_test(a_missing_page_is_damage_and_is_never_made_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
