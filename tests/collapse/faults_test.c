// No falling cell is lost or doubled while the world cannot be written.
#include "tests/support/edited.h"
#include "tests/support/quarry.h"

typedef struct {
    TestPageStore pages; // First, so that the store's other functions find it.
    bool is_full;
} FickleStore;

static bool write_unless_full(void *self, SvoPageKey key, const uint8_t *bytes, size_t size,
                              CoreError *error) {
    FickleStore *store = self;
    if (store->is_full) return core_fail(error, "the disk is full");
    return test_page_store(&store->pages).write(self, key, bytes, size, error);
}

static int count_bricks(GameTerrain *terrain, CoreBox box) {
    int count = 0;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++)
                count += game_terrain_material(terrain, core_cell(x, y, z)) == TEST_BRICK;
    return count;
}

static void test_a_step_that_fails_can_be_tried_again(void **state) {
    (void)state;
    static FickleStore store;
    TestWorld *world = test_world_create(test_box(-80, -4, -80, 80, 12, 80));
    core_grid_fill(&world->grid, test_box(-80, -4, -80, 80, 0, 80), TEST_STONE);
    core_grid_fill(&world->grid, test_box(-40, 9, -6, 40, 11, 6), TEST_BRICK);
    core_grid_fill(&world->grid, test_box(0, 0, 0, 1, 9, 1), TEST_STONE);
    CoreError error;
    SvoEditsOptions options = {core_grid_source(&world->grid, &world->palette),
                               test_page_store(&store.pages), 1};
    options.store.write = write_unless_full;
    SvoEdits *edits = svo_edits_open(&options, &error);
    SvoTree *tree = svo_tree_create(&(SvoTreeOptions){svo_edits_source(edits), .budget = 16 << 20});
    GameTerrain *terrain = game_terrain_create(tree);
    GameCollapse *collapse =
        game_collapse_create(terrain, edits, options.base, (GameBystanders){0});
    SvoEdit cut = {SVO_EDIT_BOX, test_box(0, 0, 0, 1, 9, 1), .material = CORE_AIR};
    assert_true(svo_edits_apply(edits, &cut, &error));
    GameRubble rubble = {0};
    for (int y = 0; y < 8; y++)
        assert_true(game_cell_set_add(&rubble.disturbed, game_leaf_of(core_cell(0, y, 0))));
    assert_true(game_cell_set_add(&rubble.disturbed, game_leaf_of(core_cell(0, 8, 0))));
    int failures = 0;
    for (int step = 0; step < 900; step++) {
        store.is_full = step % 2 == 0;
        if (game_collapse_step(collapse, &rubble, 20, 0, &error)) continue;
        assert_contains(error.message, "the disk is full");
        assert_true(rubble.unwritten.count > 0);
        failures++;
    }
    assert_true(failures > 1);
    assert_int_equal(count_bricks(terrain, test_box(-64, 0, -32, 64, 8, 32)), 80 * 2 * 12);
    assert_int_equal(count_bricks(terrain, test_box(-64, 8, -32, 64, 12, 32)), 0);
    game_rubble_free(&rubble);
    game_collapse_destroy(collapse);
    game_terrain_destroy(terrain);
    svo_tree_destroy(tree);
    svo_edits_close(edits);
    test_page_store_clear(&store.pages);
    test_world_destroy(world);
}

static void test_unwritten_cells_are_saved(void **state) {
    (void)state;
    TestPlay *play = test_quarry_open("Level Yard = (Landscape = Flat)", 0, 64);
    GameCellChange changes[] = {{core_cell(0, -1, 0), CORE_AIR},
                                {core_cell(1, 0, 0), engine_scene_voxel(play->scene, 1)}};
    for (size_t i = 0; i < CORE_COUNT(changes); i++)
        assert_true(CORE_APPEND(game_current(play->game)->rubble.unwritten, changes[i]));
    play = test_quarry_reopen(play);
    test_play_ticks(play, 1);
    assert_int_equal(game_terrain_material(play->game->terrain, changes[0].cell), CORE_AIR);
    assert_int_equal(test_quarry_count(play, "Brick", core_box_cube(changes[1].cell, 0)), 1);
    test_quarry_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_step_that_fails_can_be_tried_again),
        test_in_folder(test_unwritten_cells_are_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
