// Nightfall as a whole: what guards see and hear, and burglaries that succeed and fail.
#include "tests/support/bot.h"
#include "tests/support/process.h"
#include "tests/support/shipped.h"
#include "tests/support/testing.h"

#include <stdlib.h>

#define GAME VOXKILN_SOURCE_DIR "/scenes/nightfall/nightfall.gdl"
#define WINNING VOXKILN_SOURCE_DIR "/tests/games/nightfall_won.txt"
#define GUARDS "Guard Sentry Steward"

// The bot is no quicker than a person: it acts five times a second, and turns 60 degrees at most.
enum { TICKS_PER_ACT = 12, MOST_TURN = 60, LONGEST_GAME = 300, ATTEMPTS = 60, TEXT_BYTES = 1024 };
enum { SUSPICIOUS = 35, SURE = 100 }; // A guard's "Alarm".

static double gap(CoreVec3 a, CoreVec3 b) {
    return core_vec3_length(core_vec3(a.x - b.x, 0, a.z - b.z));
}

static bool is_on(const TestBot *bot) {
    return game_outcome(bot->game) == GAME_UNDECIDED && test_bot_seconds(bot) < LONGEST_GAME;
}

// ---- The burglar

static void look_at(TestBot *bot, CoreVec3 target) {
    for (int i = 0; i < 4 && !test_bot_turn_to(bot, target, MOST_TURN); i++)
        test_bot_run(bot, TICKS_PER_ACT);
}

static void go(TestBot *bot, double x, double z) {
    CoreVec3 goal = core_vec3(x, 0, z);
    for (int step = 0; step < 100 && is_on(bot); step++) {
        double left = gap(test_bot_self(bot).position, goal);
        if (left < 0.3) break;
        goal.y = game_camera(bot->game, 0, 1, 70).position.y;
        look_at(bot, goal);
        test_bot_set_axis(bot, "Vertical", 1);
        test_bot_run(bot, left < 1.2 ? TICKS_PER_ACT / 3 : TICKS_PER_ACT);
    }
    test_bot_set_axis(bot, "Vertical", 0);
}

static void use(TestBot *bot, CoreVec3 place) {
    look_at(bot, place);
    test_bot_run(bot, TICKS_PER_ACT);
    test_bot_tap(bot, "Use");
    test_bot_run(bot, TICKS_PER_ACT);
}

static void use_nearest(TestBot *bot, const char *kinds) {
    GameObjectInfo thing;
    test_bot_nearest(bot, kinds, &thing);
    use(bot, core_vec3_add(thing.position, core_vec3(0, 0.1, 0)));
}

static void open_door(TestBot *bot) {
    GameObjectInfo door;
    test_bot_nearest(bot, "HouseDoor VaultDoor", &door);
    if (test_bot_number(bot, door.id, "IsOpen") == 0)
        use(bot, core_vec3_add(door.position, core_vec3(0, 0.8, 0)));
}

// Waits until no guard of these kinds is within `radius` of a place.
static void lurk(TestBot *bot, const char *kinds, double x, double z, double radius) {
    for (bool is_clear = false; !is_clear && is_on(bot); test_bot_run(bot, TICKS_PER_ACT)) {
        TestSeen guards = test_bot_see(bot, kinds);
        is_clear = true;
        for (int i = 0; i < guards.count; i++)
            is_clear &= gap(guards.at[i].position, core_vec3(x, 0, z)) > radius;
    }
}

static void climb_in(TestBot *bot) {
    go(bot, -17, -13);
    lurk(bot, "Guard", -19, -3, 14);
    go(bot, -17, -10);
    go(bot, -19.5, -2);
    go(bot, -19.5, 5);
    lurk(bot, "Steward", -7, 5, 7);
    go(bot, -15, 4.8);
}

