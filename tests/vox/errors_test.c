// Bad files, and both sides of each limit.
#include "tests/support/process.h"
#include "tests/support/vox_fixture.h"

#include <stdlib.h>

// Reads a copy of exactly this size, so that ASan sees any overrun. The message is empty if it
// read.
static CoreError read_bytes(const uint8_t *bytes, size_t size, FormatVoxLimits limits) {
    uint8_t *copy = malloc(size + !size);
    assert_non_null(copy);
    memcpy(copy, bytes, size);
    CorePalette palette = {0};
    CoreError error = {0};
    FormatInput input = {{copy, size}, "bad.vox", .palette = &palette};
    FormatModel *vox = format_vox_read_within(&input, limits, &error);
    free(copy);
    if (vox) assert_string_equal(error.message, "");
    if (!vox) assert_contains(error.message, "bad.vox: at byte ");
    for (const char *letter = error.message; *letter; letter++) assert_in_range(*letter, ' ', '~');
    format_model_destroy(vox);
    core_palette_free(&palette);
    return error;
}

// `cause` is NULL for a file that must be read.
static void check_within(const TestVox *file, FormatVoxLimits limits, const char *cause) {
    CoreError error = read_bytes(file->bytes, file->size, limits);
    if (cause) assert_contains(error.message, cause);
    if (!cause) assert_string_equal(error.message, "");
}

static void start_with_dot(TestVox *file) {
    test_vox_start(file);
    test_vox_dot(file, 1); // Ends at byte 64.
}

// Then starts the file afresh, for the next case.
static void check(TestVox *file, const char *cause) {
    check_within(file, format_vox_default_limits(), cause);
    start_with_dot(file);
}

static void other_formats_are_named(void **state) {
    (void)state;
    TestVox file = {0};
    check(&file, "it is empty");
    file.bytes[0] = 'B';
    check(&file, "does not start with \"VOX \"");
    for (size_t axis = 0; axis < 3; axis++) test_vox_set_int(&file, 4 * axis, 2 + (int32_t)axis);
    file.size = 12 + 2 * 3 * 4 + 768;
    check(&file, "SLAB6");
    test_vox_chunk(&file, "SIZE", 1, 1, 1);
    test_vox_chunk(&file, "TDCZ", 1, 1, 1);
    check(&file, "Teardown");
}

static void broken_chunks_are_located(void **state) {
    (void)state;
    TestVox file;
    start_with_dot(&file);
    file.bytes[8] = 'm';
    check(&file, "at byte 8: the first chunk is not MAIN");
    test_vox_start(&file);
    test_vox_chunk(&file, "XYZI", 0);
    check(&file, "at byte 20: this XYZI chunk has no SIZE");
    test_vox_chunk(&file, "SIZE", 1, 1, 1);
    check(&file, "the last model has no XYZI");
    test_vox_chunk(&file, "SIZE", 1, 1, 1);
    test_vox_dot(&file, 1);
    check(&file, "at byte 88: the model before this one has no XYZI");
    test_vox_chunk(&file, "SIZE", 1, -1, 1);
    test_vox_chunk(&file, "XYZI", 1, test_vox_cell(0, 0, 0, 1));
    check(&file, "at byte 64: a model's size is -1");
    test_vox_chunk(&file, "nTRN", 1, 0);
    check(&file, "at byte 84: the nTRN chunk ends too soon");
    test_vox_set_int(&file, 56, 2);
    check(&file, "at byte 56: a count of 2 does not fit in the XYZI chunk");
}

static void broken_graphs_are_explained(void **state) {
    (void)state;
    TestVox file;
    start_with_dot(&file);
    test_vox_group(&file, 0, 1, 1);
    check(&file, "at byte 64: node 0 refers to node 1, which is missing");
    test_vox_shape(&file, 0, 1, "");
    check(&file, "uses model 1, and the file has 1");
    test_vox_group(&file, 1, 1, 1);
    check(&file, "no root");
    test_vox_shape(&file, 0, 0, "");
    test_vox_group(&file, 0, 0, 0);
    check(&file, "node 0 is defined twice");
    test_vox_group(&file, 0, 1, 1);
    test_vox_transform(&file, 1, "", 0, -1, "");
    check(&file, "has a cycle");
}

