// The tower defence as a whole, played with its pointer and its buttons.
#include "tests/support/process.h"
#include "tests/support/settler.h"
#include "tests/support/testing.h"

#include <stdlib.h>

#define GAME VOXKILN_SOURCE_DIR "/scenes/tower-defence.gdl"
#define WINNING (VOXKILN_SOURCE_DIR "/tests/games/tower_defence_won.txt")

enum { LONGEST_GAME = 600, START_GOLD = 130 };

// Builds a tower on a cell, or with no kind, upgrades the one that is there.
typedef struct {
    const char *kind;
    int x, z, price;
} Step;

static const Step good_plan[] = {
    {"Archer", -6, 0, 40},  {"Archer", -5, -2, 40}, {"Archer", 1, -2, 40}, {"Cannon", -7, 2, 70},
    {NULL, -6, 0, 40},      {"Frost", -4, 2, 50},   {NULL, -5, -2, 40},    {NULL, -7, 2, 70},
    {"Storm", -1, -1, 100}, {NULL, -6, 0, 80},      {NULL, -1, -1, 100},   {NULL, -7, 2, 140},
    {NULL, -1, -1, 200},    {NULL, -5, -2, 80},     {"Frost", 2, -2, 50},  {NULL, 1, -2, 40},
    {NULL, 1, -2, 80},      {"Cannon", 3, -1, 70},  {NULL, 3, -1, 70},     {NULL, 3, -1, 140},
    {"Storm", 0, 1, 100},   {NULL, 0, 1, 100},      {NULL, 0, 1, 200},
};

// False if there is no such button now, or it is not enabled.
static bool click(TestBot *bot, const char *button) {
    const GameInputEvent event = {.kind = GAME_INPUT_CLICK, .text = button};
    CoreError error;
    if (!game_check_screen_input(bot->game, &event, &error)) return false;
    if (!engine_game_send(bot->session, &event, &error)) fail_msg("%s", error.message);
    test_bot_wait(bot, 0.3);
    return true;
}

static void click_on(TestBot *bot, CoreVec3 point) {
    const CoreCamera camera = game_camera(bot->game, 0, 1, CORE_DEFAULT_FOV);
    const CoreVec3 way = core_vec3_subtract(point, camera.position);
    const double half = core_vec3_dot(way, camera.forward) * core_camera_pixel_size(&camera, 2);
    test_bot_set_axis(bot, "Pointer X", round(1e3 * core_vec3_dot(way, camera.right) / half) / 1e3);
    test_bot_set_axis(bot, "Pointer Y", round(1e3 * core_vec3_dot(way, camera.up) / half) / 1e3);
    test_bot_wait(bot, 0.3);
    test_bot_tap(bot, "Fire");
}

static void take_step(TestBot *bot, Step step) {
    if (step.kind) {
        test_bot_tap(bot, "Build"); // Puts down what is picked.
        assert_true(click(bot, step.kind));
    }
    click_on(bot, core_vec3(step.x + 0.5, step.kind ? 0 : 1, step.z + 0.5));
    if (!step.kind) assert_true(click(bot, "Upgrade"));
}

static int count_towers(const TestBot *bot) {
    return test_bot_see(bot, "Archer Cannon Frost Storm").count;
}

// It spends its gold as soon as it can, and calls each wave once the last is beaten.
static void play(TestBot *bot, const Step *plan, size_t steps) {
    size_t done = 0;
    test_bot_wait(bot, 1);
    while (game_outcome(bot->game) == GAME_UNDECIDED && test_bot_seconds(bot) < LONGEST_GAME) {
        if (done < steps && test_level_number(bot, "Gold") >= plan[done].price)
            take_step(bot, plan[done++]);
        else if (test_bot_see(bot, "Goblin Wolf Bat Knight Ogre").count == 0 && click(bot, "Next"))
            print_message("%3.0f s: wave %.0f, %.0f lives, %zu steps, %.0f gold\n",
                          test_bot_seconds(bot), test_level_number(bot, "Wave"),
                          test_level_number(bot, "Lives"), done, test_level_number(bot, "Gold"));
        else
            test_bot_wait(bot, 0.5);
    }
}

static void the_recording_wins(void **state) {
    (void)state;
    if (getenv("VOXKILN_UPDATE_GOLDEN")) {
        TestBot bot = test_bot_start(GAME, 0, WINNING);
        play(&bot, good_plan, CORE_COUNT(good_plan));
        print_message("%.0f s: %.0f lives\n", test_bot_seconds(&bot),
                      test_level_number(&bot, "Lives"));
        test_bot_stop(&bot);
    }
    assert_outcome(test_voxkiln("new", "mine", "--template", "tower-defence"), 0, "mine/game.gdl");
    TestProcess run = test_voxkiln("run", "mine", "--input", WINNING, "--ticks", "36000");
    assert_string_equal(run.err, "");
    assert_outcome(run, 0, "outcome     won");
}

