#include "core/base/arena.h"
#include "tests/support/testing.h"

#include <string.h>

static void test_pieces_are_zeroed_aligned_and_apart(void **state) {
    (void)state;
    enum { PIECES = 300 };
    CoreArena arena = {0};
    TestRandom random = {7};
    uint8_t *pieces[PIECES];
    size_t sizes[PIECES];
    for (int i = 0; i < PIECES; i++) {
        sizes[i] = (size_t)test_random_int(&random, 0, i % 50 ? 2000 : 200000);
        pieces[i] = core_arena_push(&arena, sizes[i], 1);
        assert_non_null(pieces[i]);
        assert_int_equal((uintptr_t)pieces[i] % _Alignof(max_align_t), 0);
        for (size_t j = 0; j < sizes[i]; j++) assert_int_equal(pieces[i][j], 0);
        memset(pieces[i], i % 255 + 1, sizes[i]);
    }
    for (int i = 0; i < PIECES; i++)
        for (size_t j = 0; j < sizes[i]; j++) assert_int_equal(pieces[i][j], i % 255 + 1);
    core_arena_free(&arena);
}

static void test_an_overflowing_size_fails(void **state) {
    (void)state;
    CoreArena arena = {0};
    assert_null(core_arena_push(&arena, SIZE_MAX / 8 + 2, 8));
    assert_non_null(core_arena_push(&arena, 1, 8));
    core_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_pieces_are_zeroed_aligned_and_apart),
        cmocka_unit_test(test_an_overflowing_size_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
