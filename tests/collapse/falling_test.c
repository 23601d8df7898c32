// Things that fall, in games written in GDL.
#include "tests/support/gdl_games.h"
#include "tests/support/quarry.h"

#include <stdlib.h>

enum { MEMORY = 64, TOWER_CELLS = 4 * 4 * 30 };

// A tower on a stalk of one cell, which is cut in the first tick.
#define TOWER                                                                                      \
    "Landscape Tower = Box((-2, 1, -2) (1, 30, 1) Voxel(Brick) Box((0, 0, 0) (0, 0, 0) "           \
    "Voxel(Wood) AirVoxel))\n"
#define AT_START(tree) "Rule Start = For Level Sequence(Condition(Level.Time() == 0) " tree ")\n"
#define CUT AT_START("Action Level.SetVoxel((0, 0, 0), 'Air')")
#define YARD(landscape, attributes)                                                                \
    "Landscape Yard = " landscape "\nLevel Yard = (Landscape = Yard Attr = (" attributes "))\n"
#define TOWER_YARD(attributes)                                                                     \
    TOWER YARD("Over(Landscape(Flat) Landscape(Tower))", attributes)                               \
    CUT

static const CoreBox yard = {{{-64, -2, -64}}, {{64, 40, 64}}};

static CoreBox above(int32_t y) { return test_box(-64, y, -64, 64, 40, 64); }

static void test_a_cut_tower_falls_in_clumps_and_loses_nothing(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 3; seed++) {
        // With no particles, the clumps are all that is drawn.
        TestPlay *play = test_quarry_open(TOWER_YARD("'Effects' = false"), seed, MEMORY);
        test_play_ticks(play, 1);
        assert_int_equal(test_quarry_count_falling(play, "Brick"), TOWER_CELLS);
        assert_in_range(test_quarry_clumps(play)->count, 5, TOWER_CELLS / 16);
        GameDrawList list;
        assert_true(game_draw_list(play->game, GAME_NO_PLAYER, 0, &list));
        assert_int_equal(list.count, test_quarry_clumps(play)->count);
        assert_close(list.instances[0].origin.y, 1, 1e-9);
        int landings = 0;
        for (int tick = 0; tick < 900 && test_quarry_clumps(play)->count > 0; tick++) {
            test_play_ticks(play, 1);
            GameHappenings happenings = game_happenings(play->game);
            landings += happenings.count > 0 && happenings.at[0].kind == GAME_CLUMP_LANDED;
            if (tick % 60 == 0)
                assert_int_equal(test_quarry_count(play, "Brick", yard) +
                                     test_quarry_count_falling(play, "Brick"),
                                 TOWER_CELLS);
        }
        assert_true(landings > 3);
        assert_int_equal(test_quarry_count(play, "Brick", above(0)), TOWER_CELLS);
        assert_int_equal(test_quarry_count(play, "Brick", above(14)), 0);
        assert_int_equal(test_quarry_count(play, "Rock", yard), 2 * 128 * 128);
        assert_int_equal(test_quarry_count_hanging(play, yard), 0);
        test_quarry_close(play);
    }
}

static void test_an_arch_stands_on_one_leg_but_not_on_none(void **state) {
    (void)state;
    TestPlay *play =
        test_quarry_open(YARD("Box((1, 0, 0) (19, 8, 0) AirVoxel Box((0, 0, 0) (20, 10, 0) "
                              "Voxel(Brick) Landscape(Flat)))",
                              "") "Rule Cut = For Level Sequence(Action Level.SetVoxel((0, 0, 0), "
                                  "'Air') Action Wait(1)\n"
                                  "  Action Level.SetVoxel((20, 3, 0), 'Water') Action Wait(99))",
                         0, MEMORY);
    test_play_ticks(play, 50);
    assert_int_equal(test_quarry_clumps(play)->count, 0);
    assert_int_equal(test_quarry_count(play, "Brick", yard), 59);
    test_play_ticks(play, 15);
    assert_int_equal(test_quarry_count_falling(play, "Brick"), 55);
    test_quarry_close(play);
}

static void test_a_level_can_switch_collapse_off(void **state) {
    (void)state;
    TestPlay *play = test_quarry_open(TOWER_YARD("'Collapse' = false"), 0, MEMORY);
    assert_int_equal(test_quarry_settle(play), 1);
    assert_int_equal(test_quarry_count(play, "Wood", yard), 0);
    assert_int_equal(test_quarry_count(play, "Brick", test_box(-2, 1, -2, 2, 31, 2)), TOWER_CELLS);
    test_quarry_close(play);
}

