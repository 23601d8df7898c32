// The title screen and its saved worlds.
#include "app/window/title/pages.h"
#include "app/window/title/title.h"
#include "core/os/path.h"
#include "tests/support/arcade.h"
#include "tests/support/session.h"

#include <signal.h>
#include <stdlib.h>

#define FACE "Game = (Title = \"Arcade\" Icon = \"Grass\" Editor = false)\n"
#define WORLDS "data/voxkiln/worlds"

typedef struct {
    TestArcade *arcade;
    EngineSceneOptions options;
    EngineScene *backdrop;
    AppTitle title;
    AppTitleNews news;
} Lobby;

static void step(Lobby *lobby, AppInput input) {
    UiBrush brush = ui_brush(&(UiSurface){.width = 1280, .height = 720, .density = 1},
                             &lobby->arcade->typeface);
    lobby->news = app_title_step(&lobby->title, lobby->backdrop, &brush, &input, 0);
}

static void enter(Lobby *lobby, void **state, const char *game) {
    char data[PATH_MAX];
    assert_true(core_folder_create("data", CORE_FOLDER_PRIVATE) && core_path_resolve("data", data));
    assert_false(setenv("XDG_DATA_HOME", data, 1));
    lobby->arcade = *state;
    lobby->options = engine_scene_default_options();
    lobby->options.name = game;
    lobby->options.use = ENGINE_PLAY;
    engine_scene_close(lobby->backdrop);
    lobby->backdrop = app_open_backdrop(&lobby->options);
    assert_non_null(lobby->backdrop);
    app_title_open(&lobby->title, lobby->backdrop, &lobby->options);
    step(lobby, (AppInput){0});
}

static void leave(Lobby *lobby) {
    engine_scene_close(lobby->backdrop);
    app_title_free(&lobby->title);
}

static AppSignal key(int trigger) { return (AppSignal){trigger, 1, true, .is_press = true}; }

static void choose(Lobby *lobby, const char *name) {
    (void)test_form_area(&lobby->title.form, name);
    ui_form_set_focus(&lobby->title.form, name);
    step(lobby, (AppInput){.signals = {key(SDL_SCANCODE_RETURN)}, .signal_count = 1});
}

static void fill_in(Lobby *lobby, const char *name, const char *text) {
    choose(lobby, name);
    ui_form_type(&lobby->title.form, text);
    step(lobby, (AppInput){.signals = {key(SDL_SCANCODE_RETURN)}, .signal_count = 1});
}

// As `play` does. With no world, it is the automatic save.
static EngineScene *play(const Lobby *lobby, const char *world, uint64_t seed) {
    EngineSceneOptions options = lobby->options;
    options.world = world;
    options.seed = seed;
    CoreError error;
    EngineScene *scene = engine_scene_open(&options, &error);
    EngineGameSession *session =
        scene ? engine_game_open(scene, &(EngineGameOptions){0}, &error) : NULL;
    if (!session || !engine_game_tick(session, &error) || !engine_scene_save(scene, &error))
        fail_msg("%s", error.message);
    engine_game_close(session);
    return scene;
}

static void create(Lobby *lobby, const char *name, const char *seed) {
    choose(lobby, APP_NEW_WORLD);
    fill_in(lobby, APP_NAME, name);
    fill_in(lobby, APP_SEED, seed);
    choose(lobby, APP_CREATE);
    if (lobby->news.is_over)
        engine_scene_close(play(lobby, lobby->title.chosen, lobby->title.chosen_seed));
}

static void worlds_are_named_seeded_and_follow_their_game(void **state) {
    static const char name[] = "../Zo\xc3\xab_s -seed1@%41";
    Lobby lobby = {0};
    test_write_arcade(FACE);
    enter(&lobby, state, TEST_GAME);
    assert_int_equal(core_widgets_find(&lobby.title.form.list, APP_CONTINUE), -1);
    engine_scene_close(play(&lobby, NULL, 0));
    create(&lobby, name, " 18446744073709551615 ");
    assert_int_equal(lobby.title.chosen_seed, UINT64_MAX);
    char made[PATH_MAX];
    memcpy(made, lobby.title.chosen, sizeof made);

    assert_true(core_path_rename(TEST_GAME, "moved.gdl"));
    enter(&lobby, state, "moved.gdl");
    assert_int_equal(lobby.title.slots.count, 2);
    create(&lobby, "../ZO\xc3\xab_S -seed1@%41", "5");
    assert_false(lobby.news.is_over);
    assert_true(test_form_shows(&lobby.title.form, "There is already a world named"));
    choose(&lobby, "Back");
    choose(&lobby, APP_WORLDS);
    assert_true(test_form_shows(&lobby.title.form, name));
    assert_true(test_form_shows(&lobby.title.form, "Automatic save"));
    choose(&lobby, "Back");
    choose(&lobby, APP_CONTINUE);
    assert_string_equal(lobby.title.chosen, made);

    test_write_text("other.gdl", "Game = () Landscape Void = \"#123\" Player = ()");
    enter(&lobby, state, "other.gdl");
    assert_int_equal(lobby.title.slots.count, 0);
    assert_true(app_seed_of("a farm") != app_seed_of("a barn") && app_seed_of("") == 0);
    leave(&lobby);
}

