// Blocks, bounds and the dense copy, against single cells.
#include "tests/support/process.h"
#include "tests/support/vox_fixture.h"

#include <stdio.h>

// Each cell is there with a chance of one in `rarity`, in a colour from `low` to `high`.
static void add_model(TestVox *file, TestRandom *random, CoreCell size, int rarity, int low,
                      int high) {
    test_vox_chunk(file, "SIZE", size.x, size.y, size.z);
    test_vox_begin_chunk(file, "XYZI");
    size_t start = file->size;
    test_vox_put_int(file, 0);
    for (int n = 0; n < size.x * size.y * size.z; n++)
        if (test_random_int(random, 1, rarity) == 1)
            test_vox_put_int(file,
                             test_vox_cell(n % size.x, n / size.x % size.y, n / size.x / size.y,
                                           test_random_int(random, low, high)));
    test_vox_set_int(file, start, (int32_t)((file->size - start) / 4 - 1));
    test_vox_end_chunk(file);
}

// A solid box, a dense cloud and a thin one, all within 32 cells of the origin.
static void open_random_scene(TestVoxScene *scene, TestRandom *random) {
    TestVox file;
    test_vox_start(&file);
    test_vox_group(&file, 0, 1, 3);
    for (int model = 0; model < 3; model++) {
        CoreCell size, at;
        for (int axis = 0; axis < 3; axis++) {
            size.at[axis] = test_random_int(random, 1, 24);
            at.at[axis] = test_random_int(random, -19, 19);
        }
        add_model(&file, random, size, model == 2 ? 200 : model + 1, 1, 1 + 2 * model);
        char frame[64];
        (void)snprintf(frame, sizeof frame, "_t=%d %d %d", at.x, at.y, at.z);
        test_vox_instance(&file, model + 1, model, frame);
    }
    test_vox_open(scene, &file);
}

typedef struct {
    CoreBox box;
    uint64_t count;
    uint64_t materials; // A bit for each.
} Survey;

static Survey survey(const TestVoxScene *scene, CoreBox box) {
    Survey found = {0};
    box = core_box_intersect(box, (CoreBox){core_cell(-32, -32, -32), core_cell(32, 32, 32)});
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++) {
                CoreMaterialId id = scene->source.type->cell(scene->reader, core_cell(x, y, z));
                if (id == CORE_AIR) continue;
                found.box = core_box_join(found.box, core_box_cube(core_cell(x, y, z), 0));
                found.count++;
                found.materials |= 1ULL << id;
            }
    return found;
}

static CoreCell random_origin(TestRandom *random, int level) {
    CoreCell cell;
    for (int axis = 0; axis < 3; axis++) cell.at[axis] = test_random_int(random, -32, 31);
    return core_cell_align(cell, level);
}

static void check_block(const TestVoxScene *scene, CoreCell origin, int detail) {
    CoreBlock block;
    scene->source.type->block(scene->reader, origin, detail, &block);
    for (int i = 0; i < CORE_BLOCK_CELLS; i++) {
        CoreCell corner = core_cell(origin.x + (i % 16 << detail), origin.y + (i / 256 << detail),
                                    origin.z + (i / 16 % 16 << detail));
        uint64_t materials = survey(scene, core_box_cube(corner, detail)).materials;
        assert_true(materials ? materials >> block.cells[i] & 1 : block.cells[i] == CORE_AIR);
    }
}

// Says whether the cube was filled.
static bool check_bound(const TestVoxScene *scene, CoreCell origin, int level, int coarsest) {
    CoreBound bound = scene->source.type->bound(scene->reader, origin, level, coarsest);
    Survey found = survey(scene, core_box_cube(origin, level));
    bool is_full = found.count && (double)found.count == core_box_volume(found.box);
    if (is_full && __builtin_popcountll(found.materials) == 1) {
        assert_int_equal(1ULL << bound.fill, found.materials);
        assert_true(core_box_equal(bound.box, found.box));
        return true;
    }
    assert_int_equal(bound.fill, CORE_AIR);
    assert_true(found.count ? core_box_equal(bound.box, core_box_align(found.box, coarsest))
                            : core_box_is_empty(bound.box));
    return false;
}

