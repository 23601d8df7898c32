// Qubicle's, Goxel's and Luanti's files, and text.
#include "formats/common/inflate.h"
#include "tests/support/imports.h"

#include <libdeflate.h>
#include <stdlib.h>

enum { RED = 0xff0000, BLUE = 0x0000ff, RUN = 2, END = 6 };
static const int64_t RGBA_RED = 0xff0000ff, RGBA_BLUE = 0x01ff0000;
static const FormatOptions usual;

static void qubicle_is_never_mirrored_in_any_encoding(void **state) {
    (void)state;
    TestBytes file = {0};
    for (int flags = 0; flags < 8; flags++) {
        const bool is_bgra = flags & 1, is_mirrored = flags & 2, has_runs = flags & 4;
        test_qb_start(&file, is_bgra, is_mirrored, has_runs, 1);
        test_qb_matrix(&file, core_cell(2, 2, 2), core_cell(-10, 20, 30));
        if (has_runs)
            test_put_words(&file, 0, RUN, 2, RGBA_RED, 0, END, RGBA_BLUE, RUN, 3, 0, END);
        else
            test_put_words(&file, 0, RGBA_RED, RGBA_RED, 0, RGBA_BLUE, 0, 0, 0);
        TestImport *qb = test_import(test_bytes_of(&file), "a", usual);
        const int near = is_mirrored ? -31 : 30, far = is_mirrored ? -32 : 31;
        assert_int_equal(format_model_cell_count(qb->model), 3);
        assert_int_equal(test_import_color(qb, -9, 20, near), is_bgra ? BLUE : RED);
        assert_int_equal(test_import_color(qb, -10, 21, near), is_bgra ? BLUE : RED);
        assert_int_equal(test_import_color(qb, -10, 20, far), is_bgra ? RED : BLUE);
        test_import_close(qb);
    }
}

static void a_later_matrix_covers_but_does_not_erase(void **state) {
    (void)state;
    TestBytes file = {0};
    test_qb_start(&file, false, false, false, 2);
    test_qb_matrix(&file, core_cell(2, 1, 1), core_cell(0, 0, 0));
    test_put_words(&file, RGBA_RED, RGBA_RED);
    test_qb_matrix(&file, core_cell(2, 1, 1), core_cell(0, 0, 0));
    test_put_words(&file, 0, RGBA_BLUE);
    TestImport *qb = test_import(test_bytes_of(&file), "a.qb", usual);
    assert_int_equal(test_import_color(qb, 0, 0, 0), RED);
    assert_int_equal(test_import_color(qb, 1, 0, 0), BLUE);
    test_import_close(qb);
    while (--file.size > 0)
        test_import_refused(test_bytes_of(&file), "a.qb",
                            file.size < 24 ? "does not start" : "cut short");
}

static void qubicle_has_limits(void **state) {
    (void)state;
    TestBytes file = {0};
    test_qb_start(&file, false, false, true, 1);
    test_qb_matrix(&file, core_cell(1 << 16, 1 << 16, 1), core_cell(0, 0, 0));
    test_put_words(&file, RUN, UINT32_MAX, RGBA_RED, END);
    test_import_refused(test_bytes_of(&file), "a.qb", "more than 536870912 cells");
    test_qb_start(&file, false, false, true, 1);
    test_qb_matrix(&file, core_cell(2, 2, 1), core_cell(0, 0, 0));
    test_put_words(&file, RUN, 5, RGBA_RED, END);
    test_import_refused(test_bytes_of(&file), "a.qb", "in matrix 1: a run goes past");
    test_qb_start(&file, false, false, false, 1);
    test_qb_matrix(&file, core_cell(1, 1, 1), core_cell(INT32_MAX, 0, 0));
    test_put_words(&file, RGBA_RED);
    test_import_refused(test_bytes_of(&file), "a.qb", "outside the world");
}