static void fetch_the_key(TestBot *bot) {
    go(bot, -11.5, 3.5);
    use_nearest(bot, "Clock");
    go(bot, -8.5, 7);
    use_nearest(bot, "Candle");
    go(bot, -11, 7.8);
    lurk(bot, "Steward", -3, 11.5, 9);
    go(bot, -8.5, 8);
    open_door(bot);
    go(bot, -8.5, 11.2);
    go(bot, -4.5, 11.5);
    use_nearest(bot, "Sconce");
    go(bot, 4.5, 11.8);
    open_door(bot);
    go(bot, 4.5, 15);
    go(bot, 6.8, 15.5);
    use_nearest(bot, "Pearls");
    go(bot, 3.9, 19.3);
    use_nearest(bot, "Key");
}

static void rob_the_vault(TestBot *bot) {
    go(bot, 4.5, 14.8);
    lurk(bot, "Steward", 1, 11.5, 9);
    open_door(bot);
    go(bot, 4.5, 11.8);
    go(bot, -2.5, 11.8);
    open_door(bot);
    go(bot, -2.5, 15);
    use_nearest(bot, "Purse");
    go(bot, -3.6, 19.5);
    lurk(bot, "Steward", -9, 14, 17);
    use_nearest(bot, "Moonstone");
}

// By the vault's back door and the library, while the bell draws the guards to its front.
static void get_away(TestBot *bot) {
    go(bot, -4.3, 20.5);
    open_door(bot);
    go(bot, -7, 20.5);
    go(bot, -12, 19.8);
    use_nearest(bot, "Atlas");
    go(bot, -8.5, 18.8);
    go(bot, -8.5, 14.8);
    lurk(bot, "Steward", -6, 11.5, 5);
    open_door(bot);
    go(bot, -8.5, 11);
    open_door(bot);
    go(bot, -8.5, 7.5);
    go(bot, -11, 4.8);
    go(bot, -15, 4.8);
    lurk(bot, "Guard", -19, -3, 16);
    go(bot, -19.5, 5);
    go(bot, -19.5, -2);
    go(bot, -17, -10);
    go(bot, -17, -14);
    go(bot, -22, -24.5);
}

// Each attempt starts later than the last, and so meets the guards elsewhere on their rounds.
static bool record_a_clean_job(int attempt) {
    TestBot bot = test_bot_start(GAME, 0, WINNING);
    test_bot_wait(&bot, 2 + 3 * attempt);
    climb_in(&bot);
    fetch_the_key(&bot);
    rob_the_vault(&bot);
    get_away(&bot);
    CoreVec3 end = test_bot_self(&bot).position;
    print_message("%3.0f s: at %.0f, %.0f with %.0f\n", test_bot_seconds(&bot), end.x, end.z,
                  test_bot_own(&bot, "Haul"));
    bool is_clean = game_outcome(bot.game) == GAME_WON && isnan(test_bot_own(&bot, "Chases"));
    test_bot_stop(&bot);
    return is_clean;
}

// ---- Whole games

static void the_recording_wins_with_no_chase(void **state) {
    (void)state;
    for (int attempt = 0; getenv("VOXKILN_UPDATE_GOLDEN") && attempt < ATTEMPTS; attempt++)
        if (record_a_clean_job(attempt)) break;
    TestProcess run = test_voxkiln("run", (GAME), "--ticks", "18000", "--input", (WINNING));
    assert_string_equal(run.err, "");
    if (!strstr(run.out, "outcome     won"))
        fail_msg("%s no longer wins. If the game or the engine was meant to change, run this test "
                 "with VOXKILN_UPDATE_GOLDEN=1 to play it again.",
                 WINNING);
    assert_contains(run.out, "Haul = 1100");
    assert_contains(run.out, "Moonstone = true");
    assert_null(strstr(run.out, "Chases"));
    test_process_free(&run);
}

static void walking_up_to_the_front_door_gets_him_caught(void **state) {
    (void)state;
    TestBot bot = test_bot_start(GAME, 0, NULL);
    go(&bot, -5, -13);
    go(&bot, 0.5, -7);
    test_bot_wait(&bot, 5);
    assert_int_equal(game_outcome(bot.game), GAME_LOST);
    assert_true(test_bot_own(&bot, "Chases") >= 1);
    test_bot_stop(&bot);
}

