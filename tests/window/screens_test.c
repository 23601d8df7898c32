// A game's screens under the window's devices, and its own keys.
#include "core/image/image_file.h"
#include "tests/support/arcade.h"

#include <inttypes.h>

#define KEY(name) SDL_SCANCODE_##name
#define BAG(with)                                                                                  \
    "Handler Pack = On(\"Entered\") With(\"Shots\") Sequence(Action Self.SetAttr(\"Slots\", 3)\n"  \
    "  Action Self.SetAttr(\"Name\", \"\") Action Self.Store(\"Dust\", 8))\n"                      \
    "Screen Bag = With(\"Button\" = \"Bag\" " with ") Panel(Row(Slots(Self))\n"                    \
    "  Button(\"Count\") Action Self.AddAttr(\"Held\", 100)\n"                                     \
    "  Entry(name, Self.Attr(\"Name\")) Action Self.SetAttr(\"Name\", name))\n"

static const UiForm *screen_of(const TestArcade *arcade) {
    return &arcade->gameplay.screens.screen;
}

static int count_in(const TestArcade *arcade, const char *slot) {
    const CoreWidgets *list = &screen_of(arcade)->list;
    assert_true(core_widgets_find(list, slot) >= 0);
    return list->at[core_widgets_find(list, slot)].count;
}

static void press_bag(TestArcade *arcade) {
    test_type(arcade, KEY(B));
    test_arcade_ticks(arcade, 2);
}

static void tap_pad(TestArcade *arcade, Uint8 button) {
    for (Uint8 state = SDL_PRESSED, i = 0; i < 2; i++, state = SDL_RELEASED)
        test_arcade_send(arcade, (SDL_Event){.cbutton = {SDL_CONTROLLERBUTTONDOWN, .button = button,
                                                         .state = state}});
    test_arcade_ticks(arcade, 1);
}

static void a_screen_takes_the_controls_and_what_is_done_in_it_replays(void **state) {
    test_write_arcade(BAG(""));
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){.record = "played.txt"});
    test_arcade_key(arcade, KEY(W), true);
    test_arcade_ticks(arcade, 3);
    press_bag(arcade);
    test_arcade_ticks(arcade, 30);
    CoreVec3 place = test_arcade_player(arcade).position;
    assert_false(arcade->devices.has_mouse);
    test_type(arcade, KEY(F));
    test_arcade_click(arcade, test_form_area(screen_of(arcade), "Player:0"));
    test_arcade_click(arcade, test_form_area(screen_of(arcade), "Player:2"));
    test_arcade_click(arcade, test_form_area(screen_of(arcade), "Count"));
    test_arcade_click(arcade, test_form_area(screen_of(arcade), "name"));
    test_arcade_key(arcade, KEY(B), true); // It types now, and closes nothing.
    test_arcade_send(arcade, (SDL_Event){.text = {SDL_TEXTINPUT, .text = "b"}});
    test_arcade_key(arcade, KEY(B), false);
    app_devices_paste(&arcade->devices,
                      " and \"Zo\xc3\xab\", who has a rather long name\nNot this");
    test_type(arcade, KEY(RETURN));
    test_arcade_ticks(arcade, 5);
    assert_int_equal(count_in(arcade, "Player:2"), 8);
    assert_true(
        test_form_shows(screen_of(arcade), "b and \"Zo\xc3\xab\", who has a rather long name"));
    assert_false(test_form_shows(screen_of(arcade), "Not"));
    assert_true(core_vec3_equal(test_arcade_player(arcade).position, place));
    press_bag(arcade);
    assert_null(app_gameplay_form(&arcade->gameplay));
    assert_true(arcade->devices.has_mouse);
    assert_close(test_arcade_attribute(arcade, "Shots"), 0, 0);
    assert_close(test_arcade_attribute(arcade, "Held"), 100, 0);

    char ticks[24], hash[24];
    (void)snprintf(ticks, sizeof ticks, "%" PRId64, engine_game_ticks(arcade->gameplay.session));
    (void)snprintf(hash, sizeof hash, "%016" PRIx64, test_arcade_hash(arcade));
    test_arcade_close(arcade);
    assert_outcome(test_voxkiln("run", TEST_GAME, "--ticks", ticks, "--input", "played.txt"), 0,
                   hash);
}

