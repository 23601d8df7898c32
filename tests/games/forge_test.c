// Forge as a whole: building, heat and collapse, in games that are won and lost.
#include "tests/support/bot.h"
#include "tests/support/testing.h"

#include <stdlib.h>

#define GAME VOXKILN_SOURCE_DIR "/scenes/forge/forge.gdl"
#define WINNING VOXKILN_SOURCE_DIR "/tests/games/forge_won.txt"
#define SHIPS "Sloop Bombard Dreadnought"

// The bot is no quicker than a person: it acts five times a second, and turns 60 degrees at most.
enum { TICKS_PER_ACT = 12, MOST_TURN = 60, LONGEST_WIN = 260, LONGEST_GAME = 400, ATTEMPTS = 8 };
enum { BUILD_TIME = 50, VOLLEY_EVERY = 11, WALL_CELLS = 37, GUN_RANGE = 80 };
enum { NORTH = 0, EAST = 90, SOUTH = 180, WEST = 270 };
enum { BRICK = 1, STONE = 2, IRON = 4 }; // The price of a block.

// ---- What the bot sees

static double forge_health(const TestBot *bot) {
    GameObjectInfo forge;
    return test_bot_nearest(bot, "Forge", &forge) < INFINITY
               ? test_bot_number(bot, forge.id, "Health")
               : 0;
}

static double bearing_of(CoreVec3 place) { return core_atan2_degrees(place.x, -place.z); }

static CoreVec3 from_forge(double bearing, double distance, double height) {
    return core_vec3_add(core_vec3(0.5, height, 0.5),
                         core_vec3_scale(core_vec3_from_angles(bearing, 0), distance));
}

static bool nearest_ship(const TestBot *bot, GameObjectInfo *ship) {
    TestSeen seen = test_bot_see(bot, SHIPS);
    CoreVec3 here = test_bot_self(bot).position;
    double least = GUN_RANGE;
    for (int i = 0; i < seen.count; i++) {
        double distance = core_vec3_length(core_vec3_subtract(seen.at[i].position, here));
        if (distance >= least || test_bot_number(bot, seen.at[i].id, "Afloat") != 1) continue;
        least = distance;
        *ship = seen.at[i];
    }
    return least < GUN_RANGE;
}

static double heat_at(const TestBot *bot, CoreCell cell) {
    return svo_heat_at(game_heat(bot->game), cell, (double)game_ticks(bot->game));
}

// ---- What it does

static void look_at(TestBot *bot, CoreVec3 target) {
    for (int i = 0; i < 4 && !test_bot_turn_to(bot, target, MOST_TURN); i++)
        test_bot_run(bot, TICKS_PER_ACT);
}

static void tap(TestBot *bot, const char *button) {
    test_bot_tap(bot, button);
    test_bot_run(bot, TICKS_PER_ACT);
}

// Walks round the forge, outside its walls, jumping over rubble.
static void go_round_to(TestBot *bot, double bearing) {
    for (int step = 0; step < 40; step++) {
        CoreVec3 here = test_bot_self(bot).position;
        double left = remainder(bearing - bearing_of(here), 360);
        CoreVec3 way = core_vec3_subtract(
            from_forge(bearing_of(here) + core_clamp_real(left, -20, 20), 15.5, here.y), here);
        if (core_vec3_length(way) < 1.5) break;
        test_bot_hold(bot, "Run", fabs(left) > 20);
        test_bot_walk(bot, way);
        test_bot_run(bot, TICKS_PER_ACT);
        if (core_vec3_length(core_vec3_subtract(test_bot_self(bot).position, here)) < 0.4)
            test_bot_tap(bot, "Jump");
    }
    test_bot_walk(bot, core_vec3(0, 0, 0));
}

static void build(TestBot *bot, const char *piece, int material, CoreVec3 site) {
    for (int i = 0; i < 2 && test_bot_own(bot, "BlockPrice") != material; i++) tap(bot, "Switch");
    look_at(bot, site);
    tap(bot, piece);
    if (test_bot_own(bot, "Price") >= 4 * material) tap(bot, "Build");
}

static void build_wall(TestBot *bot, int side, int material) {
    go_round_to(bot, side + 5);
    build(bot, "1", material, from_forge(side, 4, 0));
}

static void build_roof(TestBot *bot, int material) {
    build(bot, "2", material, from_forge(EAST, 0, -0.5));
}

static void build_tower(TestBot *bot, int corner, int material) {
    go_round_to(bot, corner);
    build(bot, "3", material, from_forge(corner, 10, 0));
}

// Three walls side by side, a plot to the west of the keep.
static void build_outwork(TestBot *bot, int material) {
    go_round_to(bot, WEST);
    for (int z = -4; z <= 4; z += 4) build(bot, "1", material, core_vec3(-9.5, 0, z + 0.5));
}