static void a_game_with_a_fixed_seed_offers_none(void **state) {
    Lobby lobby = {0};
    test_write_arcade("Game = (FixedSeed = true)");
    enter(&lobby, state, TEST_GAME);
    choose(&lobby, APP_NEW_WORLD);
    assert_int_equal(core_widgets_find(&lobby.title.form.list, APP_SEED), -1);
    assert_int_equal(core_widgets_find(&lobby.title.form.list, APP_RANDOM), -1);
    choose(&lobby, APP_CREATE);
    assert_true(lobby.news.is_over);
    assert_int_equal(lobby.title.chosen_seed, 0);
    leave(&lobby);
}

static void deleting_asks_first_and_only_moves_the_file(void **state) {
    Lobby lobby = {0};
    test_write_arcade(FACE);
    for (int round = 0; round < 2; round++) {
        enter(&lobby, state, TEST_GAME);
        create(&lobby, "Farm", "7");
        enter(&lobby, state, TEST_GAME);
        choose(&lobby, APP_WORLDS);
        choose(&lobby, APP_DELETE_SLOT "0");
        step(&lobby, (AppInput){.signals = {key(SDL_SCANCODE_RETURN)}, .signal_count = 1});
        assert_int_equal(lobby.title.slots.count, 1);

        EngineScene *played = play(&lobby, lobby.title.slots.at[0].save.path, 0);
        choose(&lobby, APP_DELETE_SLOT "0");
        choose(&lobby, APP_DELETE);
        assert_true(test_form_shows(&lobby.title.form, "is in use"));
        engine_scene_close(played);
        choose(&lobby, APP_DELETE_SLOT "0");
        choose(&lobby, APP_DELETE);
        assert_int_equal(test_folder_count(WORLDS), 1);
    }
    assert_outcome(
        test_run("sh", "-c",
                 ("for world in " WORLDS "/deleted/*.world " WORLDS "/deleted/1/*.world; do "
                  "\"$0\" verify \"$world\" || exit; done"),
                 VOXKILN_BINARY),
        0, "");
    leave(&lobby);
}

static void a_script_never_meets_the_title_screen(void **state) {
    (void)state;
    test_write_arcade(FACE);
    assert_outcome(test_run("env", "SDL_VIDEODRIVER=dummy", "XDG_DATA_HOME=", "HOME=.",
                            VOXKILN_BINARY, "play", TEST_GAME, "--mute", "--size", "64x48",
                            "--ticks", "3"),
                   0, "3 ticks");
    assert_outcome(test_voxkiln("play", TEST_GAME, "--no-save", "--stamp", "a.vox"), 1,
                   "has no editor");
}

static bool has_said(const TestSession *session, const char *text, int times) {
    return test_count_so_far(session->player.err_file, text) >= times;
}

static void a_window_goes_from_the_title_to_a_world_and_back(void **state) {
    TestSession *session = test_on_desktop(state);
    test_write_arcade(FACE
                      "Rule Tell = For Player Sequence(Link After(\"Fire\") Action Log(\"shot\"))");
    test_session_play(session, test_start(VOXKILN_BINARY, "play", TEST_GAME, "--size", "320x180"));
    assert_outcome(test_run("xdotool", "getwindowname", session->window), 0, "Arcade");
    assert_false(test_file_exists(WORLDS));
    xdotool("key", "Return", "key", "Return");
    test_wait_until(has_said(session, "-seed0@World_1.world", 1));
    xdotool("key", "Tab", "key", "f"); // In the editor, it would build.
    test_wait_until(has_said(session, "shot", 1));
    xdotool("key", "Escape", "key", "Up", "key", "Up", "key", "Return");
    test_wait_until((xdotool("key", "Return"), has_said(session, "@World_1.world", 2)));
    kill(session->player.id, SIGTERM);
    assert_quits(session);
    assert_outcome(
        test_run("sh", "-c", ("\"$0\" run " WORLDS "/*.world --ticks 0"), VOXKILN_BINARY), 0,
        "Shots = 1\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_session(a_window_goes_from_the_title_to_a_world_and_back),
        test_in_arcade(worlds_are_named_seeded_and_follow_their_game),
        test_in_arcade(a_game_with_a_fixed_seed_offers_none),
        test_in_arcade(deleting_asks_first_and_only_moves_the_file),
        test_in_arcade(a_script_never_meets_the_title_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