static void start_layer(TestBytes *chunk, uint32_t id, uint32_t base_id, bool has_block) {
    chunk->size = 0;
    test_put_words(chunk, has_block);
    if (has_block) test_put_words(chunk, 0, 16, -32, 0, 0);
    test_gox_entry(chunk, "id", &id, sizeof id);
    test_gox_entry(chunk, "base_id", &base_id, sizeof base_id);
}

static void goxel_turns_z_up_and_shows_clones_of_hidden_layers(void **state) {
    (void)state;
    TestBytes file = {0}, chunk = {0};
    for (int version = 1; version <= 2; version++) {
        const int shift = version == 1 ? 8 : 0;
        test_gox_start(&file, version);
        test_gox_block(&file);
        start_layer(&chunk, 1, 0, true);
        test_gox_entry(&chunk, "visible", &(bool){version == 2}, 1);
        test_gox_chunk(&file, "LAYR", &chunk);
        start_layer(&chunk, 2, 1, false);
        test_gox_matrix(&chunk, "mat", 1, core_cell(100, 0, 7));
        test_gox_chunk(&file, "LAYR", &chunk);
        TestImport *gox = test_import(test_bytes_of(&file), "a", usual);
        assert_int_equal(format_model_cell_count(gox->model), 2 * version);
        assert_int_equal(test_import_color(gox, 17, 3, 29), version == 2 ? RED : TEST_NO_CELL);
        assert_int_equal(test_import_color(gox, 117 - shift, 10 - shift, 29 + shift), RED);
        assert_int_equal(test_import_color(gox, 131 - shift, 7 - shift, 31 + shift), BLUE);
        test_import_close(gox);
    }
    file.size--;
    test_import_refused(test_bytes_of(&file), "a.gox", "cut short");
}

static void write_shape(TestBytes *file, const char *shape, float radius, bool has_box) {
    TestBytes chunk = {0};
    test_gox_start(file, 2);
    chunk.size = 0;
    if (has_box) test_gox_matrix(&chunk, "box", 16, core_cell(0, 0, 16));
    test_gox_chunk(file, "IMG ", &chunk);
    chunk.size = 0;
    test_gox_entry(&chunk, "emission", (float[]){0, 2, 0}, 12);
    test_gox_chunk(file, "MATE", &chunk);
    start_layer(&chunk, 1, 0, false);
    test_gox_matrix(&chunk, "mat", radius, core_cell(0, 0, 0));
    test_gox_entry(&chunk, "shape", shape, strlen(shape));
    test_gox_entry(&chunk, "color", "\xff\0\0\xff", 4);
    test_gox_entry(&chunk, "material", &(int32_t){0}, 4);
    test_gox_chunk(file, "LAYR", &chunk);
}

static void goxel_shapes_are_filled_and_cut_to_the_box(void **state) {
    (void)state;
    TestBytes file = {0}, chunk = {0};
    const char *const shapes[] = {"cube", "sphere", "cylinder"};
    const uint64_t counts[] = {512, 280, 416};
    for (int i = 0; i < 6; i++) {
        write_shape(&file, shapes[i / 2], 4, i % 2);
        TestImport *gox = test_import(test_bytes_of(&file), "a.gox", usual);
        assert_int_equal(format_model_cell_count(gox->model), counts[i / 2] >> i % 2);
        assert_int_equal(test_import_color(gox, 0, 3, 0), RED);
        assert_close(test_import_look(gox, 0, 3, 0)->glow, 2, 0);
        test_import_close(gox);
    }
    write_shape(&file, "cube", 1e6F, false);
    test_import_refused(test_bytes_of(&file), "a.gox", "which is the limit");
    write_shape(&file, "cube", NAN, false);
    test_import_refused(test_bytes_of(&file), "a.gox", "outside the world");
    test_gox_start(&file, 2);
    start_layer(&chunk, 1, 1, false);
    test_gox_chunk(&file, "LAYR", &chunk);
    test_import_refused(test_bytes_of(&file), "a.gox", "a clone of itself");
}

