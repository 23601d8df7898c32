// The search for loose pieces, against a plain flood fill.
#include "game/collapse/support.h"
#include "tests/support/edited.h"
#include "tests/support/quarry.h"

#include <stdlib.h>

typedef struct {
    TestEdited *edited;
    CoreGrid now; // The base with the edits.
    SvoTree *tree;
    GameTerrain *terrain;
    GameSupport *support;
    GameCellSet loose;
} Site;

static Site open_site(TestWorld *world, size_t tree_budget) {
    Site site = {.edited = test_edited_open(world, 1 << 20), .now = test_states_copy(&world->grid)};
    site.tree =
        svo_tree_create(&(SvoTreeOptions){.source = site.edited->source, .budget = tree_budget});
    site.terrain = game_terrain_create(site.tree);
    site.support = game_support_create(site.terrain);
    assert_non_null(site.support);
    return site;
}

static void close_site(Site *site) {
    game_cell_set_free(&site->loose);
    game_support_destroy(site->support);
    game_terrain_destroy(site->terrain);
    svo_tree_destroy(site->tree);
    core_grid_free(&site->now);
    test_edited_close(site->edited);
}

static void fill(Site *site, CoreBox box, CoreMaterialId material) {
    box = core_box_intersect(box, site->now.box);
    test_edit(site->edited, test_fill(box, material));
    core_grid_fill(&site->now, box, material);
}

static int64_t count_loose(Site *site, CoreCell cell) {
    game_cell_set_clear(&site->loose);
    GameLeafCells suspect = game_leaf_of(cell);
    if (game_support_narrow(site->support, &suspect, &site->loose))
        assert_true(game_support_take_piece(site->support, &suspect, &site->loose));
    return site->loose.cell_count;
}

static void test_the_threshold_is_exact(void **state) {
    (void)state;
    Site site = open_site(test_world_create(test_box(-40, -40, -40, 40, 40, 40)), 16 << 20);
    fill(&site, test_box(-33, -9, -31, 31, 7, 33), TEST_STONE);
    CoreCell middle = core_cell(0, 0, 0);
    assert_int_equal(count_loose(&site, middle), 0);
    fill(&site, test_box(30, 6, 32, 31, 7, 33), TEST_WATER);
    assert_int_equal(count_loose(&site, middle), GAME_SUPPORT_CELLS - 1);
    fill(&site, test_box(31, 7, 0, 32, 8, 1), TEST_STONE); // Joined by an edge.
    assert_int_equal(count_loose(&site, middle), GAME_SUPPORT_CELLS - 1);
    fill(&site, test_box(0, 7, 0, 1, 8, 1), TEST_GLASS);
    assert_int_equal(count_loose(&site, middle), 0);
    close_site(&site);
}

static void test_a_solid_node_supports_only_while_it_is_whole(void **state) {
    (void)state;
    Site site = open_site(test_world_create(test_box(0, 0, 0, 64, 80, 64)), 16 << 20);
    fill(&site, test_box(0, 0, 0, 64, 64, 64), TEST_STONE);
    fill(&site, test_box(9, 64, 9, 10, 80, 10), TEST_BRICK);
    assert_int_equal(count_loose(&site, core_cell(9, 79, 9)), 0);
    assert_in_range(game_support_work(site.support), 1, 30);
    fill(&site, test_box(0, 50, 0, 64, 51, 64), CORE_AIR);
    assert_int_equal(count_loose(&site, core_cell(9, 79, 9)), 13 * 64 * 64 + 16);
    close_site(&site);
}

static CoreBox box_at(CoreCell low, int32_t x, int32_t y, int32_t z) {
    return (CoreBox){low, core_cell(low.x + x, low.y + y, low.z + z)};
}

// Two slabs with a gap between them, each too small to stand alone, or just large enough.
static TestWorld *make_slabs(TestRandom *random, CoreCell low) {
    TestWorld *world = test_world_create(box_at(low, 83, 30, 80));
    core_grid_fill(&world->grid, box_at(low, 40, test_random_int(random, 17, 22), 80), TEST_STONE);
    low.x += 43;
    core_grid_fill(&world->grid, box_at(low, 40, test_random_int(random, 3, 21), 80), TEST_BRICK);
    for (int i = 0; i < 4000; i++)
        core_grid_fill(&world->grid, core_box_cube(test_random_cell(random, world->grid.box), 0),
                       i % 4 ? CORE_AIR : TEST_WATER);
    return world;
}