static void transforms_are_checked(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"_r=left", "_r should be 1 whole number"},
        {"_t=1 2", "_t should be 3 whole numbers"},
        {"_t=1 2-3", "_t should be"},
        {"_t=1 2 3 4", "_t should be"},
        {"_t=2147483648 0 0", "_t should be"},
        {"_t= 1  +2 -3 ", NULL},
        {"_t=1073741823 1073741823 1073741823", NULL},
        {"_t=-1073741824 -1073741824 -1073741824", NULL},
        {"_t=1073741824 0 0", "outside the world"},
        {"_t=0 -1073741825 0", "outside the world"},
        {"_t=0 0 -2147483648", "outside the world"},
    };
    TestVox file;
    start_with_dot(&file);
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        test_vox_instance(&file, 0, 0, cases[i][0]);
        check(&file, cases[i][1]);
    }
}

static void each_limit_holds_exactly(void **state) {
    (void)state;
    TestVox file;
    start_with_dot(&file);
    test_vox_group(&file, 0, 1, 2);
    test_vox_instance(&file, 1, 0, "");
    test_vox_instance(&file, 2, 0, "_t=16 0 0");
    check_within(&file, (FormatVoxLimits){3, 5, 2, 2}, NULL);
    check_within(&file, (FormatVoxLimits){2, 5, 2, 2}, "more than 2 nodes deep");
    check_within(&file, (FormatVoxLimits){3, 4, 2, 2}, "more than 4 nodes");
    check_within(&file, (FormatVoxLimits){3, 5, 1, 2}, "more than 1 cells");
    check_within(&file, (FormatVoxLimits){3, 5, 2, 1}, "more than 1 blocks");
}

static void instances_that_double_sixty_times_are_refused(void **state) {
    (void)state;
    TestVox file;
    start_with_dot(&file);
    for (int32_t id = 0; id < 60; id++) test_vox_chunk(&file, "nGRP", id, 0, 2, id + 1, id + 1);
    test_vox_shape(&file, 60, 0, "");
    check(&file, "unfolds into more than 1048576 nodes");
}

static void write_every_kind_of_chunk(TestVox *file) {
    start_with_dot(file);
    test_vox_chunk(file, "SIZE", 3, 40, 5);
    test_vox_chunk(file, "XYZI", 2, test_vox_cell(2, 39, 4, 7), test_vox_cell(0, 0, 0, 8));
    test_vox_transform(file, 0, "_name=root", 1, -1, "");
    test_vox_group(file, 1, 2, 3);
    test_vox_instance(file, 2, 1, "_r=105;_t=-10 1000000000 7|_f=3");
    test_vox_instance(file, 3, 1, "");
    test_vox_transform(file, 4, "", 1002, 1, "_t=1 2 3");
    test_vox_attributes(file, "LAYR", 1, "_hidden=1");
    test_vox_attributes(file, "MATL", 7, "_type=_blend;_alpha=0.25;_emit=1e-1;_flux=2");
    test_vox_chunk(file, "MATT", 8, 1, 0x3f000000, 2, 0x3f000000);
}

static void a_file_cut_at_any_byte_is_refused(void **state) {
    (void)state;
    TestVox file;
    write_every_kind_of_chunk(&file);
    test_vox_palette(&file);
    for (size_t size = 4; size < file.size; size++) {
        CoreError error = read_bytes(file.bytes, size, format_vox_default_limits());
        assert_contains(error.message, "cut short");
    }
    check(&file, NULL);
}

static void mutated_files_are_read_or_refused(void **state) {
    (void)state;
    static const int32_t edges[] = {0, 1, 2, 3, -1, 255, 256, 1002, INT32_MAX, INT32_MIN};
    enum { ROUNDS = 20000 };
    TestRandom random = {2};
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
        TestVox file;
        write_every_kind_of_chunk(&file);
        for (int changes = test_random_int(&random, 1, 3); changes; changes--) {
            size_t at = test_random_bits(&random) % (file.size - 3);
            uint64_t bits = test_random_bits(&random);
            if (round % 2) file.bytes[at] = (uint8_t)bits;
            if (round % 2 == 0) test_vox_set_int(&file, at, edges[bits % CORE_COUNT(edges)]);
        }
        refused += read_bytes(file.bytes, file.size, format_vox_default_limits()).message[0] != 0;
    }
    assert_in_range(refused, ROUNDS / 20, ROUNDS - ROUNDS / 20); // Both outcomes were exercised.
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_formats_are_named),
        cmocka_unit_test(broken_chunks_are_located),
        cmocka_unit_test(broken_graphs_are_explained),
        cmocka_unit_test(transforms_are_checked),
        cmocka_unit_test(each_limit_holds_exactly),
        cmocka_unit_test(instances_that_double_sixty_times_are_refused),
        cmocka_unit_test(a_file_cut_at_any_byte_is_refused),
        cmocka_unit_test(mutated_files_are_read_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