static void every_guard_keeps_to_its_round_and_the_stewards_open_doors(void **state) {
    (void)state;
    TestBot bot = test_bot_start(GAME, 0, NULL);
    test_bot_run(&bot, 2);
    TestSeen guards = test_bot_see(&bot, "Guard Steward"), doors = test_bot_see(&bot, "HouseDoor");
    assert_int_equal(guards.count, 3);
    unsigned stops[3] = {0}, opened = 0, shut_again = 0;
    while (test_bot_seconds(&bot) < 110) {
        test_bot_wait(&bot, 0.5);
        for (int i = 0; i < guards.count; i++)
            stops[i] |= 1U << (int)test_bot_number(&bot, guards.at[i].id, "Stop");
        for (int i = 0; i < doors.count; i++) {
            if (test_bot_number(&bot, doors.at[i].id, "IsOpen") == 1)
                opened |= 1U << i;
            else
                shut_again |= opened & 1U << i;
        }
    }
    assert_int_equal(stops[0], 0xf);
    assert_int_equal(stops[1], 0x3f);
    assert_int_equal(stops[2], 0x3f);
    assert_int_equal(__builtin_popcount(shut_again), 5); // All that lie on the two rounds.
    // Nobody has seen him at the foot of the wall.
    assert_close(test_bot_own(&bot, "Suspicion"), 0, 0);
    assert_int_equal(game_outcome(bot.game), GAME_UNDECIDED);
    test_bot_stop(&bot);
}

static void the_summerhouse_is_climbed_by_its_steps(void **state) {
    (void)state;
    TestBot bot = test_bot_start(GAME, 0, NULL);
    go(&bot, -8, -24.5);
    go(&bot, 7, -24.5);
    go(&bot, 7, -15);
    go(&bot, 10, -13.5);
    go(&bot, 14.5, -13.5);
    assert_close(test_bot_self(&bot).position.y, 2.9, 0.01);
    test_bot_stop(&bot);
}

static void a_restart_hangs_the_doors_again(void **state) {
    (void)state;
    TestBot bot = test_bot_start(GAME, 0, NULL);
    test_bot_wait(&bot, 8);
    CoreError error;
    assert_true(engine_game_restart(bot.session, &error));
    bot.game = engine_game(bot.session);
    test_bot_wait(&bot, 0.5);
    TestSeen doors = test_bot_see(&bot, "HouseDoor VaultDoor");
    assert_int_equal(doors.count, 14);
    for (int i = 0; i < doors.count; i++)
        assert_close(test_bot_number(&bot, doors.at[i].id, "IsOpen"), 0, 0);
    test_bot_stop(&bot);
}

// ---- One guard, in a dark cellar

// The thief is at the origin, facing -Z. The guard stands `distance` ahead, facing him or not, and
// a street lamp may stand beside him.
static TestBot cellar(double distance, bool is_facing, bool has_lamp) {
    char text[TEXT_BYTES];
    (void)snprintf(
        text, sizeof text,
        "Include \"guards.gdl\"\n"
        "Landscape Cellar = Box((-40, 0, -40) (40, 5, 40) AirVoxel \"#888\")\n"
        "Level Cellar = (Landscape = Cellar PlayerSpawnPoint = (0, 1, 0))\n"
        "NPC Sentry = (Extends = Guard Attr = (\"Watches\" = (0, 0, %d)))\n"
        "Handler SetUp = On(\"Entered\") Let(post, (0, 1, %f)) Sequence(Condition(Self == Level)\n"
        "  Action Level.Spawn(\"Sentry\", post, List(post))\n"
        "  Condition(%s) Action Level.Spawn(\"StreetLamp\", (1, 2.4, -1)))\n",
        is_facing ? 1 : -1, -distance, has_lamp ? "true" : "false");
    test_write_text("cellar.gdl", text);
    TestBot bot = test_bot_start("cellar.gdl", 0, NULL);
    test_bot_run(&bot, 2);
    return bot;
}

static GameObjectInfo sentry(const TestBot *bot) { return test_bot_see(bot, "Sentry").at[0]; }

static double alarm_after(TestBot *bot, double seconds) {
    test_bot_wait(bot, seconds);
    return test_bot_number(bot, sentry(bot).id, "Alarm");
}

