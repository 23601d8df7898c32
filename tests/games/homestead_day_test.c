// A bot's first day in Homestead, kept as a recording. VOXKILN_UPDATE_GOLDEN=1 plays it anew.
//
// The bot follows the hints with a player's controls. It looks for what it needs, so it knows
// nothing of the land, and it fails the test by name at the step that it cannot do.
#include "tests/support/process.h"
#include "tests/support/settler.h"
#include "tests/support/testing.h"

#include <stdlib.h>

#define GAME VOXKILN_SOURCE_DIR "/scenes/homestead/homestead.gdl"
#define RECORDING VOXKILN_SOURCE_DIR "/tests/games/homestead_day.txt"
enum { SEARCH_RADIUS = 48, SPARE_SLOT = 8, PATIENCE = 40 /* seconds */ };

// ---- Looking

static bool is_open(const TestBot *bot, CoreCell cell) {
    return test_cell_holds(bot, cell, " Air" TEST_PLANTS);
}

static bool is_foot_of_tree(const TestBot *bot, CoreCell cell) {
    return test_cell_holds(bot, cell, " OakTrunk BirchTrunk ") &&
           is_open(bot, test_beside(cell, 1, 0, 0)) && is_open(bot, test_beside(cell, -1, 0, 0)) &&
           !is_open(bot, test_beside(cell, 1, -1, 0));
}

static bool is_bare_rock(const TestBot *bot, CoreCell cell) {
    bool is_bare = test_cell_holds(bot, cell, " Stone ");
    for (int up = 1; is_bare && up < 9; up++) is_bare = is_open(bot, test_beside(cell, 0, up, 0));
    return is_bare;
}

static bool is_tall_grass(const TestBot *bot, CoreCell cell) {
    return test_cell_holds(bot, cell, " TallGrass ");
}

static bool is_level_plot(const TestBot *bot, CoreCell cell) {
    for (int i = 0; i < 5 * 7; i++) {
        const CoreCell at = test_beside(cell, i % 5 - 2, 0, i / 5 - 2);
        if (!test_cell_holds(bot, test_beside(at, 0, -1, 0), " Meadow ") || !is_open(bot, at))
            return false;
    }
    return true;
}

static CoreCell find(const TestBot *bot, bool (*is_wanted)(const TestBot *, CoreCell)) {
    const CoreCell here = game_cell_at(test_bot_self(bot).position);
    for (int ring = 1; ring <= SEARCH_RADIUS; ring++)
        for (int z = -ring; z <= ring; z++)
            for (int x = -ring; x <= ring; x += abs(z) == ring ? 1 : 2 * ring)
                for (int y = 1 + ring / 3; y >= -1 - ring / 3; y--)
                    if (is_wanted(bot, test_beside(here, x, y, z)))
                        return test_beside(here, x, y, z);
    test_give_up(bot, "find", "what it needs");
    return here;
}

// ---- Moving and working

// It steps aside and jumps when it gets no nearer.
static void walk_to(TestBot *bot, CoreVec3 target, double reach) {
    const double end = test_bot_seconds(bot) + PATIENCE;
    for (double gap, last = INFINITY; (gap = core_vec3_length(test_way_to(bot, target))) > reach;) {
        if (test_bot_seconds(bot) > end) test_give_up(bot, "get", "further");
        if (gap > 1.5)
            test_look_at(bot, core_vec3(target.x, test_bot_self(bot).position.y, target.z));
        const CoreVec3 way = test_way_to(bot, target);
        const bool is_stuck = gap > last - 0.01 && gap > 1;
        test_bot_hold(bot, "Jump", is_stuck);
        test_bot_walk(bot, is_stuck ? core_vec3(way.x - way.z, 0, way.z + way.x) : way);
        test_bot_run(bot, is_stuck ? 20 : gap > reach + 3 ? 30 : gap > reach + 1 ? 10 : 1);
        last = is_stuck ? INFINITY : gap;
    }
    test_bot_hold(bot, "Jump", false);
    test_bot_walk(bot, core_vec3(0, 0, 0));
}

static void dig_out(TestBot *bot, CoreCell cell, double height) {
    if (!test_dig(bot, cell, height)) test_give_up(bot, "dig", "a cell");
}