static void luanti_keeps_north_to_the_north(void **state) {
    (void)state;
    TestBytes file = {0};
    const char *const names[] = {"air", "default:tree", "stairs:stair_cobble", "mod:odd_glass",
                                 NULL};
    for (int version = 1; version <= 4; version++) {
        test_mts(&file, version, core_cell(2, 2, 2), names, "abaaaadc", version == 1 ? 0 : 254, 1);
        TestImport *mts = test_import(test_bytes_of(&file), "a", usual);
        assert_int_equal(format_model_cell_count(mts->model), 3);
        assert_string_equal(test_import_look(mts, 1, 0, -1)->name, "oak_log");
        const CoreMaterial *stair = test_import_look(mts, 1, 1, -2);
        assert_int_equal(stair->shape.kind, CORE_SHAPE_STAIR);
        assert_string_equal(core_pose_text(stair->pose).text, ":east");
        assert_true(test_import_look(mts, 0, 1, -2)->transparency > 0);
        assert_int_equal(mts->warnings.count, 1);
        assert_contains(mts->warnings.first, "mod:odd_glass");
        test_import_close(mts);
    }
    test_mts(&file, 4, core_cell(1, 1, 1), names, "b", 128, 0);
    TestImport *never = test_import(test_bytes_of(&file), "a.mts", usual);
    assert_int_equal(format_model_cell_count(never->model), 0);
    test_import_close(never);
}

static void luantis_common_nodes_need_no_guess(void **state) {
    (void)state;
    TestBytes file = {0};
    const char *const names[] = {"doors:door_wood_a",
                                 "doors:hidden",
                                 "default:torch_wall",
                                 "stairs:slab_junglewood",
                                 "stairs:stair_inner_stonebrick",
                                 "wool:dark_green",
                                 "wool:red",
                                 "default:water_source",
                                 "default:fence_wood",
                                 "default:grass_3",
                                 "xpanes:pane_flat",
                                 NULL};
    test_mts(&file, 4, core_cell(1, 11, 1), names, "abcdefghijk", 127, 2);
    TestImport *mts = test_import(test_bytes_of(&file), "a.mts", usual);
    assert_int_equal(mts->warnings.count, 0);
    assert_string_equal(test_import_look(mts, 0, 1, -1)->name, "oak_door[half=upper]");
    assert_true(test_import_look(mts, 0, 2, -1)->glow > 0);
    assert_true(test_import_look(mts, 0, 7, -1)->liquid);
    test_import_close(mts);
}

static void a_faulty_schematic_is_refused(void **state) {
    (void)state;
    TestBytes file = {0};
    const char *const names[] = {"default:stone", NULL};
    test_mts(&file, 4, core_cell(2, 1, 1), names, "ab", 127, 0);
    test_import_refused(test_bytes_of(&file), "a.mts", "the node at 1, 0, 0 has no name");
    test_mts(&file, 4, core_cell(2, 1, 1), names, "a", 127, 0);
    test_import_refused(test_bytes_of(&file), "a.mts", "fewer nodes");
    test_mts(&file, 4, core_cell(2, 1, 1), names, "aaa", 127, 0);
    test_import_refused(test_bytes_of(&file), "a.mts", "more than the limit of 8 bytes");
    test_mts(&file, 4, core_cell(65535, 100, 65535), names, "a", 127, 0);
    test_import_refused(test_bytes_of(&file), "a.mts", "the limit is 134217728 nodes");
    test_mts(&file, 5, core_cell(1, 1, 1), names, "a", 127, 0);
    test_import_refused(test_bytes_of(&file), "a.mts", "versions 1 to 4");
}

static CoreBytes text_file(const char *text) { return (CoreBytes){(uint8_t *)text, strlen(text)}; }

