// Where the scene graph puts cells.
#include "tests/support/vox_fixture.h"

#include <stdio.h>

typedef struct {
    int bits, matrix[3][3], shift[3];
} Placement;

// The nth of the 48 rotations, with a random shift.
static Placement make_placement(int n, TestRandom *random) {
    static const int columns[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                      {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    const int *column = columns[n / 8];
    Placement placement = {.bits = column[0] | column[1] << 2 | n % 8 << 4};
    for (int row = 0; row < 3; row++) {
        placement.matrix[row][column[row]] = n >> row & 1 ? -1 : 1;
        placement.shift[row] = test_random_int(random, -40, 40);
    }
    return placement;
}

static CoreVec3 apply(const Placement *placement, CoreVec3 point) {
    CoreVec3 result;
    for (int row = 0; row < 3; row++) {
        const int *m = placement->matrix[row];
        result.at[row] = core_vec3_dot(core_vec3(m[0], m[1], m[2]), point) + placement->shift[row];
    }
    return result;
}

static void add_placement(TestVox *file, int32_t id, const Placement *placement) {
    char frame[64];
    (void)snprintf(frame, sizeof frame, "_r=%d;_t=%d %d %d", placement->bits, placement->shift[0],
                   placement->shift[1], placement->shift[2]);
    test_vox_transform(file, id, "", id + 1, -1, frame);
}

static CoreCell nth_cell(int n, CoreCell size) {
    return core_cell(n % size.x, n / size.x % size.y, n / size.x / size.y);
}

// A full model with a colour for each cell, under two transforms.
static void check_placements(const Placement *outer, const Placement *inner, CoreCell size) {
    int count = size.x * size.y * size.z;
    TestVox file;
    test_vox_start(&file);
    test_vox_shape(&file, 2, 0, ""); // References point both ways.
    test_vox_chunk(&file, "SIZE", size.x, size.y, size.z);
    test_vox_begin_chunk(&file, "XYZI");
    test_vox_put_int(&file, count);
    for (int n = 0; n < count; n++) {
        CoreCell cell = nth_cell(n, size);
        test_vox_put_int(&file, test_vox_cell(cell.x, cell.y, cell.z, n + 1));
    }
    test_vox_end_chunk(&file);
    add_placement(&file, 0, outer);
    add_placement(&file, 1, inner);
    test_vox_palette(&file);

    TestVoxScene scene;
    test_vox_open(&scene, &file);
    assert_int_equal(format_model_cell_count(scene.vox), count);
    for (int n = 0; n < count; n++) {
        CoreVec3 point;
        for (int axis = 0; axis < 3; axis++)
            point.at[axis] = nth_cell(n, size).at[axis] + 0.5 - floor(size.at[axis] / 2.0);
        point = apply(outer, apply(inner, point));
        const CoreMaterial *material = test_vox_material_at(
            &scene, (int32_t)floor(point.x), (int32_t)floor(point.y), (int32_t)floor(point.z));
        assert_int_equal(material->color, n + 1);
    }
    test_vox_close(&scene);
}

static void every_pair_of_rotations_follows_the_formula(void **state) {
    (void)state;
    TestRandom random = {1};
    for (int pair = 0; pair < 48 * 48; pair++) {
        Placement outer = make_placement(pair / 48, &random);
        Placement inner = make_placement(pair % 48, &random);
        CoreCell size;
        for (int axis = 0; axis < 3; axis++) size.at[axis] = test_random_int(&random, 1, 5);
        check_placements(&outer, &inner, size);
    }
}

// The scene's only cell.
static void check_dot(const TestVox *file, CoreCell at, uint32_t color) {
    TestVoxScene scene;
    test_vox_open(&scene, file);
    assert_int_equal(format_model_cell_count(scene.vox), 1);
    assert_true(core_box_equal(scene.source.extent, core_box_cube(at, 0)));
    assert_int_equal(scene.palette.count, 2); // Air, and nothing that is not in use.
    assert_int_equal(scene.palette.materials[1].color, color);
    test_vox_close(&scene);
}

// Models 0, 1 and 2 are single cells of colours 1, 2 and 3.
static void start_with_dots(TestVox *file) {
    test_vox_start(file);
    test_vox_palette(file);
    for (int color = 1; color <= 3; color++) test_vox_dot(file, color);
}

static void a_lone_model_is_centred_and_turned_y_up(void **state) {
    (void)state;
    TestVox file;
    test_vox_start(&file);
    test_vox_chunk(&file, "SIZE", 3, 8, 256);
    test_vox_chunk(&file, "XYZI", 2, test_vox_cell(2, 7, 255, 1), test_vox_cell(0, 0, 0, 0));
    check_dot(&file, core_cell(1, 127, -4), 0xffffff);
}

static void packed_frames_show_the_first(void **state) {
    (void)state;
    TestVox file;
    test_vox_start(&file);
    test_vox_chunk(&file, "PACK", 2);
    test_vox_dot(&file, 2);
    test_vox_dot(&file, 3);
    check_dot(&file, core_cell(0, 0, -1), 0xffffcc);
}

static void a_still_takes_the_earliest_keys(void **state) {
    (void)state;
    TestVox file;
    start_with_dots(&file);
    test_vox_transform(&file, 0, "", 1, -1, "_f=9;_t=9 0 0|_f=4;_t=4 0 0|_f=6;_t=6 0 0");
    test_vox_shape(&file, 1, 0, "_f=7|_f=8|_f=3");
    check_dot(&file, core_cell(4, 0, -1), 3);
}

static void the_later_instance_wins(void **state) {
    (void)state;
    TestVox file;
    start_with_dots(&file);
    test_vox_group(&file, 0, 1, 2);
    test_vox_instance(&file, 2, 0, "");
    test_vox_instance(&file, 1, 1, "");
    check_dot(&file, core_cell(0, 0, -1), 1);
}

static void an_empty_model_takes_an_id(void **state) {
    (void)state;
    TestVox file;
    start_with_dots(&file);
    test_vox_chunk(&file, "SIZE", 0, 0, 0);
    test_vox_chunk(&file, "XYZI", 0);
    test_vox_dot(&file, 9);
    test_vox_group(&file, 0, 1, 2);
    test_vox_instance(&file, 1, 4, "");
    test_vox_instance(&file, 2, 3, "");
    check_dot(&file, core_cell(0, 0, -1), 9);
}

static void hidden_nodes_ancestors_and_layers_are_left_out(void **state) {
    (void)state;
    TestVox file;
    start_with_dots(&file);
    test_vox_group(&file, 0, 1, 4);
    test_vox_transform(&file, 1, "_hidden=0", 20, 0, "_t=1 0 0");
    test_vox_transform(&file, 2, "_name=off;_hidden=1", 20, 0, "_t=2 0 0");
    test_vox_transform(&file, 3, "_hidden=1", 10, 0, "");
    test_vox_transform(&file, 4, "", 10, 7, "");
    test_vox_transform(&file, 10, "", 20, 0, "_t=3 0 0");
    test_vox_shape(&file, 20, 1, "");
    test_vox_attributes(&file, "LAYR", 7, "_hidden=1");
    test_vox_attributes(&file, "LAYR", 2, "_hidden=1");
    test_vox_attributes(&file, "LAYR", 0, "_hidden=0");
    check_dot(&file, core_cell(1, 0, -1), 2);
}

static void unknown_chunks_and_a_wrong_main_length_lose_nothing(void **state) {
    (void)state;
    TestVox file;
    start_with_dots(&file);
    test_vox_chunk(&file, "IMAP", 3, 2, 1);
    test_vox_chunk(&file, "what", 5);
    size_t main_bytes = file.size - 20;
    test_vox_instance(&file, 0, 2, "_t=0 0 5");
    test_vox_set_int(&file, 16, (int32_t)main_bytes);
    test_vox_put_int(&file, 0); // Padding.
    check_dot(&file, core_cell(0, 5, -1), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pair_of_rotations_follows_the_formula),
        cmocka_unit_test(a_lone_model_is_centred_and_turned_y_up),
        cmocka_unit_test(packed_frames_show_the_first),
        cmocka_unit_test(a_still_takes_the_earliest_keys),
        cmocka_unit_test(the_later_instance_wins),
        cmocka_unit_test(an_empty_model_takes_an_id),
        cmocka_unit_test(hidden_nodes_ancestors_and_layers_are_left_out),
        cmocka_unit_test(unknown_chunks_and_a_wrong_main_length_lose_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