static void shoot(TestBot *bot, const GameObjectInfo *ship) {
    double bearing = bearing_of(ship->position);
    double aside = remainder(bearing_of(test_bot_self(bot).position) - bearing, 360);
    // Out of the line of fire, and never twice from one place, which rubble may hide.
    go_round_to(bot, bearing + copysign(fabs(aside) > 32 ? 24 : 40, aside));
    look_at(bot, core_vec3_add(ship->position, core_vec3(0, 4, 0)));
    tap(bot, "Fire");
    test_bot_wait(bot, 0.6);
}

// Mends the wall that faces the enemy once a volley has landed, and shoots for the rest of the
// time.
static void defend(TestBot *bot) {
    GameObjectInfo ship;
    if (!nearest_ship(bot, &ship)) {
        build_tower(bot, WEST - 45, STONE);
        build_wall(bot, SOUTH, STONE);
        build_tower(bot, EAST + 45, STONE);
        build_roof(bot, STONE);
        test_bot_wait(bot, 2);
        return;
    }
    double bearing = bearing_of(ship.position);
    int side = 90 * (int)round(bearing / 90);
    if (fabs(fmod(test_bot_seconds(bot) - BUILD_TIME, VOLLEY_EVERY) - 5.5) < 0.8) {
        if (remainder(side - WEST, 360) == 0)
            build_outwork(bot, STONE);
        else
            build_wall(bot, side, STONE);
        look_at(bot, from_forge(side, 3.5, 2));
        tap(bot, "Use");
        if (test_bot_own(bot, "Ore") > 250) build_roof(bot, STONE);
    }
    shoot(bot, &ship);
}

static bool is_on(const TestBot *bot) {
    return game_outcome(bot->game) == GAME_UNDECIDED && test_bot_seconds(bot) < LONGEST_GAME;
}

static void play(TestBot *bot, void (*decide)(TestBot *bot)) {
    for (double next_report = 0; is_on(bot); decide(bot)) {
        if (test_bot_seconds(bot) < next_report) continue;
        next_report = test_bot_seconds(bot) + 15;
        print_message("%3.0f s: forge %3.0f, health %3.0f, ore %3.0f, %d ships, %d guns\n",
                      test_bot_seconds(bot), forge_health(bot), test_bot_own(bot, "Health"),
                      test_bot_own(bot, "Ore"), test_bot_see(bot, SHIPS).count,
                      test_bot_see(bot, "Gun").count);
    }
}

// Each attempt starts a second later than the last, which makes it another game.
static bool record_a_win(int attempt) {
    TestBot bot = test_bot_start(GAME, 0, WINNING);
    test_bot_wait(&bot, 3 + attempt);
    build_roof(&bot, BRICK);
    build_wall(&bot, SOUTH, STONE);
    build_wall(&bot, WEST, IRON);
    build_wall(&bot, NORTH, STONE);
    build_tower(&bot, NORTH + 45, BRICK);
    build_tower(&bot, WEST - 45, STONE);
    build_outwork(&bot, BRICK);
    test_bot_wait(&bot, BUILD_TIME - test_bot_seconds(&bot));
    play(&bot, defend);
    bool has_won = game_outcome(bot.game) == GAME_WON && test_bot_seconds(&bot) <= LONGEST_WIN;
    test_bot_stop(&bot);
    return has_won;
}

// ---- The tests

// What happened to brick, stone and iron.
typedef struct {
    int of_kind[GAME_CLUMP_LANDED + 1];
    double hottest_hit;
} Tally;

static void count_happenings(const TestBot *bot, Tally *tally) {
    GameHappenings happenings = game_happenings(bot->game);
    for (int i = 0; i < happenings.count; i++) {
        const GameHappening *it = &happenings.at[i];
        const char *name = core_palette_get(engine_scene_palette(bot->scene), it->material)->name;
        if (strcmp(name, "Brick") != 0 && strcmp(name, "Stone") != 0 && strcmp(name, "Iron") != 0)
            continue;
        tally->of_kind[it->kind]++;
        if (it->kind == GAME_CELL_HIT) tally->hottest_hit = fmax(tally->hottest_hit, it->force);
    }
}

static void the_recording_wins_while_walls_glow_burst_and_fall(void **state) {
    (void)state;
    for (int attempt = 0; getenv("VOXKILN_UPDATE_GOLDEN") && attempt < ATTEMPTS; attempt++)
        if (record_a_win(attempt)) break;
    TestBot bot = test_bot_start(GAME, 0, NULL);
    CoreError error;
    engine_game_close(bot.session);
    bot.session = engine_game_open(bot.scene, &(EngineGameOptions){.input = WINNING}, &error);
    if (!bot.session) fail_msg("%s", error.message);
    bot.game = engine_game(bot.session);

    Tally tally = {0};
    while (is_on(&bot)) {
        test_bot_run(&bot, 1);
        count_happenings(&bot, &tally);
    }
    print_message("%.0f s, forge %.0f: %d blocks laid, %d hit, %d burst, %d landings\n",
                  test_bot_seconds(&bot), forge_health(&bot), tally.of_kind[GAME_CELL_PLACED],
                  tally.of_kind[GAME_CELL_HIT], tally.of_kind[GAME_CELL_BURST],
                  tally.of_kind[GAME_CLUMP_LANDED]);
    if (game_outcome(bot.game) != GAME_WON)
        fail_msg("%s no longer wins. If the game or the engine was meant to change, run this test "
                 "with VOXKILN_UPDATE_GOLDEN=1 to play it again.",
                 WINNING);
    assert_in_range(test_bot_seconds(&bot), 150, LONGEST_WIN);
    assert_true(tally.of_kind[GAME_CELL_PLACED] > 300);
    assert_true(tally.of_kind[GAME_CELL_HIT] > 5 && tally.hottest_hit > 0.6);
    assert_true(tally.of_kind[GAME_CELL_BURST] > 50);
    assert_true(tally.of_kind[GAME_CLUMP_LANDED] > 0);
    test_bot_stop(&bot);
}

