// The octree against the dense grid that it caches.
#include "svo/tree/reader.h"
#include "tests/support/worlds.h"

static SvoTree *tree_of(const TestWorld *world, bool has_coarse, size_t budget) {
    SvoTreeOptions options = {core_grid_source(&world->grid, &world->palette), budget, has_coarse};
    SvoTree *tree = svo_tree_create(&options);
    assert_non_null(tree);
    return tree;
}

static CoreMaterialId expected_cell(const TestWorld *world, CoreCell cell, int detail) {
    CoreCell corner = core_cell_align(cell, detail);
    int32_t half = (1 << detail) / 2;
    return core_grid_get(&world->grid,
                         core_cell(corner.x + half, corner.y + half, corner.z + half));
}

static void check_leaf_of(const TestWorld *world, SvoReader *reader, CoreCell cell, int detail) {
    CoreCell origin = core_cell_align(cell, detail + SVO_LEAF_LEVEL);
    SvoMask opaque = 0;
    for (int index = 0; index < SVO_LEAF_CELLS; index++) {
        CoreCell at =
            core_cell(origin.x + (index % 4 << detail), origin.y + (index / 4 % 4 << detail),
                      origin.z + (index / 16 << detail));
        CoreMaterialId material = expected_cell(world, at, detail);
        assert_int_equal(svo_reader_cell(reader, at, detail), material);
        if (material != CORE_AIR && world->palette.materials[material].transparency == 0)
            opaque |= (SvoMask)1 << index;
    }
    assert_int_equal(svo_reader_opaque_cells(reader, origin, detail), opaque);
}

static void cells_match_the_grid_at_every_level_and_place(void **state) {
    (void)state;
    const int32_t centres[] = {0, 1 << 24, -1000000000, CORE_WORLD_MAX - 4, CORE_WORLD_MIN + 4};
    TestRandom random = {1};
    for (int round = 0; round < 20; round++) {
        int32_t centre = centres[round % 5];
        TestWorld *world = test_world_random(&random, core_cell(centre, centre, centre), 48);
        bool has_coarse = round % 2;
        SvoTree *tree = tree_of(world, has_coarse, 16 << 20);
        SvoReader *reader = svo_reader_create(tree);
        CoreBox around = core_box_align(world->grid.box, 5);
        for (int probe = 0; probe < 1500; probe++) {
            int detail = has_coarse ? test_random_int(&random, 0, 4) : 0;
            check_leaf_of(world, reader, test_random_cell(&random, around), detail);
            if (probe % 100) continue;
            svo_reader_rest(reader);
            svo_tree_tidy(tree);
        }
        svo_reader_destroy(reader);
        svo_tree_destroy(tree);
        test_world_destroy(world);
    }
}

static size_t nodes_of(const SvoUsage *usage, SvoVariant variant) {
    return usage->variants[variant - SVO_SOLID].nodes;
}

static void a_leaf_has_as_few_bits_as_its_materials_need(void **state) {
    (void)state;
    const struct {
        int materials;
        SvoVariant variant;
        size_t bytes;
    } cases[] = {{1, SVO_LEAF_INHERITING, 12},   {2, SVO_LEAF_0_BITS + 1, 24},
                 {3, SVO_LEAF_0_BITS + 2, 36},   {4, SVO_LEAF_0_BITS + 2, 36},
                 {5, SVO_LEAF_0_BITS + 3, 52},   {16, SVO_LEAF_0_BITS + 4, 76},
                 {17, SVO_LEAF_0_BITS + 5, 116}, {63, SVO_LEAF_0_BITS + 6, 188}};
    for (size_t index = 0; index < CORE_COUNT(cases); index++) {
        TestWorld *world = test_world_create(test_box(0, 0, 0, 4, 4, 4));
        for (int cell = 1; cell < SVO_LEAF_CELLS; cell++)
            world->grid.cells[cell] =
                (CoreMaterialId)(TEST_FIRST_PAINT + cell % cases[index].materials);
        SvoTree *tree = tree_of(world, false, 1 << 20);
        assert_true(svo_tree_grow(tree, world->grid.box));
        SvoUsage usage = svo_tree_usage(tree);
        assert_int_equal(nodes_of(&usage, cases[index].variant), 1);
        assert_int_equal(svo_record_bytes(cases[index].variant), cases[index].bytes);
        SvoReader *reader = svo_reader_create(tree);
        check_leaf_of(world, reader, core_cell(0, 0, 0), 0);
        svo_reader_destroy(reader);
        svo_tree_destroy(tree);
        test_world_destroy(world);
    }
}