static void a_few_towers_hold_only_the_first_waves(void **state) {
    (void)state;
    TestBot bot = test_bot_start(GAME, 0, NULL);
    play(&bot, good_plan, 3);
    assert_int_equal(game_outcome(bot.game), GAME_LOST);
    assert_in_range(test_level_number(&bot, "Wave"), 3, 6);

    assert_true(engine_game_restart(bot.session, &(CoreError){0}));
    bot.game = engine_game(bot.session);
    test_bot_run(&bot, 1);
    assert_int_equal(count_towers(&bot), 0);
    assert_true(test_level_number(&bot, "Gold") == START_GOLD);
    test_bot_stop(&bot);
}

// Inside the road's first two bends. It builds so many, and upgrades them fully before the next.
static void play_one_kind(TestBot *bot, Step tower, int batch) {
    enum { SITES = 20 };
    static const int across[] = {4, 2, 3, 0, 1};
    Step plan[3 * SITES];
    for (int i = 0; i < 3 * SITES; i++) {
        const int site = i / (3 * batch) * batch + i % batch, rank = i / batch % 3;
        const int x = across[site / 2 % 5], row = site / 10 * 2;
        plan[i] = (Step){rank ? NULL : tower.kind, site % 2 ? 3 - x : x - 8,
                         site % 2 ? row - 3 : 2 - row, tower.price * (rank ? rank : 1)};
    }
    play(bot, plan, CORE_COUNT(plan));
}

static void no_one_kind_of_tower_wins_alone(void **state) {
    (void)state;
    static const Step towers[] = {{"Archer", .price = 40},
                                  {"Cannon", .price = 70},
                                  {"Frost", .price = 50},
                                  {"Storm", .price = 100}};
    for (size_t i = 0; i < CORE_COUNT(towers); i++) {
        TestBot bot = test_bot_start(GAME, 0, NULL);
        play_one_kind(&bot, towers[i], 10); // That gets further than 1, 2 or 4.
        assert_int_equal(game_outcome(bot.game), GAME_LOST);
        assert_in_range(count_towers(&bot), 3, 20);
        test_bot_stop(&bot);
    }
}

static void towers_cost_gold_and_need_free_grass(void **state) {
    (void)state;
    TestBot bot = test_bot_start(GAME, 0, NULL);
    take_step(&bot, (Step){"Storm", .x = -2, .z = 0});  // The road.
    take_step(&bot, (Step){"Storm", .x = 10, .z = -6}); // The pond.
    assert_int_equal(count_towers(&bot), 0);
    take_step(&bot, (Step){"Storm", .x = 0, .z = 0});
    take_step(&bot, (Step){"Archer", .x = 2, .z = 0});
    assert_true(count_towers(&bot) == 1 && test_level_number(&bot, "Gold") == START_GOLD - 100);
    click_on(&bot, core_vec3(0.5, 1, 0.5));
    assert_false(click(&bot, "Upgrade"));
    assert_true(click(&bot, "Sell"));
    assert_true(count_towers(&bot) == 0 && test_level_number(&bot, "Gold") == START_GOLD - 30);
    assert_true(click(&bot, "Guide") && game_is_paused(bot.game));
    assert_true(!click(&bot, "Next") && click(&bot, "Back") && click(&bot, "Next"));
    test_bot_stop(&bot);
}

static void friends_share_the_gold_and_the_field(void **state) {
    (void)state;
    test_write_text("in", "1 player 1 join Ada\n2 player 1 click Archer\n3 player 1 press Fire\n"
                          "5 player 1 away\n5 away\n7 join\n");
    TestProcess run =
        test_voxkiln("run", "tower-defence", "--input", "in", "--ticks", "9", "--json");
    assert_string_equal(run.err, "");
    assert_contains(run.out, "\"Gold\": 90");
    assert_outcome(run, 0, "\"kind\": \"Archer\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(the_recording_wins),
        test_in_folder(friends_share_the_gold_and_the_field),
        cmocka_unit_test(a_few_towers_hold_only_the_first_waves),
        cmocka_unit_test(no_one_kind_of_tower_wins_alone),
        cmocka_unit_test(towers_cost_gold_and_need_free_grass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
