// A packed game in a friend's hands: its saves, its commands, and a double click that fails.
#include "tests/support/films.h"
#include "tests/support/playing.h"

#include "engine/saves/slots.h"
#include "engine/scene/world.h"
#include "tests/support/desktop.h"

#include <stdlib.h>

#define SAVES "data/voxkiln/worlds"
#define ID(digit) "\n// Game id: 000000000000000" #digit "\n"
#define FARM TEST_FLAT TEST_PLAYER("")

// The build for Windows is taken as it lies, so the quickest pack has a stand-in for that.
static int start(void **state) {
    if (test_enter_folder(state) != 0) return -1;
    assert_shell("cp $VOXKILN . && ln -s " VOXKILN_SOURCE_DIR "/scenes . && "
                 "mkdir voxkiln-" VOXKILN_VERSION "-windows && cd voxkiln-* && "
                 "echo | tee voxkiln.exe >assimp.dll");
    return setenv("XDG_DATA_HOME", test_path(*state, "data").text, true) ||
           setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true);
}
#define test_as_friend(test) cmocka_unit_test_setup_teardown(test, start, test_leave_folder)

static void unpack(const char *game, const char *folder) {
    assert_shell("./voxkiln pack %s --for windows -o a.zip && unzip -q a.zip -d new && "
                 "for exe in new/*/*.exe; do ln voxkiln \"${exe%%.exe}\"; done && mv new/* '%s'",
                 game, folder);
}

static void give(const char *name, const char *text, const char *folder) {
    assert_shell("mkdir -p %s", name);
    test_write_game(test_path(name, "game.gdl").text, text);
    unpack(name, folder);
}

// With no folder, it is the author's own game.
static TestPlay *open_game(const char *folder, const char *name) {
    static TestPath scenes;
    scenes = test_path(folder ? folder : ".", "scenes");
    EngineSceneOptions options = engine_scene_default_options();
    options.scenes_folder = scenes.text;
    options.name = folder ? "game" : name;
    options.use = ENGINE_PLAY;
    TestPlay *play = test_play_open(&options);
    assert_string_equal(engine_scene_title(play->scene), name);
    return play;
}

static void save_and_close(TestPlay *play) {
    assert_true(engine_scene_save(play->scene, &(CoreError){0}));
    test_play_close(play);
}

// Gives how often it was played before.
static int play_again(const char *folder, const char *name) {
    TestPlay *play = open_game(folder, name);
    EngineSavedView view = {0};
    engine_scene_saved_view(play->scene, &view);
    view.position.y++;
    engine_scene_set_view(play->scene, &view);
    save_and_close(play);
    return (int)view.position.y - 1;
}

static int count_slots(const char *folder) {
    const TestPath scenes = test_path(folder, "scenes"), game = test_path(folder, "game/game.gdl");
    EngineSlots slots = {0};
    assert_true(engine_slots_list(
        &slots, &(EngineSaveSearch){game.text, "", scenes.text, .seed = 0}, &(CoreError){0}));
    const int count = slots.count;
    for (int i = 0; i < count; i++) assert_false(slots.at[i].is_borrowed);
    engine_slots_free(&slots);
    return count;
}

static void every_version_finds_the_saves_wherever_it_is(void **state) {
    (void)state;
    give("farm", FARM ID(1), "v1");
    assert_int_equal(play_again("v1", "farm"), 0);
    give("ranch", FARM "Voxel Hay = '#DD4'" ID(1), "v1 (1)");
    assert_int_equal(count_slots("v1 (1)"), 1);
    assert_int_equal(play_again("v1 (1)", "ranch"), 1);
    assert_int_equal(play_again("v1", "farm"), 2);
    assert_shell("mkdir far && cp -r 'v1 (1)' far/v2 && rm -r v1*");
    assert_int_equal(play_again("far/v2", "ranch"), 3);
    assert_int_equal(test_folder_count(SAVES), 1);

    assert_int_equal(play_again(NULL, "farm"), 0);
    give("farm", FARM ID(2), "v1");
    assert_int_equal(count_slots("v1"), 0);
    assert_int_equal(play_again("v1", "farm"), 0);
    assert_int_equal(play_again("far/v2", "ranch"), 4);
    assert_shell("ls " SAVES "/farm-*-seed0.world | sed -n 3p | grep -q .");
}

static void a_game_with_no_id_is_known_by_its_name(void **state) {
    (void)state;
    give("farm", FARM, "v1");
    give("twin", FARM, "other");
    give("farm", FARM ID(1), "v2");
    assert_int_equal(play_again("v1", "farm"), 0);
    assert_int_equal(play_again("other", "twin"), 0);
    assert_int_equal(play_again("v2", "farm"), 1);
    assert_int_equal(play_again("v1", "farm"), 2);
    assert_int_equal(play_again("v2", "farm"), 3);
}