static void test_a_felled_tree_takes_its_stray_leaves(void **state) {
    (void)state;
    TestPlay *play =
        test_quarry_open(YARD("Over(Landscape(Flat) Box((0, 0, 0) (0, 8, 0) Voxel(Wood) AirVoxel)\n"
                              "  Box((-2, 7, -2) (2, 10, 2) Voxel(Leaves) AirVoxel) Box((3, 11, 3) "
                              "(3, 11, 3) Voxel(Leaves) AirVoxel)\n"
                              "  Box((0, 20, 0) (0, 20, 0) Voxel(Brick) AirVoxel))",
                              "") AT_START("Action Level.Damage((0, 1, 0), 100)"),
                         0, MEMORY);
    test_quarry_settle(play);
    assert_int_equal(test_quarry_count(play, "Wood", yard), 8);
    assert_int_equal(test_quarry_count(play, "Leaves", yard), 99);
    assert_int_equal(test_quarry_count(play, "Leaves", above(7)), 0);
    assert_int_equal(test_quarry_count(play, "Brick", above(20)), 1); // Nothing disturbed it.
    assert_int_equal(test_quarry_count_hanging(play, yard), 1);
    test_quarry_close(play);
}

static void test_pieces_sink_and_leave_no_hole_in_water(void **state) {
    (void)state;
    TestPlay *play =
        test_quarry_open(TOWER YARD("Sea(9 Voxel(Water) Over(Landscape(Flat) Landscape(Tower)))",
                                    "") AT_START("Action Level.SetVoxel((0, 0, 0), 'Water')"),
                         0, MEMORY);
    test_quarry_settle(play);
    CoreBox sea = test_box(-64, 0, -64, 64, 9, 64);
    assert_int_equal(test_quarry_count(play, "Brick", yard), TOWER_CELLS);
    assert_int_equal(test_quarry_count(play, "Brick", sea) + test_quarry_count(play, "Water", sea),
                     9 * 128 * 128);
    assert_int_equal(test_quarry_count(play, "Water", above(9)), 0);
    assert_int_equal(test_quarry_count_hanging(play, yard), 0);
    test_quarry_close(play);
}

static void test_a_fall_through_the_void_ends(void **state) {
    (void)state;
    TestPlay *play = test_quarry_open(
        YARD("Box((0, 1, 0) (9, 1, 9) Voxel(Rock) Box((0, 0, 0) (0, 0, 0) Voxel(Rock) "
             "Box((0, -4, 0) (5, -1, 5) Voxel(Brick) AirVoxel)))",
             "") CUT,
        0, MEMORY);
    assert_in_range(test_quarry_settle(play), 1800, 1810);
    assert_int_equal(test_quarry_count(play, "Brick", test_box(-48, -1200, -48, 48, -1100, 48)),
                     144);
    test_quarry_close(play);
}

static void test_nothing_leaves_the_world(void **state) {
    (void)state;
    TestPlay *play = test_quarry_open(
        YARD("Box((1073741818, -1073741810, 0) (1073741823, -1073741807, 5) Voxel(Brick)\n"
             "  Box((1073741823, -1073741806, 0) (1073741823, -1073741806, 0) Voxel(Rock)\n"
             "  Box((1073741814, -1073741805, 0) (1073741823, -1073741805, 9) Voxel(Rock) "
             "AirVoxel)))",
             "") AT_START("Action Level.SetVoxel((1073741823, -1073741806, 0), 'Air')"),
        0, MEMORY);
    test_quarry_settle(play);
    CoreBox corner = test_box(CORE_WORLD_MAX - 31, CORE_WORLD_MIN, -16, CORE_WORLD_MAX + 1,
                              CORE_WORLD_MIN + 12, 16);
    assert_int_equal(test_quarry_count(play, "Brick", corner), 144);
    test_quarry_close(play);
}

// It hangs from a pole 200 cells up, and lands at full speed.
static void test_a_thin_floor_stops_a_fast_clump(void **state) {
    (void)state;
    TestPlay *play =
        test_quarry_open(YARD("Over(Box((-200, -1, -200) (200, -1, 200) Voxel(Rock) AirVoxel)\n"
                              "  Box((0, 200, 0) (7, 202, 7) Voxel(Brick) AirVoxel)\n"
                              "  Box((-1, 0, 0) (-1, 200, 0) Voxel(Rock) AirVoxel))",
                              "") AT_START("Action Level.SetVoxel((-1, 200, 0), 'Air')"),
                         0, MEMORY);
    test_quarry_settle(play);
    assert_int_equal(test_quarry_count(play, "Brick", above(0)), 192);
    test_quarry_close(play);
}

static void test_a_clump_that_is_filled_in_climbs_out(void **state) {
    (void)state;
    TestPlay *play = test_quarry_open(TOWER_YARD(""), 0, MEMORY);
    test_play_ticks(play, 5);
    test_play_send(play, GAME_INPUT_EDIT, "box -20 0 -20 20 19 20 Rock", 0);
    test_quarry_settle(play);
    assert_int_equal(test_quarry_count(play, "Brick", test_box(-64, 0, -64, 64, 64, 64)),
                     TOWER_CELLS);
    assert_int_equal(test_quarry_count(play, "Rock", above(0)), 41 * 41 * 20);
    test_quarry_close(play);
}

