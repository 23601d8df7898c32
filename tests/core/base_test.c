// The byte codec, the hash index, the sorted search and the backlog of changes.
#include "core/base/bytes.h"
#include "core/base/index.h"
#include "core/base/list.h"
#include "core/cells/changes.h"
#include "tests/support/testing.h"

static void numbers_have_the_usual_bytes(void **state) {
    (void)state;
    uint8_t bytes[9];
    uint8_t *end =
        core_put_varint(core_put_little(core_put_big(bytes, 0x010203, 3), 0x010203, 3), 624485);
    assert_ptr_equal(end, bytes + sizeof bytes);
    assert_memory_equal(bytes, "\x01\x02\x03\x03\x02\x01\xe5\x8e\x26", sizeof bytes);
    CoreByteReader reader = {.at = bytes, .left = sizeof bytes};
    CoreVarint number;
    assert_int_equal(core_take_big(&reader, 3), 0x010203);
    assert_int_equal(core_take_little(&reader, 3), 0x010203);
    assert_true(core_take_varint(&reader, 21, &number) && number == 624485);
    assert_false(reader.has_run_out);
    assert_int_equal(core_take_big(&reader, 1), 0);
    assert_true(reader.has_run_out);
}

static void a_varint_is_refused_when_cut_short_or_too_long(void **state) {
    (void)state;
    for (int bits = 1; bits <= 128; bits++) {
        const CoreVarint written = ~(CoreVarint)0 >> (128 - bits);
        uint8_t bytes[19];
        const size_t size = (size_t)(core_put_varint(bytes, written) - bytes);
        assert_int_equal(size, (bits + 6) / 7);
        CoreByteReader whole = {.at = bytes, .left = size}, narrow = whole,
                       cut = {.at = bytes, .left = size - 1};
        CoreVarint read;
        assert_true(core_take_varint(&whole, bits, &read) && read == written && whole.left == 0);
        assert_true(!core_take_varint(&cut, bits, &read) && read == 0 && cut.has_run_out);
        if (size > 1)
            assert_true(!core_take_varint(&narrow, 7 * ((int)size - 1), &read) && read == 0 &&
                        !narrow.has_run_out);
    }
}

// Many keys share each hash, and the hashes crowd round the end of the table.
static uint64_t poor_hash(uint64_t key) { return key % 97 - 40; }

static void an_index_agrees_with_a_linear_search(void **state) {
    (void)state;
    enum { KEYS = 1500 };
    uint64_t keys[KEYS];
    CoreIndex index = {0};
    for (uint64_t round = 0; round < 2; round++) {
        int count = 0;
        for (uint64_t trial = 0; trial < 3 * (uint64_t)KEYS; trial++) {
            const uint64_t key = core_mix64(2 * trial + round) % KEYS;
            int expected = count - 1, found = -1;
            while (expected >= 0 && keys[expected] != key) expected--;
            CORE_EACH_CANDIDATE (entry, &index, poor_hash(key))
                if (keys[entry] == key) found = entry;
            assert_int_equal(found, expected);
            if (found >= 0) continue;
            keys[count] = key;
            assert_true(core_index_add(&index, poor_hash(key), count++));
        }
        assert_int_equal(index.count, count);
        assert_false(core_index_reserve(&index, SIZE_MAX));
        core_index_clear(&index);
    }
    core_index_free(&index);
}

static bool is_less(const void *item, const void *key) {
    return *(const int *)item < *(const int *)key;
}

static void a_sorted_search_gives_the_first_place(void **state) {
    (void)state;
    const int items[] = {1, 3, 3, 3, 8};
    for (size_t count = 0; count <= CORE_COUNT(items); count++)
        for (int key = 0; key < 10; key++) {
            size_t expected = 0;
            while (expected < count && items[expected] < key) expected++;
            assert_int_equal(core_lower_bound(items, count, sizeof *items, &key, is_less),
                             expected);
        }
}

static CoreBox cell_at(int x) { return core_box_cube(core_cell(x, 0, 0), 0); }

static void a_backlog_lists_changes_until_it_loses_track(void **state) {
    (void)state;
    CoreChanges changes = {0};
    uint64_t seen = 0;
    assert_int_equal(core_catch_up(NULL, &seen).count, 0);
    const int bursts[] = {0, 5, CORE_RECENT_CHANGES, CORE_RECENT_CHANGES + 1, 1};
    for (size_t burst = 0; burst < CORE_COUNT(bursts); burst++) {
        for (int i = 0; i < bursts[burst]; i++) core_note_change(&changes, cell_at(i));
        const CoreBacklog backlog = core_catch_up(&changes, &seen);
        const bool is_lost = bursts[burst] > CORE_RECENT_CHANGES;
        assert_int_equal(seen, changes.count);
        assert_int_equal(backlog.has_lost_track, is_lost);
        assert_int_equal(backlog.count, is_lost ? 1 : bursts[burst]);
        for (int i = 0; i < backlog.count; i++)
            assert_true(core_box_equal(core_backlog_box(&backlog, i),
                                       is_lost ? core_box_world() : cell_at(i)));
        assert_int_equal(core_backlog_touches(&backlog, cell_at(0)), bursts[burst] > 0);
        assert_int_equal(core_backlog_touches(&backlog, cell_at(-1)), is_lost);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_have_the_usual_bytes),
        cmocka_unit_test(a_varint_is_refused_when_cut_short_or_too_long),
        cmocka_unit_test(an_index_agrees_with_a_linear_search),
        cmocka_unit_test(a_sorted_search_gives_the_first_place),
        cmocka_unit_test(a_backlog_lists_changes_until_it_loses_track),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