static void a_box_at_odd_coordinates_needs_no_leaves(void **state) {
    (void)state;
    TestWorld *world = test_world_create(test_box(-40, -40, -40, 40, 40, 40));
    core_grid_fill(&world->grid, test_box(-37, -21, -9, 35, 7, 39), TEST_STONE);
    SvoTree *tree = tree_of(world, false, 1 << 20);
    assert_true(svo_tree_grow(tree, world->grid.box));
    SvoUsage usage = svo_tree_usage(tree);
    assert_int_equal(usage.nodes, nodes_of(&usage, SVO_SOLID) + nodes_of(&usage, SVO_LAZY));
    assert_int_equal(nodes_of(&usage, SVO_SOLID), 6 * 3 * 4);
    svo_tree_destroy(tree);
    test_world_destroy(world);
}

static void only_what_is_read_is_built(void **state) {
    (void)state;
    TestRandom random = {2};
    TestWorld *world = test_world_random(&random, core_cell(0, 0, 0), 96);
    SvoTree *tree = tree_of(world, true, 16 << 20);
    assert_int_equal(svo_tree_usage(tree).bytes, 0);
    SvoReader *reader = svo_reader_create(tree);
    svo_reader_cell(reader, world->grid.box.low, 0);
    svo_reader_destroy(reader);
    SvoUsage usage = svo_tree_usage(tree);
    assert_in_range(nodes_of(&usage, SVO_LAZY) + nodes_of(&usage, SVO_LAZY_COARSE), 1, 26);
    assert_in_range(nodes_of(&usage, SVO_BRANCH), 0, 9);
    svo_tree_destroy(tree);
    test_world_destroy(world);
}

static void a_small_budget_is_never_exceeded_and_changes_no_cell(void **state) {
    (void)state;
    enum { BUDGET = 512 << 10 };
    TestRandom random = {3};
    TestWorld *world = test_world_create(test_box(0, 0, 0, 128, 64, 128));
    for (size_t cell = 0; cell < (size_t)128 * 64 * 128; cell++)
        world->grid.cells[cell] = (CoreMaterialId)test_random_int(&random, 0, 4);
    SvoTree *tree = tree_of(world, false, BUDGET);
    assert_false(svo_tree_grow(tree, world->grid.box));
    svo_tree_clear(tree);
    SvoReader *reader = svo_reader_create(tree);
    for (int frame = 0; frame < 600; frame++) { // Past the wrapping of the tree's clock.
        for (int probe = 0; probe < 4; probe++)
            check_leaf_of(world, reader, test_random_cell(&random, world->grid.box), 0);
        assert_false(reader->starved);
        svo_reader_rest(reader);
        svo_tree_tidy(tree);
        assert_in_range(svo_tree_bytes(tree), 1, BUDGET);
    }
    svo_reader_destroy(reader);
    svo_tree_destroy(tree);
    test_world_destroy(world);
}

static void threads_that_grow_one_tree_build_each_node_once(void **state) {
    (void)state;
    TestRandom random = {4};
    TestWorld *world = test_world_random(&random, core_cell(0, 0, 0), 64);
    CoreBox box = world->grid.box;
    SvoTree *alone = tree_of(world, false, 16 << 20), *shared = tree_of(world, false, 16 << 20);
    assert_true(svo_tree_grow(alone, box));
    int wrong = 0;
#pragma omp parallel num_threads(6) reduction(+ : wrong)
    {
        SvoReader *reader = svo_reader_create(shared);
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t y = box.low.y; y < box.high.y; y++)
                for (int32_t x = box.low.x; x < box.high.x; x++)
                    wrong += svo_reader_cell(reader, core_cell(x, y, z), 0) !=
                             core_grid_get(&world->grid, core_cell(x, y, z));
        svo_reader_destroy(reader);
    }
    assert_int_equal(wrong, 0);
    svo_tree_tidy(shared);
    assert_int_equal(svo_tree_usage(shared).bytes, svo_tree_usage(alone).bytes);
    svo_tree_destroy(alone);
    svo_tree_destroy(shared);
    test_world_destroy(world);
}