static void test_a_clump_hurts_what_it_lands_on_once(void **state) {
    (void)state;
    TestPlay *play = test_quarry_open(
        YARD("Box((0, 0, 0) (0, 0, 0) NPC(Sheep) Box((9, 0, 0) (9, 0, 0) NPC(Sheep)\n"
             "  Box((3, 0, 1) (3, 11, 1) Voxel(Rock) Box((2, 11, 1) (2, 11, 1) Voxel(Rock)\n"
             "  Box((-1, 10, -1) (1, 11, 1) Voxel(Brick) Landscape(Flat))))))",
             "'Blows' = 0") "NPC Sheep = (Appearance = ('Chunk' = '1'))\n"
                            "Handler Ouch(attacker, amount) = On('Damaged') "
                            "Sequence(Condition(attacker == None)\n"
                            "  Action Level.AddAttr('Blows', 1) Action "
                            "Level.SetAttr('Amount', amount))\n" AT_START(
                                "Action Level.SetVoxel((2, 11, 1), 'Air')"),
        0, MEMORY);
    test_play_ticks(play, 1);
    assert_int_equal(test_quarry_clumps(play)->count, 1);
    test_quarry_settle(play);
    assert_close(test_quarry_number(play, "Blows"), 1, 0);
    assert_close(test_quarry_number(play, "Amount"), 0.5 * (sqrt(2 * 20 * 9) - 4) * sqrt(18), 2);
    test_quarry_close(play);
}

static uint64_t play_tower(uint64_t seed, size_t memory, int ticks_between_loads) {
    TestPlay *play = test_quarry_open(TOWER_YARD(""), seed, memory);
    uint64_t hashes = 0;
    for (int tick = 0; tick < 400; tick++) {
        test_play_ticks(play, 1);
        if (ticks_between_loads && tick % ticks_between_loads == 0) play = test_quarry_reopen(play);
        hashes = core_mix64(hashes ^ test_play_hash(play));
    }
    test_quarry_close(play);
    return hashes;
}

static void test_a_fall_repeats_exactly_through_saves(void **state) {
    (void)state;
    uint64_t hash = play_tower(1, MEMORY, 0);
    assert_int_equal(play_tower(1, 16, 0), hash);
    assert_int_equal(play_tower(1, MEMORY, 37), hash);
    assert_int_not_equal(play_tower(2, MEMORY, 0), hash);
}

// Mixes the heights of the heap's columns.
static uint64_t heap_at(int32_t x) {
    TestText text = {0};
    test_print(&text,
               YARD("Box((%d, 0, 0) (%d, 20, 2) Voxel(Brick) Landscape(Flat))", "")
                   AT_START("Action Level.Explode((%d, 0, 1), 3, 999)"),
               x, x + 2, x + 1);
    TestPlay *play = test_quarry_open(text.bytes, 5, MEMORY);
    uint64_t shape = (uint64_t)test_quarry_settle(play);
    for (int i = -20; i < 20; i++)
        shape = core_mix64(shape + (uint64_t)test_quarry_count(
                                       play, "Brick", test_box(x + i, -4, -32, x + i + 1, 16, 32)));
    test_quarry_close(play);
    free(text.bytes);
    return shape;
}

static void test_a_fall_is_the_same_far_from_the_origin(void **state) {
    (void)state;
    assert_int_equal(heap_at(1000000000), heap_at(0));
}

static void test_a_fall_waits_while_the_player_is_away(void **state) {
    (void)state;
    TestPlay *play = test_quarry_open(
        TOWER_YARD("") "Level Away = (Landscape = Flat)\n"
                       "Rule Leave = For Level Sequence(Condition(Level.Time() == 0.5)\n"
                       "  Selector(Sequence(Condition(Level.Name() == 'Yard') Action "
                       "Level.Load('Away')) Action Level.Load('Yard')))",
        0, MEMORY);
    test_play_ticks(play, 40);
    assert_string_equal(game_level(play->game)->name, "Away");
    assert_int_equal(test_quarry_clumps(play)->count, 0);
    play = test_quarry_reopen(play);
    test_play_ticks(play, 30);
    assert_int_equal(test_quarry_count_falling(play, "Brick"), TOWER_CELLS);
    test_quarry_settle(play);
    assert_int_equal(test_quarry_count(play, "Brick", yard), TOWER_CELLS);
    test_quarry_close(play);
}