static void text_has_shapes_comments_and_goxels_axes(void **state) {
    (void)state;
    TestImport *text = test_import(
        text_file("\xef\xbb\xbf# mine\r\n\r\n-1 2 3 FF0000\r\n0\t0 0 0000ff Stair:east:flipped"),
        "a", usual);
    assert_int_equal(test_import_color(text, -1, 2, 3), RED);
    assert_int_equal(test_import_look(text, 0, 0, 0)->shape.kind, CORE_SHAPE_STAIR);
    assert_string_equal(core_pose_text(test_import_look(text, 0, 0, 0)->pose).text,
                        ":east:flipped");
    test_import_close(text);
    text = test_import(text_file("# Goxel 0.15\n1 2 3 ff0000\n"), "a", usual);
    assert_int_equal(test_import_color(text, 1, 3, -3), RED);
    test_import_close(text);
    test_import_refused(text_file("0 0 0 ffffff\n1 2 ffffff\n"), "a.txt", "a.txt:2: expected");
    test_import_refused(text_file("0 0 0 fffff\n"), "a.txt", "six hexadecimal digits");
    test_import_refused(text_file("0 0.5 0 ffffff\n"), "a.txt", "'0.5'");
    test_import_refused(text_file("0 0 1073741824 ffffff\n"), "a.txt", "'1073741824'");
    test_import_refused(text_file("0 0 0 ffffff Ball\n"), "a.txt", "'Ball' is no shape");
}

static void scattered_cells_make_a_sound_source(void **state) {
    (void)state;
    TestBytes file = {0};
    TestRandom random = {1};
    file.size = 0;
    for (int i = 0; i < 1000; i++)
        test_put_text(&file, "%d %d %d %06x\n", test_random_int(&random, -40, 40), i / 20 - 25,
                      i % 20, i);
    TestImport *text = test_import(test_bytes_of(&file), "a.txt", usual);
    assert_int_equal(format_model_cell_count(text->model), 1000);
    test_check_source(text->source, text->source.extent, &random, 40);
    test_import_close(text);
}

static void inflating_grows_to_the_limit_and_no_further(void **state) {
    (void)state;
    TestBytes file = {0};
    enum { SIZE = 3 << 20 };
    uint8_t *zeros = calloc(SIZE, 1), start[8] = {1};
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(6);
    assert_true(zeros && compressor);
    FormatInflater inflater = {0};
    CoreBytes plain;
    CoreError error;
    for (FormatWrapping wrapping = FORMAT_GZIP; wrapping <= FORMAT_ZLIB; wrapping++) {
        file.size = (wrapping == FORMAT_GZIP ? libdeflate_gzip_compress : libdeflate_zlib_compress)(
            compressor, zeros, SIZE, file.bytes, sizeof file.bytes);
        assert_int_equal(format_is_gzip(test_bytes_of(&file)), wrapping == FORMAT_GZIP);
        assert_int_equal(format_peek((CoreBytes){file.bytes, 200}, start, sizeof start),
                         sizeof start);
        assert_int_equal(start[0], wrapping == FORMAT_GZIP ? 0 : file.bytes[0]);
        assert_false(
            format_inflate(&inflater, wrapping, file.bytes, file.size, SIZE - 1, &plain, &error));
        assert_contains(error.message, "more than the limit");
        assert_true(
            format_inflate(&inflater, wrapping, file.bytes, file.size, SIZE, &plain, &error));
        assert_int_equal(plain.size, SIZE);
        assert_false(
            format_inflate(&inflater, wrapping, file.bytes, file.size / 2, SIZE, &plain, &error));
        format_inflater_free(&inflater);
    }
    libdeflate_free_compressor(compressor);
    free(zeros);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(qubicle_is_never_mirrored_in_any_encoding),
        cmocka_unit_test(a_later_matrix_covers_but_does_not_erase),
        cmocka_unit_test(qubicle_has_limits),
        cmocka_unit_test(goxel_turns_z_up_and_shows_clones_of_hidden_layers),
        cmocka_unit_test(goxel_shapes_are_filled_and_cut_to_the_box),
        cmocka_unit_test(luanti_keeps_north_to_the_north),
        cmocka_unit_test(luantis_common_nodes_need_no_guess),
        cmocka_unit_test(a_faulty_schematic_is_refused),
        cmocka_unit_test(text_has_shapes_comments_and_goxels_axes),
        cmocka_unit_test(scattered_cells_make_a_sound_source),
        cmocka_unit_test(inflating_grows_to_the_limit_and_no_further),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