static void a_masks_slices_and_box_are_those_of_its_cells(void **state) {
    (void)state;
    TestRandom random = {9};
    for (int round = 0; round < 3000; round++) {
        SvoMask cells = 0, within = 0;
        for (int left = round % 2 ? round % 100 : round % 7; left > 0; left--)
            cells |= (SvoMask)1 << test_random_int(&random, 0, 63);
        int detail = round % 4;
        CoreBox near = test_box(-40, -40, -40, 40, 40, 40);
        CoreBox box =
            round % 9 ? (CoreBox){test_random_cell(&random, near), test_random_cell(&random, near)}
                      : core_box_world();
        if (round % 3 == 1)
            box = (CoreBox){core_cell_min(box.low, box.high), core_cell_max(box.low, box.high)};
        unsigned layers[3] = {0};
        for (int index = 0; index < SVO_LEAF_CELLS; index++) {
            CoreCell at = svo_mask_cell(index), centre;
            for (int axis = 0; axis < 3; axis++) {
                if (cells >> index & 1) layers[axis] |= 1U << at.at[axis] | 128U >> at.at[axis];
                centre.at[axis] = (at.at[axis] << detail) + (1 << detail) / 2;
            }
            within |= (SvoMask)core_box_contains(box, centre) << index;
        }
        assert_int_equal(svo_mask_within(box, core_cell(0, 0, 0), detail), within);
        for (int axis = 0; axis < 3; axis++) {
            assert_int_equal(svo_mask_face_layers(cells, 0, axis), layers[axis] & 15);
            assert_int_equal(svo_mask_face_layers(0, cells, axis), layers[axis] & 240);
        }
    }
}

// One tree is made to forget where it grew, and so looks everywhere.
static void tidying_where_it_grew_is_as_tidying_everywhere(void **state) {
    (void)state;
    TestRandom random = {11};
    for (int round = 0; round < 10; round++) {
        TestWorld *world = test_world_random(&random, core_cell(5, -70, 999), 96);
        SvoTree *trees[2] = {tree_of(world, true, 16 << 20), tree_of(world, true, 16 << 20)};
        SvoReader *readers[2] = {svo_reader_create(trees[0]), svo_reader_create(trees[1])};
        for (int frame = 0; frame < 60; frame++) {
            CoreCell cell = test_random_cell(&random, world->grid.box);
            int detail = test_random_int(&random, 0, 2), level = detail + CORE_BLOCK_LEVEL;
            SvoPlace bricks[2], branches[2];
            for (int i = 0; i < 2; i++) {
                svo_reader_cell(readers[i], cell, detail);
                svo_reader_rest(readers[i]);
                if (i == 1 && trees[i]->grown_count)
                    trees[i]->grown_count = SVO_MOST_NOTED_GROWTH + 1;
                svo_tree_tidy(trees[i]);
                bricks[i] = svo_reader_brick(readers[i], core_cell_align(cell, level), detail);
                branches[i] =
                    svo_reader_enclosing(readers[i], core_box_cube(cell, 0), level + 1 + frame % 4);
            }
            assert_int_equal(svo_ref_variant(bricks[0].ref), svo_ref_variant(bricks[1].ref));
            assert_true(core_box_equal(bricks[0].box, bricks[1].box));
            assert_true(core_box_equal(branches[0].box, branches[1].box));
        }
        for (int i = 0; i < 2; i++) {
            svo_reader_destroy(readers[i]);
            svo_tree_destroy(trees[i]);
        }
        test_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_match_the_grid_at_every_level_and_place),
        cmocka_unit_test(a_leaf_has_as_few_bits_as_its_materials_need),
        cmocka_unit_test(a_box_at_odd_coordinates_needs_no_leaves),
        cmocka_unit_test(only_what_is_read_is_built),
        cmocka_unit_test(a_small_budget_is_never_exceeded_and_changes_no_cell),
        cmocka_unit_test(threads_that_grow_one_tree_build_each_node_once),
        cmocka_unit_test(a_masks_slices_and_box_are_those_of_its_cells),
        cmocka_unit_test(tidying_where_it_grew_is_as_tidying_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