static void test_falling_cells_keep_their_voxel_when_the_game_is_edited(void **state) {
    (void)state;
    TestPlay *play = test_quarry_open(TOWER_YARD(""), 0, MEMORY);
    test_play_ticks(play, 10);
    test_play_reload(play,
                     "Voxel Brick = '#00F' Voxel Wood = '#0F0' Voxel Rock = '#F00'\n"
                     "Landscape Flat = Heightmap(Plane 0 Voxel(Rock) AirVoxel)\n" TOWER_YARD(""));
    test_quarry_settle(play);
    assert_int_equal(test_quarry_count(play, "Brick", above(0)), TOWER_CELLS);
    test_quarry_close(play);
}

// Hundreds of pieces at once: more than may move in one step.
static void test_a_shower_waits_its_turn(void **state) {
    (void)state;
    TestPlay *play = test_quarry_open(
        YARD("Landscape(Flat)", "") AT_START(
            "ForEach(i, Range(500)) Let(at, (i % 25 * 2, 9, Floor(i / 25) * 2)) Sequence(\n"
            "  Action Level.SetVoxel(at, 'Brick') Action Level.SetVoxel(at + (0, 1, 0), "
            "'#F0F')\n"
            "  Action Level.SetVoxel(at - (0, 1, 0), 'Wood') Action Level.SetVoxel(at - (0, 1, "
            "0), 'Air'))"),
        0, MEMORY);
    test_play_ticks(play, 1);
    assert_true(test_quarry_clumps(play)->count > GAME_MAX_MOVING_CLUMPS);
    uint64_t hash = test_play_hash(play);
    play = test_quarry_reopen(play);
    assert_int_equal(test_play_hash(play), hash);
    test_quarry_settle(play);
    assert_int_equal(test_quarry_count(play, "Brick", test_box(-16, 0, -16, 64, 3, 64)), 500);
    test_quarry_close(play);
}

static void test_the_manual_s_tower_falls(void **state) {
    (void)state;
    CoreBytes page = test_read_file(VOXKILN_SOURCE_DIR "/docs/physics.md");
    char *example = strstr((char *)page.bytes, "```gdl");
    assert_non_null(example);
    example += strlen("```gdl");
    TestPlay *play = test_play("%.*s", (int)strcspn(example, "`"), example);
    test_play_ticks(play, 160);
    assert_true(test_quarry_count_falling(play, "Brick") > 300);
    test_play_close(play);
    core_bytes_free(&page);
}

// Leaves searched for each of 200 digs along a trench, after the first.
static double work_of_digging(const char *landscape) {
    TestText text = {0};
    test_print(&text,
               YARD("%s", "") "Rule Dig = For Level Let(i, Floor(Level.Time() * 60 + 0.5))\n"
                              "  Action Level.SetVoxel((-1, -1 - i %% 4, Floor(i / 4)), 'Air')",
               landscape);
    TestPlay *play = test_quarry_open(text.bytes, 0, MEMORY);
    test_play_ticks(play, 1);
    uint64_t first = game_collapse_work(play->game->matter.collapse);
    test_play_ticks(play, 200);
    uint64_t work = game_collapse_work(play->game->matter.collapse) - first;
    test_quarry_close(play);
    free(text.bytes);
    return (double)work / 200;
}

static void test_an_ordinary_dig_takes_a_few_steps(void **state) {
    (void)state;
    double empty = work_of_digging("Landscape(Flat)");
    assert_true(empty < 3);
    assert_true(work_of_digging("Box((0, 0, 0) (99, 99, 99) Voxel(Brick) Landscape(Flat))") <
                empty + 1);
    assert_true(
        work_of_digging(
            "Heightmap(Plane 0 Volumemap(Noise(9, 1) (0.6, 1, AirVoxel) Voxel(Rock)) AirVoxel)") <
        20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_a_cut_tower_falls_in_clumps_and_loses_nothing),
        test_in_folder(test_an_arch_stands_on_one_leg_but_not_on_none),
        test_in_folder(test_a_level_can_switch_collapse_off),
        test_in_folder(test_a_felled_tree_takes_its_stray_leaves),
        test_in_folder(test_pieces_sink_and_leave_no_hole_in_water),
        test_in_folder(test_a_fall_through_the_void_ends),
        test_in_folder(test_nothing_leaves_the_world),
        test_in_folder(test_a_thin_floor_stops_a_fast_clump),
        test_in_folder(test_a_clump_that_is_filled_in_climbs_out),
        test_in_folder(test_a_clump_hurts_what_it_lands_on_once),
        test_in_folder(test_a_fall_repeats_exactly_through_saves),
        test_in_folder(test_a_fall_is_the_same_far_from_the_origin),
        test_in_folder(test_a_fall_waits_while_the_player_is_away),
        test_in_folder(test_falling_cells_keep_their_voxel_when_the_game_is_edited),
        test_in_folder(test_a_shower_waits_its_turn),
        test_in_folder(test_the_manual_s_tower_falls),
        test_in_folder(test_an_ordinary_dig_takes_a_few_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
