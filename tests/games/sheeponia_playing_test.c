// Carl of Sheeponia as a whole: its start, and games that are won and lost.
#include "tests/support/bot.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <stdlib.h>

#define GAME VOXKILN_SOURCE_DIR "/scenes/sheeponia/sheeponia.gdl"
#define WINNING VOXKILN_SOURCE_DIR "/tests/games/sheeponia_won.txt"
#define LOSING VOXKILN_SOURCE_DIR "/tests/games/sheeponia_lost.txt"
#define WOLVES "Wolf Raider Rustler MoonWolf GreatWolf"
#define SHEEP "Sheep MoonSheep"

// The bot is no quicker than a person: it decides five times a second, and turns 60 degrees at
// most.
enum { TICKS_PER_DECISION = 12, MOST_TURN = 60, LONGEST_GAME = 480, ATTEMPTS = 8 };

static double health(const TestBot *bot) {
    return test_bot_number(bot, game_player(bot->game, 0), "Health");
}

static CoreVec3 way_to(const TestBot *bot, const GameObjectInfo *thing) {
    return core_vec3_subtract(thing->position, test_bot_self(bot).position);
}

// The first that applies: out of a meteor's ring, through the gate, away from teeth, to a bandage,
// back to the flock.
static CoreVec3 choose_way(const TestBot *bot) {
    GameObjectInfo thing;
    if (test_bot_nearest(bot, "Mark", &thing) < 5) return core_vec3_scale(way_to(bot, &thing), -1);
    if (test_bot_nearest(bot, "Gate", &thing) < INFINITY) return way_to(bot, &thing);
    if (test_bot_nearest(bot, "GreatWolf", &thing) < 9 || test_bot_nearest(bot, WOLVES, &thing) < 5)
        return core_vec3_scale(way_to(bot, &thing), -1);
    if (health(bot) < 85 && test_bot_nearest(bot, "Wool Cheese", &thing) < 30)
        return way_to(bot, &thing);
    double to_flock = test_bot_nearest(bot, SHEEP, &thing);
    return to_flock > 10 && to_flock < 60 ? way_to(bot, &thing) : core_vec3(0, 0, 0);
}

// The rifle from afar and the sword close up, and never with a sheep in the way.
static void fight(TestBot *bot) {
    GameObjectInfo wolf, aimed = {.kind = ""};
    double distance = test_bot_nearest(bot, WOLVES, &wolf);
    bool has_ammo = test_bot_number(bot, test_bot_item(bot, "Rifle"), "Ammo") > 0;
    bool wants_rifle = has_ammo && distance > 6;
    test_bot_hold(bot, "1", wants_rifle);
    test_bot_hold(bot, "2", !wants_rifle);
    if (distance > 25 || !test_bot_turn_to(bot, wolf.position, MOST_TURN)) return;
    CoreVec3 eye = game_camera(bot->game, 0, 1, 70).position;
    CoreVec3 way = core_vec3_normalize(core_vec3_subtract(wolf.position, eye));
    game_object_info(bot->game, game_pick(bot->game, 0, eye, way, wants_rifle ? 25 : 4), &aimed);
    if (aimed.id.number && !strstr(aimed.kind, "Sheep")) test_bot_tap(bot, "Fire");
}

static void play_with_care(TestBot *bot) {
    fight(bot);
    test_bot_walk(bot, choose_way(bot));
}

// Runs at the wolves, shoots one, and then drops his guard.
static void play_rashly(TestBot *bot) {
    GameObjectInfo wolf;
    double distance = test_bot_nearest(bot, WOLVES, &wolf);
    bool is_going = distance > 12 && distance < 60 && health(bot) == 100;
    if (is_going) test_bot_turn_to(bot, wolf.position, MOST_TURN);
    test_bot_walk(bot, is_going ? way_to(bot, &wolf) : core_vec3(0, 0, 0));
    if (distance <= 12 && test_bot_number(bot, test_bot_item(bot, "Rifle"), "Ammo") == 8)
        test_bot_tap(bot, "Fire");
}

static void report(const TestBot *bot) {
    print_message("%3.0f s in %s: health %3.0f, %2.0f cartridges, %2.0f sheep, %2d wolves\n",
                  test_bot_seconds(bot), game_level(bot->game)->name, health(bot),
                  test_bot_number(bot, test_bot_item(bot, "Rifle"), "Ammo"),
                  test_bot_number(bot, game_player(bot->game, 0), "Flock"),
                  test_bot_see(bot, WOLVES).count);
}

