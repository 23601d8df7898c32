// Where an animated file puts its cells in each frame.
#include "tests/support/vox_fixture.h"

#include <stdio.h>

static void start_with_dots(TestVox *file) {
    test_vox_start(file);
    for (int color = 1; color <= 3; color++) test_vox_dot(file, color);
    test_vox_palette(file);
}

static uint64_t hash_of(const TestVoxScene *scene, int32_t frame) {
    uint64_t hash = 0;
    CoreError error;
    assert_true(format_model_hash_frame(scene->vox, frame, &hash, &error));
    return hash;
}

// The frame is one cell of this colour index, at x, y, 0 in the file's axes.
static void check_frame(TestVoxScene *scene, int32_t frame, int32_t x, int32_t y, uint32_t color) {
    CoreError error;
    assert_true(format_model_show_frame(scene->vox, frame, &scene->palette, &error));
    assert_int_equal(format_model_cell_count(scene->vox), 1);
    assert_true(core_box_equal(format_model_source(scene->vox).extent,
                               core_box_cube(core_cell(x, 0, -y - 1), 0)));
    assert_int_equal(test_vox_material_at(scene, x, y, 0)->color, color);
}

static void positions_glide_and_models_change_at_their_keys(void **state) {
    (void)state;
    TestVox file;
    start_with_dots(&file);
    test_vox_transform(&file, 0, "", 1, -1, "_f=10;_t=8 -8 0|_f=2;_t=0 0 0|_f=6;_t=8 0 0");
    test_vox_shape(&file, 1, 0, "_f=0|_f=5|_f=12");
    TestVoxScene scene;
    test_vox_open(&scene, &file);
    memset(file.bytes, 0xff, file.size); // The caller's bytes need not last.
    assert_int_equal(scene.vox->last_frame, 12);
    TestRandom random = {1};
    for (int i = 0; i < 100; i++) { // In any order.
        int32_t frame = test_random_int(&random, 0, 15);
        check_frame(&scene, frame, 2 * (core_clamp(frame, 2, 6) - 2),
                    -2 * (core_clamp(frame, 6, 10) - 6), 1U + (frame >= 5) + (frame >= 12));
    }
    assert_true(hash_of(&scene, 0) == hash_of(&scene, 2));
    assert_true(hash_of(&scene, 2) != hash_of(&scene, 3));
    assert_true(hash_of(&scene, 11) != hash_of(&scene, 12));
    test_vox_close(&scene);
}

static void a_looping_node_starts_again_after_its_last_key(void **state) {
    (void)state;
    TestVox file;
    start_with_dots(&file);
    test_vox_transform(&file, 0, "_loop=1", 1, -1, "_f=0;_t=0 0 0|_f=3;_t=30 0 0");
    test_vox_shape(&file, 1, 0, "");
    TestVoxScene scene;
    test_vox_open(&scene, &file);
    for (int32_t frame = 0; frame < 10; frame++) check_frame(&scene, frame, frame % 4 * 10, 0, 1);
    check_frame(&scene, INT32_MAX, 30, 0, 1);
    test_vox_close(&scene);
}

static void a_rotation_changes_at_its_key(void **state) {
    (void)state;
    TestVox file;
    start_with_dots(&file);
    test_vox_transform(&file, 0, "", 1, -1, "_f=0;_r=4|_f=4;_r=1"); // The second swaps x and y.
    test_vox_instance(&file, 1, 0, "_t=5 0 0");
    TestVoxScene scene;
    test_vox_open(&scene, &file);
    check_frame(&scene, 3, 5, 0, 1);
    check_frame(&scene, 4, 0, 5, 1);
    test_vox_close(&scene);
}

static void with_no_scene_graph_the_models_take_turns(void **state) {
    (void)state;
    TestVox file;
    start_with_dots(&file);
    TestVoxScene scene;
    test_vox_open(&scene, &file);
    assert_int_equal(scene.vox->last_frame, 2);
    for (int32_t frame = 0; frame < 7; frame++)
        check_frame(&scene, frame, 0, 0, 1 + (uint32_t)frame % 3);
    test_vox_close(&scene);
}

static void the_sweep_covers_all_frames_however_many(void **state) {
    (void)state;
    static const int32_t last_frames[] = {20, INT32_MAX};
    for (size_t i = 0; i < CORE_COUNT(last_frames); i++) {
        char keys[64];
        (void)snprintf(keys, sizeof keys, "_f=0;_t=0 0 0|_f=%d;_t=20 0 0", last_frames[i]);
        TestVox file;
        start_with_dots(&file);
        test_vox_instance(&file, 0, 0, keys);
        TestVoxScene scene;
        test_vox_open(&scene, &file);
        CoreError error;
        assert_true(format_model_show_sweep(scene.vox, &scene.palette, &error));
        assert_int_equal(format_model_cell_count(scene.vox), 21);
        check_frame(&scene, last_frames[i], 20, 0, 1);
        test_vox_close(&scene);
    }
}

static void a_frame_that_leaves_the_world_is_refused(void **state) {
    (void)state;
    TestVox file;
    start_with_dots(&file);
    test_vox_instance(&file, 0, 0, "_f=0;_t=0 0 0|_f=2;_t=2000000000 0 0");
    TestVoxScene scene;
    test_vox_open(&scene, &file);
    check_frame(&scene, 1, 1000000000, 0, 1);
    CoreError error;
    assert_false(format_model_show_frame(scene.vox, 2, &scene.palette, &error));
    assert_non_null(strstr(error.message, "test.vox: at byte"));
    test_vox_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_glide_and_models_change_at_their_keys),
        cmocka_unit_test(a_looping_node_starts_again_after_its_last_key),
        cmocka_unit_test(a_rotation_changes_at_its_key),
        cmocka_unit_test(with_no_scene_graph_the_models_take_turns),
        cmocka_unit_test(the_sweep_covers_all_frames_however_many),
        cmocka_unit_test(a_frame_that_leaves_the_world_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
