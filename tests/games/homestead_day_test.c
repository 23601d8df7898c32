// A bot's first day in Homestead, kept as a recording. VOXKILN_UPDATE_GOLDEN=1 plays it anew.
//
// The bot follows the hints with a player's controls. It looks for what it needs, so it knows
// nothing of the land, and it fails the test by name at the step that it cannot do.
#include "game/stacks/stacks.h"
#include "tests/support/bot.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <stdlib.h>

#define GAME VOXKILN_SOURCE_DIR "/scenes/homestead/homestead.gdl"
#define RECORDING VOXKILN_SOURCE_DIR "/tests/games/homestead_day.txt"
enum { SEARCH_RADIUS = 48, HOTBAR = 9, PATIENCE = 40 /* seconds */ };

// The recording is kept, so that `play --input` can show what went wrong.
static void give_up(const TestBot *bot, const char *what, const char *which) {
    engine_game_end_recording(bot->session, &(CoreError){0});
    fail_msg("at tick %ld, the bot cannot %s %s", (long)game_ticks(bot->game), what, which);
}

// ---- Looking

static CoreVec3 middle(CoreCell cell) {
    return core_vec3(cell.x + 0.5, cell.y + 0.5, cell.z + 0.5);
}
static CoreCell beside(CoreCell cell, int x, int y, int z) {
    return core_cell(cell.x + x, cell.y + y, cell.z + z);
}

// `names` has a space on each side of each. Air's is empty.
static bool holds(const TestBot *bot, CoreCell cell, const char *names) {
    char name[CORE_MAX_NAME_BYTES], spaced[CORE_MAX_NAME_BYTES + 2];
    game_name_material(bot->game, game_terrain_material(bot->game->terrain, cell), name);
    (void)snprintf(spaced, sizeof spaced, " %s ", name);
    return strstr(names, spaced) != NULL;
}

#define PLANTS " TallGrass Poppy Daisy Cornflower Lavender "
static bool is_open(const TestBot *bot, CoreCell cell) { return holds(bot, cell, " Air" PLANTS); }

static bool is_foot_of_tree(const TestBot *bot, CoreCell cell) {
    return holds(bot, cell, " OakTrunk BirchTrunk ") && is_open(bot, beside(cell, 1, 0, 0)) &&
           is_open(bot, beside(cell, -1, 0, 0)) && !is_open(bot, beside(cell, 1, -1, 0));
}

static bool is_bare_rock(const TestBot *bot, CoreCell cell) {
    bool is_bare = holds(bot, cell, " Stone ");
    for (int up = 1; is_bare && up < 9; up++) is_bare = is_open(bot, beside(cell, 0, up, 0));
    return is_bare;
}

static bool is_tall_grass(const TestBot *bot, CoreCell cell) {
    return holds(bot, cell, " TallGrass ");
}

static bool is_level_plot(const TestBot *bot, CoreCell cell) {
    for (int i = 0; i < 5 * 7; i++) {
        const CoreCell at = beside(cell, i % 5 - 2, 0, i / 5 - 2);
        if (!holds(bot, beside(at, 0, -1, 0), " Meadow ") || !is_open(bot, at)) return false;
    }
    return true;
}

static CoreCell find(const TestBot *bot, bool (*is_wanted)(const TestBot *, CoreCell)) {
    const CoreCell here = game_cell_at(test_bot_self(bot).position);
    for (int ring = 1; ring <= SEARCH_RADIUS; ring++)
        for (int z = -ring; z <= ring; z++)
            for (int x = -ring; x <= ring; x += abs(z) == ring ? 1 : 2 * ring)
                for (int y = 1 + ring / 3; y >= -1 - ring / 3; y--)
                    if (is_wanted(bot, beside(here, x, y, z))) return beside(here, x, y, z);
    give_up(bot, "find", "what it needs");
    return here;
}

static int slot_of(const TestBot *bot, const char *kind, int *count) {
    GameStacks stacks;
    game_read_stacks(bot->game, game_datum_of(game_find(bot->game, game_player(bot->game, 0))),
                     &stacks);
    int slot = -1;
    *count = 0;
    for (int i = stacks.count - 1; i >= 0; i--) {
        if (!stacks.at[i].kind || strcmp(stacks.at[i].kind->text, kind) != 0) continue;
        slot = i;
        *count += stacks.at[i].count;
    }
    return slot;
}

static int stock(const TestBot *bot, const char *kind) {
    int count;
    slot_of(bot, kind, &count);
    return count;
}

// ---- Moving and working

static void look_at(TestBot *bot, CoreVec3 target) {
    while (!test_bot_turn_to(bot, target, 12)) {
    }
}

static void tap(TestBot *bot, const char *button) {
    test_bot_tap(bot, button);
    test_bot_wait(bot, 0.3);
}

static CoreVec3 way_to(const TestBot *bot, CoreVec3 target) {
    const CoreVec3 here = test_bot_self(bot).position;
    return core_vec3(target.x - here.x, 0, target.z - here.z);
}

