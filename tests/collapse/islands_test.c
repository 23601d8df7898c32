// What floats stays, and only what is cut off from it falls.
#include "tests/support/quarry.h"

enum { MEMORY = 64 };

#define LEVEL(landscape) "Landscape Sky = " landscape "\nLevel Sky = (Landscape = Sky)\n"
#define ISLAND(rest) "Box((-5, 20, -5) (4, 21, 4) Voxel(Rock) " rest ")"

static const CoreBox island = {{{-5, 20, -5}}, {{5, 22, 5}}};
static const CoreBox ground_level = {{{-48, 0, -48}}, {{48, 12, 48}}};

static void dig(TestPlay *play, int32_t x, int32_t y, int32_t z) {
    assert_true(game_set_cell(play->game, core_cell(x, y, z), CORE_AIR));
    test_play_ticks(play, 1);
}

static void edit(TestPlay *play, const char *command) {
    test_play_send(play, GAME_INPUT_EDIT, command, 0);
    test_play_ticks(play, 1);
}

static void test_an_island_of_any_size_outlasts_digging(void **state) {
    (void)state;
    const struct {
        const char *text;
        int32_t side, height;
    } islands[] = {
        {LEVEL("Box((0, 20, 0) (99, 23, 99) Voxel(Rock) AirVoxel)"), 100, 4},
        {LEVEL("Box((0, 20, 0) (127, 23, 127) Voxel(Rock) Landscape(Flat))"), 128, 4},
        {LEVEL("Box((0, 20, 0) (2, 20, 2) Voxel(Rock) Landscape(Flat))"), 3, 1},
        {LEVEL("Box((0, 20, 0) (1, 21, 1) Voxel(Rock) AirVoxel)"), 2, 2},
    };
    for (size_t i = 0; i < CORE_COUNT(islands); i++) {
        TestPlay *play = test_quarry_open(islands[i].text, 0, MEMORY);
        int32_t side = islands[i].side, digs = core_min(side * side - 2, 7);
        for (int32_t cell = 0; cell < digs; cell++) {
            dig(play, cell % side, 20, cell / side);
            if (cell == 1) play = test_quarry_reopen(play);
        }
        assert_int_equal(test_quarry_count(play, "Rock", test_box(0, 20, 0, side, 24, side)),
                         side * side * islands[i].height - digs);
        test_quarry_close(play);
    }
}

static void test_the_narrower_part_of_a_cut_island_falls(void **state) {
    (void)state;
    TestPlay *play = test_quarry_open(LEVEL(ISLAND("Landscape(Flat)")), 0, MEMORY);
    for (int32_t cell = 0; cell < 20; cell++) dig(play, -2, 20 + cell % 2, cell / 2 - 5);
    test_quarry_settle(play);
    assert_int_equal(test_quarry_count(play, "Rock", island), 120);
    assert_int_equal(test_quarry_count(play, "Rock", ground_level), 60);
    test_quarry_close(play);
}

static void test_a_tower_that_outweighs_its_island_falls_off_it(void **state) {
    (void)state;
    TestPlay *play = test_quarry_open(
        LEVEL(ISLAND("Box((0, 22, 0) (0, 22, 0) Voxel(Wood) "
                     "Box((-1, 23, -1) (2, 42, 2) Voxel(Brick) Landscape(Flat)))")),
        0, MEMORY);
    dig(play, 0, 22, 0);
    assert_int_equal(test_quarry_count_falling(play, "Brick"), 320);
    test_quarry_settle(play);
    assert_int_equal(test_quarry_count(play, "Rock", island), 200);
    assert_int_equal(test_quarry_count(play, "Brick", test_box(-48, 0, -48, 48, 40, 48)), 320);
    test_quarry_close(play);
}

