// Sheeponia's nights, sounds and falling trees.
#include "game/effects/sounds.h"
#include "game/game.h"
#include "gdl/behavior/sounds.h"
#include "tests/support/bot.h"
#include "tests/support/process.h"
#include "tests/support/shipped.h"
#include "tests/support/testing.h"

enum { TEXT_BYTES = 1024 };

// Carl is not hurt, and notes the hour and the light three cells above him.
#define WATCHMAN                                                                                   \
    "Include \"sheeponia.gdl\"\n"                                                                  \
    "Rule Note = For Player Sequence(\n"                                                           \
    "  Action Self.SetAttr(\"Armor\", 1) Action Self.SetAttr(\"Hour\", Level.Attr(\"Hour\"))\n"    \
    "  Action Self.SetAttr(\"Near\", Level.Light(Self.Position() + (0, 3, 0)))\n"                  \
    "  Action Self.SetAttr(\"Far\", Level.Light(Self.Position() + (0, 40, 0)))\n"                  \
    "  Action Wait(0.5))\n"

static TestBot start(const char *text) {
    test_write_text("mod.gdl", text);
    return test_bot_start("mod.gdl", 0, NULL);
}

// How often a sound begins in the next so many seconds.
static int listen_for(TestBot *bot, GdlSound sound, double seconds) {
    int count = 0;
    for (int tick = 0; tick < seconds * GAME_TICKS_PER_SECOND; tick++) {
        test_bot_run(bot, 1);
        GameSounds sounds = game_sounds(bot->game);
        for (int i = 0; i < sounds.count; i++) count += sounds.at[i].number == (int)sound;
    }
    return count;
}

static void night_falls_on_the_valley_and_carl_lights_his_lantern(void **state) {
    (void)state;
    TestBot bot = start(WATCHMAN);
    test_bot_wait(&bot, 30);
    assert_close(test_bot_own(&bot, "Hour"), 16, 0.05);
    assert_true(test_bot_own(&bot, "Far") > 0.7);
    assert_close(test_bot_own(&bot, "Light"), 0, 0);
    test_bot_wait(&bot, 120);
    print_message("at night: %.2f by Carl, %.2f far off\n", test_bot_own(&bot, "Near"),
                  test_bot_own(&bot, "Far"));
    assert_close(test_bot_own(&bot, "Hour"), 20, 0.05);
    assert_true(test_bot_own(&bot, "Far") < 0.4);
    double near = 0; // The wolves that mob him come between it and the lantern now and then.
    for (int look = 0; look < 6; look++) {
        near = fmax(near, test_bot_own(&bot, "Near"));
        test_bot_wait(&bot, 0.5);
    }
    assert_true(near > 0.55);
    test_bot_stop(&bot);
}

static void the_lantern_goes_out_on_the_sunlit_moon(void **state) {
    (void)state;
    TestBot bot = start(WATCHMAN "Rule Leave = For Level In Valley Sequence(\n"
                                 "  Action Level.SetAttr(\"Hour\", 23) Action Wait(2)\n"
                                 "  Action Level.Load(\"Moon\"))");
    test_bot_wait(&bot, 1);
    assert_true(test_bot_own(&bot, "Light") > 0);
    test_bot_wait(&bot, 2);
    assert_string_equal(game_level(bot.game)->name, "Moon");
    assert_close(test_bot_own(&bot, "Light"), 0, 0);
    assert_true(test_bot_own(&bot, "Near") > 0.6);
    test_bot_stop(&bot);
}

static void sheep_bleat_and_a_raid_howls_and_then_growls(void **state) {
    (void)state;
    TestBot bot = start(WATCHMAN);
    assert_in_range(listen_for(&bot, GDL_SOUND_BLEAT, 29), 12, 60);
    assert_int_equal(listen_for(&bot, GDL_SOUND_HOWL, 2), 1);
    assert_true(listen_for(&bot, GDL_SOUND_GROWL, 28) > 0);
    test_bot_stop(&bot);
}

// The tree stands on a lawn, three cells ahead of Carl. "Crown" counts what is high above it.
static void fell(const char *tree) {
    char text[TEXT_BYTES];
    (void)snprintf(
        text, sizeof text,
        "Level Glade = (Landscape = Glade PlayerSpawnPoint = (0.5, 1, 3.5))\n"
        "Landscape Glade = Over(Heightmap(Plane 0 Voxel(Grass) AirVoxel) Landscape(%s))\n"
        "Include \"sheeponia.gdl\"\n"
        "Rule Measure = For Player Sequence(\n"
        "  Action Self.SetAttr(\"Armor\", 1) Action Self.SetAttr(\"Crown\", 0)\n"
        "  ForEach(y, Range(8)) Sequence(Condition(!Level.IsVoxel((0, 7 + y, 0), \"Air\"))\n"
        "    Action Self.AddAttr(\"Crown\", 1)))\n",
        tree);
    TestBot bot = start(text);
    test_bot_wait(&bot, 0.5);
    assert_in_range(test_bot_own(&bot, "Crown"), 4, 8);
    double blocks = test_bot_own(&bot, "Blocks");
    test_bot_tap(&bot, "Dig");
    assert_true(listen_for(&bot, GDL_SOUND_THUD, 6) > 0);
    assert_close(test_bot_own(&bot, "Crown"), 0, 0);
    assert_close(test_bot_own(&bot, "Blocks"), blocks + 1 + 8, 0);
    test_bot_stop(&bot);
}

static void every_kind_of_tree_falls_when_it_is_cut_and_gives_planks(void **state) {
    (void)state;
    fell("Oak");
    fell("Birch");
    fell("Maple");
    fell("Fir");
}

static int enter_a_copy_of_the_game(void **state) { return test_enter_copy_of(state, "sheeponia"); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(night_falls_on_the_valley_and_carl_lights_his_lantern),
        cmocka_unit_test(the_lantern_goes_out_on_the_sunlit_moon),
        cmocka_unit_test(sheep_bleat_and_a_raid_howls_and_then_growls),
        cmocka_unit_test(every_kind_of_tree_falls_when_it_is_cut_and_gives_planks),
    };
    return cmocka_run_group_tests(tests, enter_a_copy_of_the_game, test_leave_folder);
}