// It steps aside and jumps when it gets no nearer.
static void walk_to(TestBot *bot, CoreVec3 target, double reach) {
    const double end = test_bot_seconds(bot) + PATIENCE;
    for (double gap, last = INFINITY; (gap = core_vec3_length(way_to(bot, target))) > reach;) {
        if (test_bot_seconds(bot) > end) give_up(bot, "get", "further");
        if (gap > 1.5) look_at(bot, core_vec3(target.x, test_bot_self(bot).position.y, target.z));
        const CoreVec3 way = way_to(bot, target);
        const bool is_stuck = gap > last - 0.01 && gap > 1;
        test_bot_hold(bot, "Jump", is_stuck);
        test_bot_walk(bot, is_stuck ? core_vec3(way.x - way.z, 0, way.z + way.x) : way);
        test_bot_run(bot, is_stuck ? 20 : gap > reach + 3 ? 30 : gap > reach + 1 ? 10 : 1);
        last = is_stuck ? INFINITY : gap;
    }
    test_bot_hold(bot, "Jump", false);
    test_bot_walk(bot, core_vec3(0, 0, 0));
}

static void dig(TestBot *bot, CoreCell cell, double height) {
    for (int tick = 0; !holds(bot, cell, " Air "); tick++) {
        if (tick > PATIENCE * GAME_TICKS_PER_SECOND) give_up(bot, "dig", "a cell");
        if (tick % GAME_TICKS_PER_SECOND == 0) // It may have dug the ground from under itself.
            look_at(bot, core_vec3(cell.x + 0.5, cell.y + height, cell.z + 0.5));
        test_bot_hold(bot, "Fire", true);
        test_bot_run(bot, 1);
    }
    test_bot_hold(bot, "Fire", false);
    test_bot_wait(bot, 0.25);
}

static void send(TestBot *bot, GameInputKind kind, const char *text, const char *other) {
    const GameInputEvent event = {.kind = kind, .text = text, .other = other};
    CoreError error;
    if (!game_check_screen_input(bot->game, &event, &error) ||
        !engine_game_send(bot->session, &event, &error))
        give_up(bot, "work a screen:", error.message);
    test_bot_wait(bot, 0.4);
}

static void drag(TestBot *bot, const char *kind, const char *to) {
    int count;
    char from[32];
    const int slot = slot_of(bot, kind, &count);
    if (slot < 0) give_up(bot, "use its", kind);
    (void)snprintf(from, sizeof from, "Player:%d", slot);
    send(bot, GAME_INPUT_DRAG, from, to);
}

static void take_in_hand(TestBot *bot, const char *kind) {
    int count, slot = slot_of(bot, kind, &count);
    if (slot < 0 || slot >= HOTBAR) {
        tap(bot, "Inventory");
        drag(bot, kind, "Player:8");
        tap(bot, "Inventory");
        slot = HOTBAR - 1;
    }
    if (test_bot_own(bot, "Hand") != slot) tap(bot, (char[]){(char)('1' + slot), '\0'});
}

static void craft(TestBot *bot, const char *recipe, int times) {
    char choice[64];
    (void)snprintf(choice, sizeof choice, "Choose %s", recipe);
    tap(bot, "Inventory");
    send(bot, GAME_INPUT_CLICK, choice, NULL);
    while (times-- > 0) send(bot, GAME_INPUT_CLICK, "Craft", NULL);
    tap(bot, "Inventory");
}

static void apply_at(TestBot *bot, const char *kind, CoreVec3 target) {
    take_in_hand(bot, kind);
    look_at(bot, target);
    tap(bot, "Build");
}

static CoreVec3 floor_of(CoreCell cell) { return core_vec3(cell.x + 0.5, cell.y, cell.z + 0.5); }

static void build(TestBot *bot, const char *kind, CoreCell cell, CoreVec3 face) {
    apply_at(bot, kind, face);
    if (is_open(bot, cell)) give_up(bot, "build its", kind);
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
    while (stock(bot, "Log") < logs) {
        const CoreCell trunk = find(bot, is_foot_of_tree);
        walk_to(bot, middle(trunk), 1.8);
        dig(bot, trunk, 0.7);
        gather(bot);
    }
}

static void quarry(TestBot *bot, int cobbles) {
    take_in_hand(bot, "WoodPick");
    while (stock(bot, "Cobble") < cobbles) {
        const CoreCell rock = find(bot, is_bare_rock);
        walk_to(bot, middle(rock), 1.6);
        dig(bot, rock, 0.9);
    }
}

static void hunt_sheep(TestBot *bot, int wool) {
    take_in_hand(bot, "StoneSword");
    const double end = test_bot_seconds(bot) + 3 * PATIENCE;
    for (GameObjectInfo sheep; stock(bot, "Wool") < wool;) {
        if (isinf(test_bot_nearest(bot, "Sheep", &sheep)) || test_bot_seconds(bot) > end)
            give_up(bot, "get", "wool");
        walk_to(bot, sheep.position, 2);
        if (test_bot_nearest(bot, "Sheep", &sheep) > 3) continue;
        look_at(bot, sheep.position);
        tap(bot, "Fire");
        if (!game_find(bot->game, sheep.id)) gather(bot);
    }
}

