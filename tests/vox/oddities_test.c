// Files that break the format's rules as real writers do, and are read all the same.
#include "tests/support/process.h"
#include "tests/support/vox_fixture.h"
#include "tests/support/warnings.h"

enum { MAIN_CONTENT = 12, MAIN_CHILDREN = 16, SIZE_CHUNK = 20, XYZI_CHUNK = 44 };

static void start_with_dot(TestVox *file) {
    test_vox_start(file);
    test_vox_dot(file, 1);
}

// `warning` is NULL if there must be none. Then starts the file afresh, for the next case.
static void check_as(TestVox *file, bool is_first_generator, uint64_t cells, const char *warning) {
    CorePalette palette = {0};
    TestWarnings warnings = {0};
    CoreHost host = test_warnings_host(&warnings);
    FormatInput input = {{file->bytes, file->size},
                         "odd.vox",
                         .palette = &palette,
                         .host = &host,
                         .is_first_generator = is_first_generator};
    CoreError error;
    FormatModel *vox = format_vox_read(&input, &error);
    if (!vox) fail_msg("%s", error.message);
    assert_int_equal(format_model_cell_count(vox), cells);
    if (!warning && warnings.count) fail_msg("%s", warnings.first);
    if (warning) {
        assert_contains(warnings.first, "odd.vox: at byte ");
        assert_contains(warnings.first, warning);
        assert_int_equal(warnings.count, 1);
    }
    format_model_destroy(vox);
    core_palette_free(&palette);
    start_with_dot(file);
}

static void check(TestVox *file, uint64_t cells, const char *warning) {
    check_as(file, false, cells, warning);
}

static void assert_color_at(const TestVox *file, int32_t x, int32_t y, uint32_t color) {
    TestVoxScene scene;
    test_vox_open(&scene, file);
    assert_int_equal(test_vox_material_at(&scene, x, y, 0)->color, color);
    test_vox_close(&scene);
}

static void a_palette_may_be_short(void **state) {
    (void)state;
    TestVox file;
    start_with_dot(&file);
    test_vox_chunk(&file, "RGBA", test_vox_cell(1, 2, 3, 255));
    assert_color_at(&file, 0, 0, 0x010203);
    check(&file, 1, NULL);
    test_vox_start(&file);
    test_vox_dot(&file, 2);
    test_vox_chunk(&file, "RGBA", 0);
    assert_color_at(&file, 0, 0, 0xffffcc);
    check(&file, 1, "index 2 takes MagicaVoxel's default");
}

static void cells_outside_the_size_are_kept(void **state) {
    (void)state;
    TestVox file;
    test_vox_start(&file);
    test_vox_chunk(&file, "SIZE", 2, 0, 1);
    test_vox_chunk(&file, "XYZI", 2, test_vox_cell(2, 0, 0, 1), test_vox_cell(255, 9, 0, 1));
    assert_color_at(&file, 254, 9, 0xffffff);
    check(&file, 2, "at byte 60: cell 2,0,0 lies outside its model of 2x0x1");
}

static void what_is_dropped_or_guessed_is_said(void **state) {
    (void)state;
    TestVox file;
    test_vox_start(&file);
    test_vox_dot(&file, 0);
    check(&file, 0, "has the colour index 0");
    test_vox_dot(&file, 2);
    check(&file, 1, "no scene graph places the 2 models");
    test_vox_chunk(&file, "XYZI", 0);
    test_vox_chunk(&file, "PACK", 2);
    check(&file, 1, "this model has no SIZE");
    test_vox_dot(&file, 2);
    test_vox_shape(&file, 0, 0, "|");
    check(&file, 1, "several models for frame 0");
    test_vox_attributes(&file, "MATL", 1, "_type=_glass;_alpha=-nan(ind)");
    check(&file, 1, "_alpha should be a number");
    test_vox_instance(&file, 0, 0, "_r=0");
    check(&file, 1, "_r is 0, which is not a rotation");
    test_vox_instance(&file, 0, 0, "_t=2.5 -3.000 0");
    assert_color_at(&file, 2, -3, 0xffffff);
    check(&file, 1, "2.5 is read as 2");
    test_vox_instance(&file, 1, 0, "");
    test_vox_instance(&file, 2, 0, "_t=5 0 0");
    check(&file, 2, "has no node 0");
}