static void test_islands_stay_when_what_joined_them_is_cut(void **state) {
    (void)state;
    TestPlay *play = test_quarry_open(
        LEVEL(ISLAND("Box((10, 20, 0) (12, 20, 2) Voxel(Wood) Landscape(Flat))")), 0, MEMORY);
    edit(play, "box 0 0 0 0 19 0 Brick");
    edit(play, "box 5 20 0 9 20 0 Brick");
    edit(play, "box -40 21 -10 -7 21 10 Leaves");
    edit(play, "box -6 21 0 -6 21 0 Brick");
    play = test_quarry_reopen(play);
    dig(play, 0, 5, 0);
    dig(play, 7, 20, 0);
    assert_int_equal(test_quarry_clumps(play)->count, 0);
    dig(play, -6, 21, 0); // The wider part was built, so it falls.
    assert_int_equal(test_quarry_count_falling(play, "Leaves"), 34 * 21);
    assert_int_equal(test_quarry_count(play, "Rock", island), 200);
    assert_int_equal(test_quarry_count(play, "Wood", test_box(10, 20, 0, 13, 21, 3)), 9);
    test_quarry_close(play);
}

static void test_a_platform_that_was_built_afloat_stays(void **state) {
    (void)state;
    TestPlay *play = test_quarry_open(LEVEL("Landscape(Flat)"), 0, MEMORY);
    edit(play, "box -5 20 -5 4 21 4 Brick");
    edit(play, "box 0 22 0 0 25 0 Wood");
    dig(play, -5, 20, -5);
    dig(play, 0, 22, 0);
    assert_int_equal(test_quarry_count_falling(play, "Wood"), 3);
    test_quarry_settle(play);
    assert_int_equal(test_quarry_count(play, "Brick", island), 199);
    test_quarry_close(play);
}

static void test_a_tower_cut_twice_at_once_falls_whole(void **state) {
    (void)state;
    TestPlay *play = test_quarry_open(
        LEVEL("Box((0, 0, 0) (0, 39, 0) Voxel(Brick) Landscape(Flat))"), 0, MEMORY);
    assert_true(game_set_cell(play->game, core_cell(0, 20, 0), CORE_AIR));
    dig(play, 0, 0, 0);
    assert_int_equal(test_quarry_count_falling(play, "Brick"), 38);
    test_quarry_close(play);
}

// A speck falls, onto an object 8 wide whose top is at 4.
static void check_table(const char *attributes, const char *look, CoreBox table) {
    char text[600];
    (void)snprintf(
        text, sizeof text,
        LEVEL("Box((0, 30, 0) (1, 31, 1) Voxel(Brick) Landscape(Flat))") "Item Table = (Appearance "
                                                                         "= (%s 'Fill' = true) "
                                                                         "Attr = (%s))\n"
                                                                         "Handler H = "
                                                                         "On('Entered') Action "
                                                                         "Level.Spawn('Table', (1, "
                                                                         "%g, 1))",
        look, attributes, (table.low.y + table.high.y) / 2.0);
    TestPlay *play = test_quarry_open(text, 0, MEMORY);
    dig(play, 0, 31, 0);
    assert_in_range(test_quarry_settle(play), 30, 400);
    test_play_ticks(play, 60);
    assert_int_equal(test_quarry_count(play, "Brick", ground_level), 7);
    assert_int_equal(test_quarry_count(play, "Brick", table), 0);
    assert_close(test_play_object(play, "Table").position.y, (table.low.y + table.high.y) / 2.0, 0);
    if (table.high.x > 2)
        assert_int_equal(test_quarry_count(play, "Brick", test_box(-3, 4, -3, 5, 7, 5)), 7);
    test_quarry_close(play);
}

static void test_rubble_lies_on_an_object_or_beside_it(void **state) {
    (void)state;
    const char *large = "'Width' = 8 'Height' = 4 'Depth' = 8";
    check_table("'Static' = true", large, test_box(-3, 0, -3, 5, 4, 5));
    check_table("", large, test_box(-3, 0, -3, 5, 4, 5));
    check_table("'Static' = true", "'Width' = 8 'Depth' = 8", test_box(-3, 3, -3, 5, 4, 5));
    check_table("", "'Width' = 2 'Depth' = 2", test_box(0, 0, 0, 2, 1, 2));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_an_island_of_any_size_outlasts_digging),
        test_in_folder(test_the_narrower_part_of_a_cut_island_falls),
        test_in_folder(test_a_tower_that_outweighs_its_island_falls_off_it),
        test_in_folder(test_islands_stay_when_what_joined_them_is_cut),
        test_in_folder(test_a_platform_that_was_built_afloat_stays),
        test_in_folder(test_a_tower_cut_twice_at_once_falls_whole),
        test_in_folder(test_rubble_lies_on_an_object_or_beside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