static void build(TestBot *bot, const char *kind, CoreCell cell, CoreVec3 face) {
    test_apply_at(bot, kind, face);
    if (is_open(bot, cell)) test_give_up(bot, "build its", kind);
}

static void gather(TestBot *bot) {
    test_bot_wait(bot, 1.5);
    GameObjectInfo stack;
    for (int tries = 0; tries < 5 && test_bot_nearest(bot, "Stack", &stack) < 7; tries++) {
        walk_to(bot, stack.position, 1.5);
        test_bot_wait(bot, 0.4);
    }
}

// ---- The day

static void fell_trees(TestBot *bot, int logs) {
    while (test_stock(bot, "Log") < logs) {
        const CoreCell trunk = find(bot, is_foot_of_tree);
        walk_to(bot, core_cell_centre(trunk), 1.8);
        dig_out(bot, trunk, 0.7);
        gather(bot);
    }
}

static void quarry(TestBot *bot, int cobbles) {
    test_take_in_hand(bot, "WoodPick", SPARE_SLOT);
    while (test_stock(bot, "Cobble") < cobbles) {
        const CoreCell rock = find(bot, is_bare_rock);
        walk_to(bot, core_cell_centre(rock), 1.6);
        dig_out(bot, rock, 0.9);
    }
}

static void hunt_sheep(TestBot *bot, int wool) {
    test_take_in_hand(bot, "StoneSword", SPARE_SLOT);
    const double end = test_bot_seconds(bot) + 3 * PATIENCE;
    for (GameObjectInfo sheep; test_stock(bot, "Wool") < wool;) {
        if (isinf(test_bot_nearest(bot, "Sheep", &sheep)) || test_bot_seconds(bot) > end)
            test_give_up(bot, "get", "wool");
        walk_to(bot, sheep.position, 2);
        if (test_bot_nearest(bot, "Sheep", &sheep) > 3) continue;
        test_look_at(bot, sheep.position);
        test_press(bot, "Fire");
        if (!game_find(bot->game, sheep.id)) gather(bot);
    }
}

static void smelt(TestBot *bot, CoreCell furnace, const char *kind, int seconds) {
    test_look_at(bot, core_cell_centre(furnace));
    test_press(bot, "Use");
    test_drag_kind(bot, kind, "cell:0");
    test_bot_wait(bot, seconds);
    test_work_screen(bot, GAME_INPUT_MOVE, "cell:2", NULL);
    test_work_screen(bot, GAME_INPUT_CLOSE, "", NULL);
}

// Five cells square, round `home`, with a doorway to the south.
static void raise_hut(TestBot *bot, CoreCell home) {
    for (int i = 0; i < 2 * 25; i++) {
        const int x = i % 5 - 2, y = i / 25, z = i / 5 % 5 - 2;
        if ((abs(x) == 2) == (abs(z) == 2) || (x == 0 && z == 2)) continue;
        build(bot, "Planks", test_beside(home, x, y, z), test_floor_of(test_beside(home, x, y, z)));
    }
    // The top of the wall shows only at the height of a jump. The roof grows from there.
    const CoreCell eave = test_beside(home, 0, 2, -2);
    test_bot_tap(bot, "Jump");
    test_bot_run(bot, 12);
    build(bot, "Planks", eave, test_floor_of(eave));
    for (int i = 0; i < 9; i++) {
        const int x = (i % 3 + 1) % 3 - 1, z = i / 3 - 1;
        const CoreCell cell = test_beside(home, x, 2, z);
        walk_to(bot, core_cell_centre(test_beside(home, x, 0, z < 1 ? z + 1 : z)), 0.2);
        build(bot, "Planks", cell,
              core_vec3_add(core_cell_centre(cell), core_vec3(-0.5 * x, -0.3, x ? 0 : -0.5)));
    }
    walk_to(bot, core_cell_centre(home), 0.2);
}

static void weed(TestBot *bot, CoreCell home) {
    for (int i = 0; i < 5 * 7; i++) {
        const CoreCell cell = test_beside(home, i % 5 - 2, 0, i / 5 - 2);
        if (test_cell_holds(bot, cell, TEST_PLANTS)) dig_out(bot, cell, 0.3);
    }
}