// Each attempt starts with a step in another direction, which makes it another game.
static void record(const char *path, void (*decide)(TestBot *bot), GameOutcome wanted) {
    GameOutcome outcome = GAME_UNDECIDED;
    for (int attempt = 0; attempt < ATTEMPTS && outcome != wanted; attempt++) {
        TestBot bot = test_bot_start(GAME, 0, path);
        test_bot_walk(
            &bot, core_vec3_from_angles(test_bot_self(&bot).yaw + attempt * 360.0 / ATTEMPTS, 0));
        test_bot_wait(&bot, 2);
        while (game_outcome(bot.game) == GAME_UNDECIDED && test_bot_seconds(&bot) < LONGEST_GAME) {
            if (game_ticks(bot.game) % (30L * GAME_TICKS_PER_SECOND) == 0) report(&bot);
            decide(&bot);
            test_bot_run(&bot,
                         TICKS_PER_DECISION - (int)(game_ticks(bot.game) % TICKS_PER_DECISION));
        }
        report(&bot);
        outcome = game_outcome(bot.game);
        test_bot_stop(&bot);
    }
}

// Returns the seconds that the game took.
static long replay(const char *path, const char *ending) {
    TestProcess run = test_voxkiln("run", (GAME), "--ticks", "30000", "--input", path);
    assert_string_equal(run.err, "");
    if (!strstr(run.out, ending))
        fail_msg("%s no longer ends as it did. If the game or the engine was meant to change, run "
                 "this test with VOXKILN_UPDATE_GOLDEN=1 to play it again.\n%s",
                 path, run.out);
    long ticks = strtol(run.out + strlen("ticks"), NULL, 10);
    test_process_free(&run);
    return ticks / GAME_TICKS_PER_SECOND;
}

static void one_recording_wins(void **state) {
    (void)state;
    if (getenv("VOXKILN_UPDATE_GOLDEN")) record(WINNING, play_with_care, GAME_WON);
    assert_in_range(replay(WINNING, "Moon\noutcome     won"), 4 * 60, 6 * 60);
}

static void one_recording_loses(void **state) {
    (void)state;
    if (getenv("VOXKILN_UPDATE_GOLDEN")) record(LOSING, play_rashly, GAME_LOST);
    assert_in_range(replay(LOSING, "Valley\noutcome     lost"), 5, 180);
}

// Within the view's width, and with no cell in the way of its back.
static int count_in_sight(TestBot *bot, const char *kinds) {
    TestSeen seen = test_bot_see(bot, kinds);
    CoreVec3 eye = game_camera(bot->game, 0, 1, 70).position;
    CoreVec3 ahead = core_vec3_from_angles(test_bot_self(bot).yaw, 0);
    int count = 0;
    for (int i = 0; i < seen.count; i++) {
        CoreVec3 back = core_vec3_add(seen.at[i].position, core_vec3(0, 0.4, 0));
        CoreVec3 way = core_vec3_normalize(core_vec3_subtract(back, eye));
        count += core_vec3_dot(way, ahead) > core_cos_degrees(48) &&
                 game_pick(bot->game, 0, eye, way, 40).number != 0;
    }
    return count;
}

static void ten_sheep_and_a_wolf_are_in_sight_of_the_start(void **state) {
    (void)state;
    TestBot bot = test_bot_start(GAME, 0, NULL);
    test_bot_wait(&bot, 1.5);
    assert_in_range(count_in_sight(&bot, SHEEP), 10, 30);
    assert_in_range(count_in_sight(&bot, WOLVES), 1, 2);
    test_bot_stop(&bot);
}

static void an_idle_player_is_safe_for_half_a_minute_but_loses_in_the_end(void **state) {
    (void)state;
    TestBot bot = test_bot_start(GAME, 0, NULL);
    while (health(&bot) == 100 && test_bot_seconds(&bot) < LONGEST_GAME) test_bot_run(&bot, 1);
    double first_bite = test_bot_seconds(&bot);
    test_bot_wait(&bot, LONGEST_GAME - first_bite);
    print_message("first bitten at %.0f s, dead at %.0f s\n", first_bite, test_bot_seconds(&bot));
    assert_true(first_bite > 30);
    assert_int_equal(game_outcome(bot.game), GAME_LOST);
    test_bot_stop(&bot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_sheep_and_a_wolf_are_in_sight_of_the_start),
        cmocka_unit_test(an_idle_player_is_safe_for_half_a_minute_but_loses_in_the_end),
        cmocka_unit_test(one_recording_wins),
        cmocka_unit_test(one_recording_loses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