static void an_older_version_loses_nothing_of_a_newer(void **state) {
    (void)state;
    give("farm", FARM ID(1), "v1");
    give("farm",
         TEST_FLAT "Voxel Hay = '#DD4' NPC Hen = (Attr = ('Static' = true)) "
                   "Player = (Attr = ('Gold' = 0) BehaviorTree = Start) "
                   "BehaviorTree Start = Sequence("
                   "Condition(Self.Attr('Gold') == 0) Action Self.SetAttr('Gold', 7) "
                   "Action Level.Spawn('Hen', (5, 1, 5)) "
                   "Action Level.SetVoxel((3, 0, 3), 'Hay'))" ID(1),
         "v2");
    TestPlay *play = open_game("v2", "farm");
    test_play_ticks(play, 5);
    save_and_close(play);
    play = open_game("v1", "farm");
    test_play_ticks(play, 5);
    save_and_close(play);
    play = open_game("v2", "farm");
    assert_int_equal(test_play_count(play, "Hen"), 1);
    assert_int_equal((int)test_play_number(play, "Player", "Gold"), 7);
    test_play_close(play);
    assert_outcome(test_shell("voxkiln export " SAVES "/*.world --box 3,0,3,3,0,3 -o a.txt && "
                              "tr A-F a-f <a.txt"),
                   0, "dddd44");
}

static void the_program_knows_its_game(void **state) {
    (void)state;
    unpack("homestead", "Homestead");
    static const char *const scenes[] = {"", "homestead", "Homestead", "game", ".", "game/"};
    for (size_t i = 0; i < CORE_COUNT(scenes); i++)
        assert_outcome(test_shell("cd Homestead && ./Homestead check %s", scenes[i]), 0,
                       "Homestead/game/homestead.gdl: ok");
    assert_outcome(test_shell("Homestead/Homestead check Homestead"), 0, "homestead.gdl: ok");
    assert_outcome(test_shell("Homestead/Homestead --scenes"), 0, "Homestead    /");
    assert_outcome(test_shell("Homestead/Homestead serve --help"), 0, "Default: Homestead.");
    assert_outcome(test_shell("Homestead/Homestead new mine"), 1, "use voxkiln itself");
    assert_outcome(test_shell("cat Homestead/README.txt"), 0, "double-click Homestead.exe");

    give("farm", FARM, "v1");
    assert_outcome(test_shell("v1/farm render --size 8x8 -o {ext}.png && ls"), 0, "gdl.png");
    assert_outcome(test_shell("echo quit | v1/farm serve --bind 127.0.0.1 --port 0"), 0,
                   "127.0.0.1:");
    assert_int_equal(test_folder_count(SAVES), 1);
    assert_outcome(test_shell("v1/farm run --ticks 1 --join x"), 2, "--join needs --name");
}

static bool has_box(void) {
    TestProcess active = test_run("xdotool", "getactivewindow", "getwindowname");
    const bool is_found = strcmp(active.out, "farm\n") == 0;
    test_process_free(&active);
    return is_found;
}

static bool is_dismissed(const TestProcess *click) {
    assert_shell("xdotool key Return");
    return test_process_has_ended(click);
}

static void assert_shows_box(const char *program, const char *message) {
    TestProcess click = test_start(program);
    test_wait_until(test_process_has_ended(&click) || has_box());
    assert_false(test_process_has_ended(&click));
    assert_int_equal(test_count_so_far(click.err_file, message), 1);
    test_wait_until(is_dismissed(&click));
    test_process_wait(&click);
    assert_outcome(click, 1, message);
}

static void a_failed_double_click_shows_a_box_and_a_command_does_not(void **state) {
    (void)state;
    static TestDesktop desktop;
    test_write_game("land.gdl", TEST_FLAT);
    assert_shell("mkdir farm alone && mv land.gdl farm && ln voxkiln alone/farm");
    give("farm", "Include 'land.gdl'" TEST_PLAYER(""), "v1");
    test_desktop_start(&desktop, "800x256x24");
    assert_shows_box("alone/farm", "Unpack the whole folder first");
    TestPlay *play = open_game("v1", "farm");
    assert_true(engine_scene_save(play->scene, &(CoreError){0}));
    assert_shows_box("v1/farm", "in use");
    test_play_close(play);
    assert_shell("rm v1/game/land.gdl");
    assert_shows_box("v1/farm", "game.gdl:1:");
    assert_outcome(test_run("v1/farm", "play"), 1, "land.gdl");
    assert_outcome(test_shell("script -qec 'v1/farm >log 2>&1' /dev/null || cat log"), 0,
                   "land.gdl");
    assert_outcome(test_run("./voxkiln"), 2, "Usage");
    test_desktop_stop(&desktop);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_as_friend(every_version_finds_the_saves_wherever_it_is),
        test_as_friend(a_game_with_no_id_is_known_by_its_name),
        test_as_friend(an_older_version_loses_nothing_of_a_newer),
        test_as_friend(the_program_knows_its_game),
        test_as_friend(a_failed_double_click_shows_a_box_and_a_command_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