static void sow(TestBot *bot, CoreCell home) {
    while (!test_stock(bot, "Seeds")) {
        const CoreCell grass = find(bot, is_tall_grass);
        walk_to(bot, core_cell_centre(grass), 2);
        dig_out(bot, grass, 0.3);
    }
    walk_to(bot, core_cell_centre(test_beside(home, 0, 0, 3)), 0.3);
    test_apply_at(bot, "Hoe", test_floor_of(test_beside(home, 2, 0, 4)));
    build(bot, "Seeds", test_beside(home, 2, 0, 4), test_floor_of(test_beside(home, 2, 0, 4)));
}

static void live_a_day(TestBot *bot) {
    test_bot_wait(bot, 1);
    fell_trees(bot, 19);
    test_craft(bot, "Planks", 17);
    test_craft(bot, "Stick", 3);
    test_craft(bot, "Workbench", 1);
    const CoreCell home = find(bot, is_level_plot);
    const CoreCell bench = test_beside(home, -1, 0, 4), furnace = test_beside(home, -1, 0, 0);
    walk_to(bot, core_cell_centre(home), 0.2);
    weed(bot, home);
    build(bot, "Workbench", bench, test_floor_of(bench));
    test_craft(bot, "WoodPick", 1);

    quarry(bot, 15);
    walk_to(bot, core_cell_centre(home), 0.2);
    const char *const goods[] = {"StonePick", "StoneSword", "Hoe", "Furnace", "WoodDoor"};
    for (size_t i = 0; i < CORE_COUNT(goods); i++) test_craft(bot, goods[i], 1);
    hunt_sheep(bot, 3);
    sow(bot, home);
    walk_to(bot, core_cell_centre(home), 0.2);
    test_craft(bot, "Bed", 1);
    raise_hut(bot, home);
    build(bot, "WoodDoor", test_beside(home, 0, 0, 2), test_floor_of(test_beside(home, 0, 0, 2)));

    build(bot, "Furnace", furnace, test_floor_of(furnace));
    test_press(bot, "Use");
    test_drag_kind(bot, "Planks", "cell:1");
    test_work_screen(bot, GAME_INPUT_CLOSE, "", NULL);
    smelt(bot, furnace, "Meat", 4 * test_stock(bot, "Meat") + 1);
    smelt(bot, furnace, "Log", 5);
    test_craft(bot, "Torch", 1);
    const CoreCell torch = test_beside(home, 0, 1, -1), bed = test_beside(home, 1, 0, 0);
    build(bot, "Torch", torch, core_vec3_add(core_cell_centre(torch), core_vec3(0, 0, -0.5)));
    walk_to(bot, core_cell_centre(test_beside(home, 1, 0, 1)), 0.2);
    build(bot, "Bed", bed, test_floor_of(bed));
    print_message("settled at %.0f s\n", test_bot_seconds(bot));

    while (test_level_number(bot, "Hour") < 19) test_bot_wait(bot, 1);
    test_apply_at(bot, "Roast", core_cell_centre(test_beside(home, 0, 3, 0)));
    test_look_at(bot, test_floor_of(bed));
    test_press(bot, "Use");
    test_bot_wait(bot, 5);
}

static void the_first_day_follows_the_hints_to_a_night_in_bed(void **state) {
    (void)state;
    if (getenv("VOXKILN_UPDATE_GOLDEN")) {
        TestBot bot = test_bot_start(GAME, 0, RECORDING);
        live_a_day(&bot);
        test_bot_stop(&bot);
    }
    TestProcess run =
        test_voxkiln("run", (GAME), "--ticks", "37000", "--input", (RECORDING), "--json");
    assert_string_equal(run.err, "");
    const char *const ends[] = {"Built HouseDoor", "Built Torch", "\"Ate\"",
                                "Slept",           "Saw dawn",    "\"Hint\": \"Iron\""};
    for (size_t i = 0; i < CORE_COUNT(ends); i++)
        if (!strstr(run.out, ends[i]))
            fail_msg("the day no longer ends with %s. If the game or the engine was meant to "
                     "change, run this test with VOXKILN_UPDATE_GOLDEN=1 to play it again.",
                     ends[i]);
    test_process_free(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_day_follows_the_hints_to_a_night_in_bed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