static void do_nothing(TestBot *bot) { test_bot_wait(bot, 1); }

static void an_idle_player_is_safe_until_sunset_and_then_loses(void **state) {
    (void)state;
    TestBot bot = test_bot_start(GAME, 0, NULL);
    test_bot_wait(&bot, BUILD_TIME);
    assert_close(forge_health(&bot), 400, 0);
    play(&bot, do_nothing);
    assert_int_equal(game_outcome(bot.game), GAME_LOST);
    assert_close(forge_health(&bot), 0, 0);
    assert_in_range(test_bot_seconds(&bot), BUILD_TIME + 20, 130);
    test_bot_stop(&bot);
}

static void only_shoot(TestBot *bot) {
    GameObjectInfo ship;
    if (nearest_ship(bot, &ship)) {
        shoot(bot, &ship);
    } else {
        do_nothing(bot);
    }
}

static void only_raise_towers(TestBot *bot) {
    for (int corner = 45; corner < 360; corner += 90) build_tower(bot, corner, BRICK);
}

static void towers_with_no_walls_lose(void **state) {
    (void)state;
    TestBot bot = test_bot_start(GAME, 0, NULL);
    play(&bot, only_raise_towers);
    assert_int_equal(game_outcome(bot.game), GAME_LOST);
    test_bot_stop(&bot);
}

static void shooting_with_no_fort_loses(void **state) {
    (void)state;
    TestBot bot = test_bot_start(GAME, 0, NULL);
    play(&bot, only_shoot);
    assert_int_equal(game_outcome(bot.game), GAME_LOST);
    test_bot_stop(&bot);
}

static void a_wall_is_paid_for_starts_hot_and_can_be_quenched_and_mended(void **state) {
    (void)state;
    const CoreCell middle = core_cell(3, 2, 0);
    TestBot bot = test_bot_start(GAME, 0, NULL);
    test_bot_wait(&bot, 1);
    double ore = test_bot_own(&bot, "Ore"), start = test_bot_seconds(&bot);
    build_wall(&bot, EAST, IRON);
    test_bot_wait(&bot, 1);
    double earned = 5 * (test_bot_seconds(&bot) - start);
    assert_close(test_bot_own(&bot, "Ore"), ore + earned - WALL_CELLS * IRON, 2);
    assert_close(heat_at(&bot, middle), 0.9, 0.01);

    look_at(&bot, from_forge(EAST, 3.5, 2.5));
    tap(&bot, "Use");
    assert_close(heat_at(&bot, middle), 0, 0.01);
    assert_close(test_bot_own(&bot, "Price"), 0, 0);
    tap(&bot, "Dig");
    look_at(&bot, from_forge(EAST, 4, 0));
    test_bot_wait(&bot, 0.2);
    assert_close(test_bot_own(&bot, "Price"), IRON, 0);
    tap(&bot, "Build");
    assert_close(test_bot_own(&bot, "Price"), 0, 0);
    test_bot_stop(&bot);
}

static void a_restart_clears_the_yard(void **state) {
    (void)state;
    TestBot bot = test_bot_start(GAME, 0, NULL);
    test_bot_wait(&bot, 1);
    build_wall(&bot, EAST, STONE);
    test_bot_wait(&bot, 1);
    assert_close(test_bot_own(&bot, "Price"), 0, 0);
    CoreError error;
    assert_true(engine_game_restart(bot.session, &error));
    bot.game = engine_game(bot.session);
    look_at(&bot, from_forge(EAST, 4, 0));
    test_bot_wait(&bot, 1);
    assert_close(test_bot_own(&bot, "Price"), WALL_CELLS * STONE, 0);
    test_bot_stop(&bot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_is_paid_for_starts_hot_and_can_be_quenched_and_mended),
        cmocka_unit_test(a_restart_clears_the_yard),
        cmocka_unit_test(an_idle_player_is_safe_until_sunset_and_then_loses),
        cmocka_unit_test(towers_with_no_walls_lose),
        cmocka_unit_test(shooting_with_no_fort_loses),
        cmocka_unit_test(the_recording_wins_while_walls_glow_burst_and_fall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