static void what_loses_nothing_is_not(void **state) {
    (void)state;
    TestVox file;
    start_with_dot(&file);
    test_vox_dot(&file, 2);
    test_vox_chunk(&file, "PACK", 2);
    check(&file, 1, NULL);
    test_vox_instance(&file, 0, 0, "_r=-124;_t=1.0 2.0 3e1");
    check(&file, 1, NULL);
    test_vox_group(&file, 0, 1, 3);
    test_vox_transform(&file, 1, "", -1, -1, "");
    test_vox_chunk(&file, "nSHP", 2, 0, 1, -1, 0);
    test_vox_instance(&file, 3, 0, "");
    test_vox_chunk(&file, "SIZE", -1, INT32_MIN, 0);
    test_vox_chunk(&file, "XYZI", 0);
    check(&file, 1, NULL);
    test_vox_chunk(&file, "MATT", 1, 3, 0x3f800000, 0xff);
    check(&file, 1, NULL);
    memset(file.bytes + file.size, 0xee, 40);
    file.size += 40;
    check(&file, 1, NULL);
}

static void wrong_lengths_are_seen_through(void **state) {
    (void)state;
    static const struct {
        size_t offset;
        int32_t length;
    } lies[] = {{MAIN_CHILDREN, 0},   {MAIN_CHILDREN, 1100}, {MAIN_CONTENT, 12},
                {SIZE_CHUNK + 4, 24}, {SIZE_CHUNK + 8, 20},  {SIZE_CHUNK + 8, -1},
                {XYZI_CHUNK + 4, 4},  {XYZI_CHUNK + 4, 1},   {XYZI_CHUNK + 4, 20}};
    TestVox file;
    start_with_dot(&file);
    for (size_t i = 0; i < CORE_COUNT(lies); i++) {
        test_vox_palette(&file);
        test_vox_set_int(&file, lies[i].offset, lies[i].length);
        assert_color_at(&file, 0, 0, 0x000001);
        check(&file, 1, NULL);
    }
    test_vox_palette(&file);
    test_vox_set_int(&file, MAIN_CHILDREN, 5000);
    check(&file, 1, "its end may be missing");
}

static void hide_dot_behind(TestVox *file, const char *id) {
    test_vox_start(file);
    test_vox_chunk(file, id, 1);
    test_vox_dot(file, 1);
    test_vox_set_int(file, MAIN_CHILDREN, 0);
}

static void the_first_generator_misses_what_it_missed(void **state) {
    (void)state;
    TestVox file;
    for (int is_first = 0; is_first < 2; is_first++) {
        const char *warning = is_first ? "keeps that landscape" : NULL;
        hide_dot_behind(&file, "PACK");
        check_as(&file, is_first, !is_first, warning);
        hide_dot_behind(&file, "abcd");
        check_as(&file, is_first, !is_first, warning);
        test_vox_set_int(&file, MAIN_CONTENT, 44);
        test_vox_set_int(&file, MAIN_CHILDREN, 0);
        check_as(&file, is_first, !is_first, NULL);
        test_vox_set_int(&file, MAIN_CHILDREN, 0);
        check_as(&file, is_first, 1, NULL);
    }
}

static void a_loop_runs_before_its_first_key_too(void **state) {
    (void)state;
    TestVox file;
    start_with_dot(&file);
    test_vox_transform(&file, 0, "_loop=1", 1, -1, "_f=5;_t=0 0 0|_f=8;_t=3 0 0");
    test_vox_shape(&file, 1, 0, "");
    TestVoxScene scene;
    test_vox_open(&scene, &file);
    assert_int_equal(format_model_source(scene.vox).extent.low.x, 0);
    for (int32_t frame = 0; frame < 12; frame++) {
        CoreError error;
        assert_true(format_model_show_frame(scene.vox, frame, &scene.palette, &error));
        assert_int_equal(format_model_source(scene.vox).extent.low.x, (frame + 3) % 4);
    }
    test_vox_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_palette_may_be_short),
        cmocka_unit_test(cells_outside_the_size_are_kept),
        cmocka_unit_test(what_is_dropped_or_guessed_is_said),
        cmocka_unit_test(what_loses_nothing_is_not),
        cmocka_unit_test(wrong_lengths_are_seen_through),
        cmocka_unit_test(the_first_generator_misses_what_it_missed),
        cmocka_unit_test(a_loop_runs_before_its_first_key_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