// Makes and cuts bridges over the gap, or builds and digs rods and sheets. Gives what it changed.
static CoreBox change_something(Site *site, TestRandom *random) {
    CoreCell low = site->now.box.low, cell = test_random_cell(random, site->now.box);
    CoreMaterialId material = test_random_int(random, 0, 1) ? CORE_AIR : TEST_STONE;
    int kind = test_random_int(random, 0, 3), side[3];
    for (int axis = 0; axis < 3; axis++) side[axis] = test_random_int(random, 0, 1) ? 1 : 24;
    CoreBox box = box_at(cell, side[0], side[1], side[2]);
    if (kind == 0) box = core_box_cube(cell, 0);
    if (kind == 1)
        box = box_at(core_cell(low.x + 40, low.y + 1, low.z + 9), material ? 3 : 1, 1, 1);
    if (kind == 2) box = box_at(core_cell(low.x + 40, low.y, low.z), 3, 30, material ? 0 : 80);
    fill(site, box, material);
    return box;
}

static void check_cell(Site *site, const int32_t *sizes, CoreCell cell, int verdicts[2]) {
    int32_t size =
        core_box_contains(site->now.box, cell) ? sizes[core_grid_index(&site->now, cell)] : 0;
    assert_int_equal(count_loose(site, cell), size < GAME_SUPPORT_CELLS ? size : 0);
    assert_int_equal(game_cell_set_has(&site->loose, cell), size > 0 && size < GAME_SUPPORT_CELLS);
    for (int i = 0; i < site->loose.count; i++)
        assert_int_equal(sizes[core_grid_index(&site->now, game_first_cell(site->loose.leaves[i]))],
                         size);
    if (size > 0) verdicts[size < GAME_SUPPORT_CELLS]++;
}

static void test_random_structures_agree_with_a_flood_fill(void **state) {
    (void)state;
    static const CoreCell corners[] = {{{-41, -13, -37}},
                                       {{CORE_WORLD_MIN, CORE_WORLD_MIN, CORE_WORLD_MAX - 79}},
                                       {{1000000001, 500, -2050}}};
    int verdicts[2] = {0};
    for (uint64_t seed = 0; seed < (uint64_t)test_trials(6); seed++) {
        TestRandom random = {seed};
        Site site =
            open_site(make_slabs(&random, corners[seed % 3]), seed % 2 ? 16 << 20 : 256 << 10);
        for (int round = 0; round < 50; round++) {
            CoreBox changed = change_something(&site, &random);
            if (round % 5 == 0) change_something(&site, &random);
            int32_t *sizes = test_piece_sizes(&site.now, &site.edited->world->palette);
            for (int face = 0; face < GAME_FACES; face++) {
                check_cell(&site, sizes, game_cell_beyond(changed.low, face), verdicts);
                check_cell(&site, sizes, test_random_cell(&random, site.now.box), verdicts);
            }
            free(sizes);
        }
        close_site(&site);
    }
    assert_true(verdicts[0] > test_trials(300) && verdicts[1] > test_trials(300));
}

// What is remembered must be given up when its only link goes, and not for a dig beside that.
static void test_remembered_support_ends_with_its_last_link(void **state) {
    (void)state;
    TestWorld *world = test_world_create(test_box(0, 0, 0, 101, 20, 50));
    core_grid_fill(&world->grid, world->grid.box, TEST_STONE);
    Site site = open_site(world, 16 << 20);
    fill(&site, test_box(50, 1, 0, 51, 20, 50), CORE_AIR);
    assert_int_equal(count_loose(&site, core_cell(50, 0, 0)), 0);
    uint64_t work = game_support_work(site.support);
    for (int z = 0; z < 49; z++) {
        fill(&site, test_box(50, 0, z, 51, 1, z + 1), CORE_AIR);
        assert_int_equal(count_loose(&site, core_cell(49, 0, z)), 0);
    }
    assert_true(game_support_work(site.support) < 4 * work);
    fill(&site, test_box(50, 0, 49, 51, 1, 50), CORE_AIR);
    assert_int_equal(count_loose(&site, core_cell(49, 0, 0)), 50000);
    assert_int_equal(count_loose(&site, core_cell(51, 0, 0)), 50000);
    close_site(&site);
}

static void test_too_many_changes_to_follow_are_not_missed(void **state) {
    (void)state;
    TestWorld *world = test_world_create(test_box(0, 0, 0, 80, 20, 50));
    core_grid_fill(&world->grid, world->grid.box, TEST_STONE);
    Site site = open_site(world, 16 << 20);
    assert_int_equal(count_loose(&site, core_cell(0, 0, 0)), 0);
    fill(&site, test_box(40, 0, 0, 41, 20, 50), CORE_AIR);
    for (int i = 0; i < CORE_RECENT_CHANGES; i++)
        fill(&site, test_box(0, 0, 0, 1, 1, 1), TEST_BRICK);
    assert_int_equal(count_loose(&site, core_cell(0, 0, 0)), 40000);
    close_site(&site);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_threshold_is_exact),
        cmocka_unit_test(test_a_solid_node_supports_only_while_it_is_whole),
        cmocka_unit_test(test_random_structures_agree_with_a_flood_fill),
        cmocka_unit_test(test_remembered_support_ends_with_its_last_link),
        cmocka_unit_test(test_too_many_changes_to_follow_are_not_missed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
