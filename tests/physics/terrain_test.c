#include "tests/support/physics.h"

enum { ALL_MATTER = GAME_SOLID | GAME_LIQUID | GAME_PASSABLE };

static CoreBox random_box(TestRandom *random, CoreBox within, int32_t longest) {
    CoreBox box = {.low = test_random_cell(random, within)};
    for (int axis = 0; axis < 3; axis++) {
        box.low.at[axis] -= 2;
        box.high.at[axis] = box.low.at[axis] + test_random_int(random, 0, longest);
    }
    return box;
}

static void compare(TestYard *yard, TestRandom *random, int count) {
    const CoreGrid *grid = &yard->world->grid;
    for (; count > 0; count--) {
        CoreBox box = random_box(random, grid->box, 7);
        unsigned wanted = (unsigned)test_random_int(random, 1, ALL_MATTER);
        assert_int_equal(game_terrain_find(yard->terrain, box, wanted),
                         test_yard_matter(yard, box) & wanted);
        assert_int_equal(game_terrain_material(yard->terrain, box.low),
                         core_grid_get(grid, box.low));
    }
}

static void any_budget_gives_the_grid(void **state) {
    (void)state;
    const size_t budgets[] = {0, 40 << 10, 100 << 10, 300 << 10, 64 << 20};
    const int32_t centres[] = {0, 1000000000, CORE_WORLD_MIN + 20};
    TestRandom random = {1};
    for (size_t budget = 0; budget < CORE_COUNT(budgets); budget++)
        for (size_t at = 0; at < CORE_COUNT(centres); at++) {
            CoreCell centre = core_cell(centres[at], centres[at], centres[at]);
            TestYard *yard = test_yard_of(test_world_random(&random, centre, 40), budgets[budget]);
            compare(yard, &random, budget < 2 ? 20 : 400);
            test_yard_destroy(yard);
        }
}

static void edits_are_seen_at_once(void **state) {
    (void)state;
    TestRandom random = {2};
    TestYard *yard = test_yard_of(test_world_random(&random, core_cell(0, 0, 0), 24), 64 << 20);
    for (int round = 0; round < 60; round++) {
        int edits = round % 20 == 19 ? CORE_RECENT_CHANGES + 1 : 2;
        for (; edits > 0; edits--)
            test_yard_fill(yard, random_box(&random, yard->world->grid.box, round % 10 ? 6 : 80),
                           (CoreMaterialId)test_random_int(&random, 0, TEST_WEED));
        compare(yard, &random, 200);
        game_terrain_rest(yard->terrain);
        svo_tree_tidy(yard->tree);
    }
    test_yard_destroy(yard);
}

static void glass_is_solid_until_the_table_says_otherwise(void **state) {
    (void)state;
    TestYard *yard = test_yard_flat(core_cell(0, 0, 0), 4);
    CoreBox cell = test_box(0, 0, 0, 1, 1, 1);
    test_yard_fill(yard, cell, TEST_GLASS);
    assert_int_equal(game_terrain_find(yard->terrain, cell, ALL_MATTER), GAME_SOLID);
    game_terrain_set_matter(yard->terrain, TEST_GLASS, GAME_LIQUID);
    assert_int_equal(game_terrain_find(yard->terrain, cell, ALL_MATTER), GAME_LIQUID);
    test_yard_destroy(yard);
}

static void points_round_down_to_cells(void **state) {
    (void)state;
    assert_true(core_cell_equal(game_cell_at(core_vec3(-0.5, -0.0, 2)), core_cell(-1, 0, 2)));
    assert_true(
        core_cell_equal(game_cell_at(core_vec3(NAN, 1e300, -INFINITY)),
                        core_cell(CORE_WORLD_MIN - 1, CORE_WORLD_MAX + 1, CORE_WORLD_MIN - 1)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_budget_gives_the_grid),
        cmocka_unit_test(edits_are_seen_at_once),
        cmocka_unit_test(glass_is_solid_until_the_table_says_otherwise),
        cmocka_unit_test(points_round_down_to_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
