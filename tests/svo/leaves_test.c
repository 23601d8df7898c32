// Reading a cube of leaves in one walk, against reading each from the top.
#include "svo/tree/leaves.h"
#include "tests/support/worlds.h"

static SvoMask glowing_one_by_one(SvoReader *reader, CoreCell origin) {
    SvoMask glowing = 0;
    for (int index = 0; index < SVO_LEAF_CELLS; index++) {
        const CoreCell cell = core_cell_add(origin, svo_mask_cell(index));
        glowing |= (SvoMask)(svo_reader_cell(reader, cell, 0) == TEST_LAMP) << index;
    }
    return glowing;
}

// Gives the number of leaves that have any such cell.
static int check_cube(SvoReader *reader, CoreCell origin, int detail, int side, SvoCellKind kind) {
    SvoLeaves leaves;
    svo_read_leaves(reader, origin, detail, side, kind, &leaves);
    const int32_t span = SVO_LEAF_SIDE << detail;
    for (int leaf = 0; leaf < SVO_BRICK_LEAVES; leaf++) {
        const CoreCell at = svo_mask_cell(leaf);
        const CoreCell corner =
            core_cell_add(origin, core_cell(at.x * span, at.y * span, at.z * span));
        SvoMask expected = 0;
        if (at.x < side && at.y < side && at.z < side)
            expected = kind == SVO_OPAQUE_CELLS ? svo_reader_opaque_cells(reader, corner, detail)
                                                : glowing_one_by_one(reader, corner);
        assert_int_equal(leaves.of[leaf], expected);
        assert_int_equal(leaves.any >> leaf & 1, expected != 0);
    }
    return __builtin_popcountll(leaves.any);
}

static void a_cube_has_the_cells_of_its_leaves(void **state) {
    (void)state;
    static const int32_t centres[] = {0, -777, CORE_WORLD_MIN + 20, CORE_WORLD_MAX - 9};
    TestRandom random = {1};
    int opaque = 0, glowing = 0;
    for (int round = 0; round < 24; round++) {
        const int32_t centre = centres[round % 4];
        TestWorld *world = test_world_random(&random, core_cell(centre, centre, centre), 70);
        TestStudio studio = test_studio_of(world, true);
        SvoReader *reader = svo_reader_create(studio.tree);
        assert_non_null(reader);
        for (int cube = 0; cube < 60; cube++) {
            const int detail = cube % 4, side = test_random_int(&random, 1, SVO_LEAF_SIDE);
            const CoreCell cell =
                core_cell_subtract(test_random_cell(&random, world->grid.box), core_cell(6, 6, 6));
            const CoreCell origin = core_cell_align(cell, detail + SVO_LEAF_LEVEL);
            opaque += check_cube(reader, origin, detail, side, SVO_OPAQUE_CELLS);
            if (detail == 0) glowing += check_cube(reader, origin, 0, side, SVO_GLOWING_CELLS);
        }
        svo_reader_destroy(reader);
        test_studio_close(&studio);
        test_world_destroy(world);
    }
    assert_true(opaque > 3000 && glowing > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_cube_has_the_cells_of_its_leaves)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
