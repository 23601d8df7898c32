// Soundings against a plain count of cells, and the walls of models at a distance.
#include "svo/tree/soundings.h"
#include "tests/support/land.h"

static int count_liquid(TestLand *land, int32_t x, int32_t level, int32_t z) {
    int depth = 0;
    while (depth < CORE_DEEPEST_SOUNDING &&
           land->palette
               .materials[land->source.type->cell(land->reader, core_cell(x, level - 1 - depth, z))]
               .liquid)
        depth++;
    return depth < CORE_DEEPEST_SOUNDING ? depth : CORE_UNSOUNDED;
}

static void soundings_are_the_depths_at_full_detail(void **state) {
    (void)state;
    TestRandom random = {5};
    int wet = 0, dry = 0, bottomless = 0;
    for (int round = 0; round < 12; round++) {
        const int32_t level = test_random_int(&random, -50, 50);
        TestLand *land = test_land_open("Landscape L = Sea(%d Voxel(Water) Heightmap(Add(Plane %d "
                                        "Noise(300, %d) Noise(20, 3)) Voxel(Sand) AirVoxel))",
                                        level, level - 6, test_random_int(&random, 9, 400));
        // It has room for so few blocks that most are dropped.
        SvoTree *tree = svo_tree_create(&(SvoTreeOptions){land->source, 100000, true});
        SvoReader *reader = svo_reader_create(tree);
        SvoSounded block = {0};
        for (int query = 0; query < 300; query++) {
            const int detail = test_random_int(&random, 1, 6);
            const CoreCell cell = core_cell(test_random_int(&random, -400, 400), level - 1,
                                            test_random_int(&random, -400, 400));
            const CoreCell corner = core_cell_align(cell, detail);
            const int half = 1 << (detail - 1),
                      expected = count_liquid(land, corner.x + half, level, corner.z + half);
            const int actual = svo_reader_sounding(reader, cell, detail, &block);
            // A block that is all dry has no sea to sound.
            if (expected != 0 || actual != CORE_UNSOUNDED) assert_int_equal(actual, expected);
            *(expected == 0 ? &dry : expected == CORE_UNSOUNDED ? &bottomless : &wet) += 1;
        }
        svo_reader_destroy(reader);
        svo_tree_destroy(tree);
        test_land_close(land);
    }
    assert_true(wet > 1000 && dry > 500 && bottomless > 10);
}

static void a_thin_model_lies_in_coarse_cells_wherever_it_is(void **state) {
    (void)state;
    for (int y = 0; y < 4; y++) {
        TestLand *land = test_land_open("Landscape L = Model(\"a.vox\" (0, %d, 0) AirVoxel)", y);
        CoreBlock block;
        test_land_block(land, core_cell(0, 0, 0), 2, &block);
        assert_int_equal(test_land_color(land, block.cells[0]), TEST_ROCK);
        test_land_close(land);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(soundings_are_the_depths_at_full_detail),
        cmocka_unit_test(a_thin_model_lies_in_coarse_cells_wherever_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