static void blocks_and_bounds_agree_with_cells(void **state) {
    (void)state;
    static const int details[] = {0, 0, 0, 0, 1, 1, 2, 3, 4, 5, 9, CORE_MAX_DETAIL};
    TestRandom random = {3};
    int fills = 0;
    for (int round = 0; round < 12; round++) {
        TestVoxScene scene;
        open_random_scene(&scene, &random);
        for (size_t i = 0; i < CORE_COUNT(details); i++) {
            int level = CORE_BLOCK_LEVEL + details[i];
            CoreCell origin = random_origin(&random, level);
            check_block(&scene, origin, details[i]);
            fills += check_bound(&scene, origin, level, test_random_int(&random, 0, details[i]));
        }
        check_bound(&scene, random_origin(&random, 30), 30, 0);
        test_vox_close(&scene);
    }
    assert_true(fills > 0);
}

static void the_extent_count_and_grid_agree_with_cells(void **state) {
    (void)state;
    TestRandom random = {4};
    TestVoxScene scene;
    open_random_scene(&scene, &random);
    Survey found = survey(&scene, core_box_world());
    assert_true(core_box_equal(scene.source.extent, found.box));
    assert_int_equal(format_model_cell_count(scene.vox), found.count);

    CoreGrid grid;
    CoreError error;
    assert_true(format_model_to_grid(scene.vox, &grid, &error));
    assert_close(core_box_volume(grid.box), core_box_volume(found.box), 0);
    CoreCell low = found.box.low;
    for (int i = 0; i < 64 * 64 * 64; i++) {
        CoreCell at = core_cell(i % 64, i / 64 % 64, i / 4096);
        CoreCell in_world = core_cell_add(low, at);
        assert_int_equal(core_grid_get(&grid, at), scene.source.type->cell(scene.reader, in_world));
    }
    core_grid_free(&grid);
    test_vox_close(&scene);
}

static void a_thin_lawn_keeps_its_colour_from_afar(void **state) {
    (void)state;
    TestRandom random = {5};
    TestVox file;
    test_vox_start(&file);
    test_vox_palette(&file);
    add_model(&file, &random, core_cell(8, 8, 6), 1, 1, 1);
    add_model(&file, &random, core_cell(8, 8, 1), 1, 2, 2);
    test_vox_group(&file, 0, 1, 2);
    test_vox_instance(&file, 1, 0, "_t=4 -4 3");
    test_vox_instance(&file, 2, 1, "_t=4 -4 6");
    TestVoxScene scene;
    test_vox_open(&scene, &file);
    for (int detail = 0; detail <= CORE_MAX_DETAIL; detail++) {
        CoreBlock block;
        scene.source.type->block(scene.reader, core_cell(0, 0, 0), detail, &block);
        CoreMaterialId top = block.cells[core_block_index(0, 6 >> detail, 0)];
        assert_int_equal(core_palette_get(&scene.palette, top)->color, 2);
    }
    test_vox_close(&scene);
}

static void instances_may_span_the_world(void **state) {
    (void)state;
    TestVox file;
    test_vox_start(&file);
    test_vox_dot(&file, 1);
    test_vox_group(&file, 0, 1, 2);
    test_vox_instance(&file, 1, 0, "_t=-1073741824 1073741823 -1073741824");
    test_vox_instance(&file, 2, 0, "_t=1073741823 -1073741824 1073741823");
    TestVoxScene scene;
    test_vox_open(&scene, &file);
    assert_true(core_box_equal(scene.source.extent, core_box_world()));
    CoreBound bound = scene.source.type->bound(scene.reader, core_cell(0, 0, 0), 30, 0);
    CoreCell last = core_cell(CORE_WORLD_MAX, CORE_WORLD_MAX, CORE_WORLD_MAX);
    assert_true(core_box_equal(bound.box, core_box_cube(last, 0)));
    CoreGrid grid;
    CoreError error;
    assert_false(format_model_to_grid(scene.vox, &grid, &error));
    assert_contains(error.message, "the limit is");
    test_vox_close(&scene);
}

static void a_file_with_no_models_is_all_air(void **state) {
    (void)state;
    TestVox file;
    test_vox_start(&file);
    TestVoxScene scene;
    test_vox_open(&scene, &file);
    assert_true(core_box_is_empty(scene.source.extent));
    check_block(&scene, core_cell(0, 0, 0), 0);
    check_bound(&scene, core_cell(0, 0, 0), 30, 0);
    CoreGrid grid;
    CoreError error;
    assert_true(format_model_to_grid(scene.vox, &grid, &error));
    assert_true(core_box_is_empty(grid.box));
    core_grid_free(&grid);
    test_vox_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_and_bounds_agree_with_cells),
        cmocka_unit_test(the_extent_count_and_grid_agree_with_cells),
        cmocka_unit_test(a_thin_lawn_keeps_its_colour_from_afar),
        cmocka_unit_test(instances_may_span_the_world),
        cmocka_unit_test(a_file_with_no_models_is_all_air),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