static void a_gamepad_works_a_screen_that_pauses(void **state) {
    test_write_arcade(BAG("\"Pauses\" = true") "Game = (Keys = (\"Bag\" = \"Pad Y\"))");
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    tap_pad(arcade, SDL_CONTROLLER_BUTTON_Y);
    int64_t ticks = game_ticks(test_arcade_game(arcade));
    tap_pad(arcade, SDL_CONTROLLER_BUTTON_X);
    tap_pad(arcade, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    tap_pad(arcade, SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(count_in(arcade, "Player:1"), 4);
    test_arcade_ticks(arcade, 9);
    assert_false(arcade->news.has_changed_picture);
    assert_int_equal(game_ticks(test_arcade_game(arcade)), ticks);
    tap_pad(arcade, SDL_CONTROLLER_BUTTON_B);
    assert_null(app_gameplay_form(&arcade->gameplay));
    assert_true(arcade->news.has_changed_picture);
}

static void escape_closes_a_screen_or_else_pauses(void **state) {
    test_write_arcade(BAG(""));
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    press_bag(arcade);
    test_type(arcade, KEY(ESCAPE));
    assert_null(app_gameplay_form(&arcade->gameplay));
    test_arcade_reload(arcade, BAG("\"Closable\" = false"));
    press_bag(arcade);
    test_type(arcade, KEY(ESCAPE));
    assert_int_equal(arcade->gameplay.menu.page, APP_PAGE_PAUSE);
    test_type(arcade, KEY(ESCAPE));
    assert_ptr_equal(app_gameplay_form(&arcade->gameplay), screen_of(arcade));
}

static void the_key_for_use_closes_a_screen_that_can_be_closed(void **state) {
    test_write_arcade(BAG(""));
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    press_bag(arcade);
    test_type(arcade, KEY(E));
    assert_null(app_gameplay_form(&arcade->gameplay));
    test_arcade_reload(arcade, BAG("\"Closable\" = false"));
    press_bag(arcade);
    test_type(arcade, KEY(E));
    assert_ptr_equal(app_gameplay_form(&arcade->gameplay), screen_of(arcade));
}

static void enter_clicks_in_the_world_while_there_is_a_pointer(void **state) {
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    test_type(arcade, KEY(RETURN));
    test_arcade_ticks(arcade, 2);
    assert_close(test_arcade_attribute(arcade, "Shots"), 0, 0);
    test_arcade_reload(arcade, "Rule Point = For Player Action Self.Pointer.Show()");
    test_arcade_ticks(arcade, 2);
    test_type(arcade, KEY(RETURN));
    test_arcade_ticks(arcade, 9);
    tap_pad(arcade, SDL_CONTROLLER_BUTTON_A); // This game jumps with it.
    assert_close(test_arcade_attribute(arcade, "Shots"), 1, 0);
    assert_true(test_arcade_attribute(arcade, "Held") <= 1);
}

static void check_keys(TestArcade *arcade, const char *label, const char *wanted) {
    char text[256];
    app_control_name_triggers(app_keymap_control(&arcade->gameplay.keymap, label),
                              APP_KEYBOARD | APP_MOUSE | APP_GAMEPAD, NULL, text, sizeof text);
    assert_string_equal(text, wanted);
}

static void a_game_s_keys_come_between_the_usual_ones_and_the_player_s(void **state) {
    test_write_arcade(BAG("") "Game = (Keys = (\"Bag\" = \"E, Pad Y\" \"Use\" = \"Left button\"\n"
                              "\"Jump\" = \"J\" \"Win\" = \"\"))");
    test_write_text("keys.txt", "Jump = K\n");
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    check_keys(arcade, "Bag", "E, Pad Y");
    check_keys(arcade, "Use", "Pad X, Left button");
    check_keys(arcade, "Fire", "F, Right trigger");
    check_keys(arcade, "Jump", "K");
    check_keys(arcade, "Win", "");
    app_keymap_reset(&arcade->gameplay.keymap);
    check_keys(arcade, "Jump", "Pad A, J");
    test_arcade_reload(arcade, "");
    check_keys(arcade, "Fire", "Left button, F, Right trigger");
    test_write_text("bad.gdl", "Voxel A = \"#111\"\nGame = (Keys = (\"Use\" = \"Spcae\"))");
    assert_outcome(test_voxkiln("check", "bad.gdl"), 1,
                   "bad.gdl:2:25: error: there is no key or button named 'Spcae'; did you mean");
}

static void render_draws_the_open_screen(void **state) {
    (void)state;
    test_write_arcade("Screen Red = With(\"Button\" = \"Bag\")\n"
                      "  Row(\"Size\" = 300 \"Background\" = \"#F10\")");
    test_write_text("open.txt", "1 press Bag\n");
    assert_outcome(test_voxkiln("render", TEST_GAME, "--ticks", "3", "--input", "open.txt", "--hud",
                                "--size", "320x180", "-o", "a.png"),
                   0, "");
    CoreImage image;
    assert_true(core_image_read_png(&image, "a.png", &(CoreError){0}));
    assert_memory_equal(image.rgba + 4L * (90 * 320 + 160), "\xff\x11\x00\xff", 4);
    core_image_free(&image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_arcade(a_screen_takes_the_controls_and_what_is_done_in_it_replays),
        test_in_arcade(a_gamepad_works_a_screen_that_pauses),
        test_in_arcade(escape_closes_a_screen_or_else_pauses),
        test_in_arcade(the_key_for_use_closes_a_screen_that_can_be_closed),
        test_in_arcade(enter_clicks_in_the_world_while_there_is_a_pointer),
        test_in_arcade(a_game_s_keys_come_between_the_usual_ones_and_the_player_s),
        test_in_arcade(render_draws_the_open_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