static int farthest_seen(bool is_facing, bool has_lamp) {
    int distance = 26;
    for (bool is_seen = false; !is_seen && --distance > 1;) {
        TestBot bot = cellar(distance, is_facing, has_lamp);
        is_seen = alarm_after(&bot, 1) > 0;
        test_bot_stop(&bot);
    }
    return distance;
}

static void a_lit_thief_is_seen_from_farther_than_one_in_the_dark(void **state) {
    (void)state;
    int lit = farthest_seen(true, true), dark = farthest_seen(true, false);
    print_message("seen from %d cells by a lamp, and %d in the dark\n", lit, dark);
    assert_in_range(lit, 20, 22);
    assert_in_range(dark, 3, 6); // By the guard's own lantern.
    assert_int_equal(farthest_seen(false, true), 1);
}

static void putting_out_the_lamp_hides_him(void **state) {
    (void)state;
    TestBot bot = cellar(20, true, true);
    use_nearest(&bot, "StreetLamp");
    assert_true(test_bot_own(&bot, "Suspicion") > 0);
    assert_close(alarm_after(&bot, 4), 0, 0);
    assert_close(test_bot_own(&bot, "SeenFrom"), 1.5, 0);
    use_nearest(&bot, "StreetLamp");
    assert_close(alarm_after(&bot, 4), SURE, 0);
    test_bot_stop(&bot);
}

static void running_is_heard_and_walking_is_not(void **state) {
    (void)state;
    for (int is_running = 0; is_running < 2; is_running++) {
        TestBot bot = cellar(7, false, false);
        test_bot_hold(&bot, "Run", is_running);
        go(&bot, 0, -3);
        assert_int_equal(alarm_after(&bot, 0.1) >= SUSPICIOUS, is_running);
        test_bot_stop(&bot);
    }
}

static void a_pebble_draws_a_guard_away_for_a_while(void **state) {
    (void)state;
    TestBot bot = cellar(12, true, false);
    CoreVec3 post = sentry(&bot).position;
    look_at(&bot, core_vec3(10, 1.6, -14));
    test_bot_tap(&bot, "Fire");
    assert_in_range(alarm_after(&bot, 5), SUSPICIOUS, SURE - 1);
    assert_true(sentry(&bot).position.x > 4);
    assert_close(test_bot_own(&bot, "Pebbles"), 5, 0);
    assert_close(alarm_after(&bot, 15), 0, 0);
    assert_true(gap(sentry(&bot).position, post) < 1);
    test_bot_stop(&bot);
}

static void a_chase_catches_him_unless_he_runs_into_the_dark(void **state) {
    (void)state;
    for (int is_running = 0; is_running < 2; is_running++) {
        TestBot bot = cellar(8, true, true);
        while (alarm_after(&bot, 0.1) < SURE && is_on(&bot)) {
        }
        test_bot_hold(&bot, "Run", true);
        if (is_running) go(&bot, 0, 36);
        double alarm = alarm_after(&bot, 30);
        assert_int_equal(game_outcome(bot.game), is_running ? GAME_UNDECIDED : GAME_LOST);
        assert_close(alarm, is_running ? 0 : SURE, 0);
        test_bot_stop(&bot);
    }
}

static int enter_a_copy_of_the_game(void **state) { return test_enter_copy_of(state, "nightfall"); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lit_thief_is_seen_from_farther_than_one_in_the_dark),
        cmocka_unit_test(putting_out_the_lamp_hides_him),
        cmocka_unit_test(running_is_heard_and_walking_is_not),
        cmocka_unit_test(a_pebble_draws_a_guard_away_for_a_while),
        cmocka_unit_test(a_chase_catches_him_unless_he_runs_into_the_dark),
        cmocka_unit_test(the_summerhouse_is_climbed_by_its_steps),
        cmocka_unit_test(a_restart_hangs_the_doors_again),
        cmocka_unit_test(every_guard_keeps_to_its_round_and_the_stewards_open_doors),
        cmocka_unit_test(walking_up_to_the_front_door_gets_him_caught),
        cmocka_unit_test(the_recording_wins_with_no_chase),
    };
    return cmocka_run_group_tests(tests, enter_a_copy_of_the_game, test_leave_folder);
}
