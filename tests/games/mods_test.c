// Mods of the shipped games: played, saved, served and packed.
#include "gdl/syntax/face.h"
#include "tests/support/films.h"
#include "tests/support/lan.h"
#include "tests/support/screens.h"

static EngineScene *open_scene(const char *name, const char *scenes_folder) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = name;
    options.scenes_folder = scenes_folder;
    CoreError error;
    EngineScene *scene = engine_scene_open(&options, &error);
    if (!scene) fail_msg("%s", error.message);
    return scene;
}

// Both from the folder and from the copies that are built in.
static void test_each_shipped_game_can_be_included(void **state) {
    (void)state;
    static const char *const names[] = {"forge", "homestead", "nightfall", "sheeponia",
                                        "tower-defence"};
    for (size_t i = 0; i < CORE_COUNT(names); i++) {
        char text[64];
        (void)snprintf(text, sizeof text, "Include %s Replace Game = (Title = 'Mine')", names[i]);
        test_write_game("part.gdl", text);
        test_write_game("mod.gdl", "Include 'part.gdl'");
        EngineScene *own = open_scene(names[i], NULL);
        for (int is_built_in = 0; is_built_in < 2; is_built_in++) {
            EngineScene *mod =
                open_scene("mod.gdl", is_built_in ? NULL : VOXKILN_SOURCE_DIR "/scenes");
            const GdlGame *game = engine_scene_game(mod), *original = engine_scene_game(own);
            assert_int_equal(gdl_game_message_count(game), 0);
            assert_int_equal(gdl_game_definition_count(game), gdl_game_definition_count(original));
            assert_string_equal(gdl_game_face(game)->title.string, "Mine");
            assert_string_equal(gdl_game_face(game)->icon.string,
                                gdl_game_face(original)->icon.string);
            engine_scene_close(mod);
        }
        engine_scene_close(own);
    }
}

static void test_a_replacement_takes_the_old_place(void **state) {
    (void)state;
    TestPlay *play = test_play(TEST_FLAT TEST_PLAYER(
        "") "Data Dish A = ('Serves' = 1) Data Dish B = (Extends = A)"
            " Function Word = 'old' Screen S = With('Button' = 'Open') Button('Go') Action "
            "Log('old')"
            " Replace Data Dish A = ('Serves' = 2) Replace Function Word = 'new'"
            " Replace Screen S = With('Button' = 'Open') Button('Go')"
            "  Action Log(Word() + Definitions('Dish').Join('') + AttrOf('B', 'Serves'))");
    test_play_tap(play, "Open");
    assert_uses(play, "click Go");
    assert_log(play, "newAB2;");
    test_play_close(play);
}

static void test_check_advises_a_modder(void **state) {
    (void)state;
    test_write_game("a.gdl", "Include homestead\nData Recipe Torch = ('Needs' = Map('Dirt', 1))");
    assert_outcome(test_voxkiln("check", "a.gdl"), 1, "to take its place, write Replace before");
    test_write_game("a.gdl", "Include homsted");
    assert_outcome(test_voxkiln("check", "a.gdl"), 1, "did you mean 'homestead'?");
    test_write_game("a.gdl", TEST_FLAT "Screen S = With('Button' = 'Shop') Text(1)\n"
                                       "Game = (Keys = ('Shoop' = 'B'))");
    TestProcess check = test_voxkiln("check", "a.gdl");
    assert_contains(
        check.err,
        "a.gdl:2:17: warning: the game reads no control named 'Shoop'; did you mean 'Shop'?");
    test_process_free(&check);
}

static void test_a_saved_or_packed_mod_has_the_game_in_it(void **state) {
    (void)state;
    test_write_game("mod.gdl", "Include nightfall Include 'house.gdl'");
    test_write_game("house.gdl", "Replace Game = (Title = 'Mod')"); // The game has a house.gdl too.
    const uint64_t hash = test_printed_hash(test_voxkiln("run", "nightfall", "--ticks", "4"));
    assert_int_equal(hash, test_printed_hash(test_voxkiln("run", "mod.gdl", "--ticks", "4")));
    test_printed_hash(test_voxkiln("run", "mod.gdl", "--ticks", "2", "--world", "a.world"));
    assert_outcome(test_voxkiln("pack", "mod.gdl", "--for", "linux", "-o", "a.zip"), 0, "");
    assert_outcome(test_shell("rm mod.gdl house.gdl && unzip -q a.zip"), 0, "");
    assert_int_equal(
        hash, test_printed_hash(test_run("Mod/Mod", "run", "Mod/game/mod.gdl", "--ticks", "4")));
    assert_outcome(test_shell("rm -r Mod/scenes"), 0, "");
    assert_int_equal(hash,
                     test_printed_hash(test_run("Mod/Mod", "run", "a.world", "--ticks", "2")));
}

static void test_a_guest_is_sent_the_included_game(void **state) {
    test_write_game(TEST_LAN_GAME, "Include nightfall Replace Game = (Title = 'Mine')");
    TestLan *lan = test_lan_serve(*state, (NetServerOptions){0});
    assert_non_null(test_caller_session(test_lan_join(lan, "ann", "Ann")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_each_shipped_game_can_be_included),
        test_in_folder(test_a_replacement_takes_the_old_place),
        test_in_folder(test_check_advises_a_modder),
        test_in_folder(test_a_saved_or_packed_mod_has_the_game_in_it),
        test_on_lan(test_a_guest_is_sent_the_included_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