static void smelt(TestBot *bot, CoreCell furnace, const char *kind, int seconds) {
    look_at(bot, middle(furnace));
    tap(bot, "Use");
    drag(bot, kind, "cell:0");
    test_bot_wait(bot, seconds);
    send(bot, GAME_INPUT_MOVE, "cell:2", NULL);
    send(bot, GAME_INPUT_CLOSE, "", NULL);
}

// Five cells square, round `home`, with a doorway to the south.
static void raise_hut(TestBot *bot, CoreCell home) {
    for (int i = 0; i < 2 * 25; i++) {
        const int x = i % 5 - 2, y = i / 25, z = i / 5 % 5 - 2;
        if ((abs(x) == 2) == (abs(z) == 2) || (x == 0 && z == 2)) continue;
        build(bot, "Planks", beside(home, x, y, z), floor_of(beside(home, x, y, z)));
    }
    // The top of the wall shows only at the height of a jump. The roof grows from there.
    const CoreCell eave = beside(home, 0, 2, -2);
    test_bot_tap(bot, "Jump");
    test_bot_run(bot, 12);
    build(bot, "Planks", eave, floor_of(eave));
    for (int i = 0; i < 9; i++) {
        const int x = (i % 3 + 1) % 3 - 1, z = i / 3 - 1;
        const CoreCell cell = beside(home, x, 2, z);
        walk_to(bot, middle(beside(home, x, 0, z < 1 ? z + 1 : z)), 0.2);
        build(bot, "Planks", cell,
              core_vec3_add(middle(cell), core_vec3(-0.5 * x, -0.3, x ? 0 : -0.5)));
    }
    walk_to(bot, middle(home), 0.2);
}

static void weed(TestBot *bot, CoreCell home) {
    for (int i = 0; i < 5 * 7; i++) {
        const CoreCell cell = beside(home, i % 5 - 2, 0, i / 5 - 2);
        if (holds(bot, cell, PLANTS)) dig(bot, cell, 0.3);
    }
}

static void sow(TestBot *bot, CoreCell home) {
    while (!stock(bot, "Seeds")) {
        const CoreCell grass = find(bot, is_tall_grass);
        walk_to(bot, middle(grass), 2);
        dig(bot, grass, 0.3);
    }
    walk_to(bot, middle(beside(home, 0, 0, 3)), 0.3);
    apply_at(bot, "Hoe", floor_of(beside(home, 2, 0, 4)));
    build(bot, "Seeds", beside(home, 2, 0, 4), floor_of(beside(home, 2, 0, 4)));
}

static double hour(const TestBot *bot) {
    const GameAttributes attributes = game_level_attributes(bot->game);
    for (int i = 0; i < attributes.count; i++)
        if (strcmp(attributes.at[i].name->text, "Hour") == 0)
            return gdl_number(&attributes.at[i].value);
    return NAN;
}

static void live_a_day(TestBot *bot) {
    test_bot_wait(bot, 1);
    fell_trees(bot, 19);
    craft(bot, "Planks", 17);
    craft(bot, "Stick", 3);
    craft(bot, "Workbench", 1);
    const CoreCell home = find(bot, is_level_plot);
    const CoreCell bench = beside(home, -1, 0, 4), furnace = beside(home, -1, 0, 0);
    walk_to(bot, middle(home), 0.2);
    weed(bot, home);
    build(bot, "Workbench", bench, floor_of(bench));
    craft(bot, "WoodPick", 1);

    quarry(bot, 15);
    walk_to(bot, middle(home), 0.2);
    const char *const goods[] = {"StonePick", "StoneSword", "Hoe", "Furnace", "WoodDoor"};
    for (size_t i = 0; i < CORE_COUNT(goods); i++) craft(bot, goods[i], 1);
    hunt_sheep(bot, 3);
    sow(bot, home);
    walk_to(bot, middle(home), 0.2);
    craft(bot, "Bed", 1);
    raise_hut(bot, home);
    build(bot, "WoodDoor", beside(home, 0, 0, 2), floor_of(beside(home, 0, 0, 2)));

    build(bot, "Furnace", furnace, floor_of(furnace));
    tap(bot, "Use");
    drag(bot, "Planks", "cell:1");
    send(bot, GAME_INPUT_CLOSE, "", NULL);
    smelt(bot, furnace, "Meat", 4 * stock(bot, "Meat") + 1);
    smelt(bot, furnace, "Log", 5);
    craft(bot, "Torch", 1);
    const CoreCell torch = beside(home, 0, 1, -1), bed = beside(home, 1, 0, 0);
    build(bot, "Torch", torch, core_vec3_add(middle(torch), core_vec3(0, 0, -0.5)));
    walk_to(bot, middle(beside(home, 1, 0, 1)), 0.2);
    build(bot, "Bed", bed, floor_of(bed));
    print_message("settled at %.0f s\n", test_bot_seconds(bot));

    while (hour(bot) < 19) test_bot_wait(bot, 1);
    apply_at(bot, "Roast", middle(beside(home, 0, 3, 0)));
    look_at(bot, floor_of(bed));
    tap(bot, "Use");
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
