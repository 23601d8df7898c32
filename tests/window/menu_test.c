// The menus, and the keys that they and their file set.
#include "app/window/game/keymap_file.h"
#include "app/window/game/menu_pages.h"
#include "tests/support/arcade.h"

#define KEY(name) SDL_SCANCODE_##name

static const char *selected(const TestArcade *arcade) {
    const char *name = ui_form_focus(&arcade->gameplay.menu.form);
    return name + (name[0] == APP_CONTROL_MARK);
}

static void go_to(TestArcade *arcade, const char *label) {
    for (int i = 0; i < APP_MAX_GAME_CONTROLS && strcmp(selected(arcade), label) != 0; i++)
        test_type(arcade, KEY(DOWN));
    assert_string_equal(selected(arcade), label);
}

static void choose(TestArcade *arcade, const char *label) {
    go_to(arcade, label);
    test_type(arcade, KEY(RETURN));
}

static void check_keys(AppKeymap *keymap, const char *label, const char *wanted) {
    char text[256];
    app_control_name_triggers(app_keymap_control(keymap, label),
                              APP_KEYBOARD | APP_MOUSE | APP_GAMEPAD, NULL, text, sizeof text);
    assert_string_equal(text, wanted);
}

static void a_restart_asks_first_and_keeps_what_was_built(void **state) {
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    GameInputEvent build = {.kind = GAME_INPUT_EDIT, .text = "set 3 5 3 Dust"};
    assert_true(engine_game_send(arcade->gameplay.session, &build, &(CoreError){0}));
    test_type(arcade, KEY(F), KEY(M));
    test_arcade_ticks(arcade, 9);
    test_type(arcade, KEY(ESCAPE));
    choose(arcade, "Restart");
    test_type(arcade, KEY(RETURN), KEY(ESCAPE)); // Pressing on is not a yes.
    test_arcade_ticks(arcade, 1);
    assert_int_equal(game_ticks(test_arcade_game(arcade)), 10);

    test_type(arcade, KEY(ESCAPE));
    choose(arcade, "Restart");
    choose(arcade, "Restart");
    test_arcade_ticks(arcade, 2);
    assert_int_equal(game_ticks(test_arcade_game(arcade)), 12);
    assert_close(test_arcade_attribute(arcade, "Shots"), 0, 0);
    assert_string_equal(engine_scene_level(arcade->scene)->name, "Field");
    test_arcade_close(arcade);
    assert_outcome(test_voxkiln("export", "my.world", "--box", "0,5,0,9,5,9", "-o", "c.txt"), 0,
                   "");
    assert_outcome(test_run("cat", "c.txt"), 0, "3 5 3 999999\n");
}

static void each_outcome_has_a_screen_that_waits_for_the_player(void **state) {
    static const SDL_Scancode keys[] = {KEY(R), KEY(L), KEY(T)};
    static const char *const titles[] = {"You won", "You lost", "A tie"};
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    for (int i = 0; i < 3; i++) {
        test_type(arcade, keys[i]);
        test_arcade_ticks(arcade, 20);
        test_type(arcade, KEY(SPACE), KEY(RETURN)); // Still jumping.
        test_arcade_frame(arcade, APP_OUTCOME_DELAY);
        if (i == 1) test_arcade_frame(test_arcade_open(state, (EngineGameOptions){0}), 0);
        test_type(arcade, KEY(ESCAPE));
        assert_int_equal(arcade->gameplay.menu.page, APP_PAGE_OUTCOME);
        assert_string_equal(selected(arcade), "Play again");
        assert_true(test_form_shows(&arcade->gameplay.menu.form, titles[i]));
        test_type(arcade, KEY(RETURN));
        assert_int_equal(game_outcome(test_arcade_game(arcade)), GAME_UNDECIDED);
        assert_int_equal(arcade->gameplay.menu.page, APP_PAGE_NONE);
    }
}

static void the_pointer_finds_rows_on_a_hidpi_screen(void **state) {
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    arcade->gameplay.brush =
        ui_brush(&(UiSurface){.width = 1920, .height = 1080, .density = 1.5}, &arcade->typeface);
    test_type(arcade, KEY(ESCAPE));
    UiArea quit = test_form_area(&arcade->gameplay.menu.form, "Quit");
    int y = (int)(quit.top / 1.5) + 5;
    for (int report = 0; report < 2; report++) { // The first only says where the pointer was freed.
        test_arcade_send(arcade,
                         (SDL_Event){.motion = {SDL_MOUSEMOTION, .x = 640 + report, .y = y}});
        test_arcade_frame(arcade, 0);
        assert_string_equal(selected(arcade), report ? "Quit" : "Resume");
    }
    test_arcade_click(arcade, (UiArea){0, quit.top, 2, quit.height});
    assert_false(arcade->news.wants_to_quit);
    test_arcade_click(arcade, quit);
    assert_true(arcade->news.wants_to_quit);
}

static void keys_that_are_changed_in_the_menu_are_kept(void **state) {
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    test_type(arcade, KEY(ESCAPE));
    choose(arcade, "Controls");
    choose(arcade, "Fire");
    test_type(arcade, KEY(ESCAPE), KEY(RETURN), KEY(F3));
    assert_contains(arcade->gameplay.menu.note, "F3 is not free");
    assert_false(test_file_exists("keys.txt"));
    test_type(arcade, KEY(RETURN), KEY(SPACE));
    assert_string_equal(arcade->gameplay.menu.note, "Space was taken from Jump.");
    choose(arcade, "Moon");
    test_type(arcade, KEY(COMMA));
    go_to(arcade, "Win");
    test_type(arcade, KEY(DELETE));
    go_to(arcade, "Look speed");
    test_type(arcade, KEY(LEFT), KEY(LEFT), KEY(LEFT), KEY(LEFT), KEY(LEFT));
    choose(arcade, "Invert look");

    AppKeymap *keymap = &test_arcade_open(state, (EngineGameOptions){0})->gameplay.keymap;
    check_keys(keymap, "Fire", "Left button, Right trigger, Space");
    check_keys(keymap, "Jump", "Pad A");
    check_keys(keymap, "Moon", "Pad back, Comma");
    check_keys(keymap, "Win", "");
    test_arcade_send(arcade, (SDL_Event){.motion = {SDL_MOUSEMOTION, .xrel = 200, .yrel = 200}});
    test_type(arcade, KEY(SPACE));
    test_arcade_ticks(arcade, 1);
    test_type(arcade, KEY(F));
    test_arcade_ticks(arcade, 1);
    assert_close(test_arcade_attribute(arcade, "Shots"), 1, 0);
    assert_close(test_arcade_player(arcade).yaw, 11, 1e-9);
    assert_close(test_arcade_player(arcade).pitch, 11, 1e-9);

    test_type(arcade, KEY(ESCAPE));
    choose(arcade, "Controls");
    choose(arcade, "Reset all");
    check_keys(keymap, "Jump", "Space, Pad A");
    check_keys(keymap, "Win", "R, Pad B");
    assert_outcome(test_run("grep", "-q", "^[^#]", "keys.txt"), 1, "");
}

static void a_game_s_own_controls_get_free_keys(void **state) {
    test_write_arcade("Rule Own = For Player Condition(Player.Input.Button(\"Q\") ||\n"
                      "  Player.Input.Axis(\"Throttle\") > 0 || Player.Input.Button(\"\" + "
                      "Self.Attr(\"Shots\")))");
    test_write_text(
        "keys.txt",
        "\xef\xbb\xbf# From another game\r\nHonk = m\r\n\r\nLose = pad a,  wheel UP ,\r\n");
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    AppKeymap *keymap = &arcade->gameplay.keymap;
    check_keys(keymap, "Lose", "Pad A, Wheel up");
    check_keys(keymap, "Jump", "Space");
    check_keys(keymap, "Q", "Q, Pad back");
    check_keys(keymap, "Throttle -", "B");
    check_keys(keymap, "Moon", "M, Right stick click");
    assert_true(app_keymap_control(keymap, "7")->is_read);
    assert_false(app_keymap_control(keymap, "Dig")->is_read);
    assert_true(app_keymap_write(keymap, "a/b/keys.txt", &(CoreError){0}));
    assert_outcome(test_run("cat", "a/b/keys.txt"), 0, "\nHonk = M\n");
}

static void assert_keys_file(const char *wanted) {
    CoreBytes file = test_read_file("keys.txt");
    assert_string_equal((char *)file.bytes, wanted);
    core_bytes_free(&file);
}

static void a_change_touches_only_its_own_lines_of_the_file(void **state) {
#define HEAD "\xef\xbb\xbf# Zo\xc3\xab\xe2\x80\x99s keys\r\n\r\n  Honk=h,pad y\r\n# Fire = K\r\n"
    test_write_text("keys.txt", HEAD "Fire = j\r\nlook SPEED = 2.50\r\nJump = k\r\n# The end");
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    test_type(arcade, KEY(ESCAPE));
    choose(arcade, "Controls");
    choose(arcade, "Fire");
    test_type(arcade, KEY(K));
    assert_keys_file(HEAD "Fire = K\r\nlook SPEED = 2.50\r\nJump = \r\n# The end\r\n");

    test_write_text("keys.txt", "Fire = o\nHonk = h\n"); // By another window, meanwhile.
    choose(arcade, "Use");
    test_type(arcade, KEY(NONUSBACKSLASH));
    assert_keys_file("Fire = o\nHonk = h\nUse = Pad X, <>\n");
    choose(arcade, "Reset all");
    assert_keys_file("# Fire = Left button, F, Right trigger\nHonk = h\n# Use = E, Pad X\n");

    test_write_text("keys.txt", "# Zo\xeb\n"); // Not UTF-8, so it is left as it is.
    choose(arcade, "Invert look");
    assert_keys_file("# Zo\xeb\n");
}

// One keymap serves every game, and a recording should hold only what its own game reads.
static void a_chosen_key_is_sent_only_if_the_game_could_read_it(void **state) {
    test_write_arcade("Rule Own = For Player Condition(Player.Input.Button(\"Slot\" + "
                      "Self.Attr(\"Shots\")))");
    test_write_text("keys.txt", "Honk = 8\nSlot0 = 9\n");
    AppKeymap *keymap = &test_arcade_open(state, (EngineGameOptions){0})->gameplay.keymap;
    AppControls controls = {0};
    controls.is_down[SDL_SCANCODE_8] = controls.was_pressed[SDL_SCANCODE_8] = true;
    controls.is_down[SDL_SCANCODE_9] = controls.was_pressed[SDL_SCANCODE_9] = true;
    AppTickEvents events;
    app_controls_take(&controls, keymap, &events);
    assert_int_equal(events.count, 1);
    assert_string_equal(events.at[0].text, "Slot0");
}

static void every_free_trigger_reads_back_from_its_name(void **state) {
    (void)state;
    int count = 0;
    for (int trigger = 1; trigger < APP_TRIGGER_COUNT; trigger++) {
        if (!app_trigger_is_free(trigger)) continue;
        AppTriggerName name = app_trigger_name(trigger, NULL);
        int found = 0;
        assert_true(app_trigger_read(name.text, &found, &(CoreError){0}));
        if (found != trigger || strchr(name.text, ',')) fail_msg("%d is '%s'", trigger, name.text);
        count++;
    }
    assert_true(count > 500);
    assert_true(app_trigger_is_free(KEY(NONUSBACKSLASH)) && app_trigger_is_free(KEY(LANG1)));
}

static void a_bad_file_of_keys_is_refused_with_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"\nJump = Spcae",
         "k.txt:2: there is no key or button named 'Spcae'; did you mean 'Space'?"},
        {"Jump = Space // Up", "k.txt:1: in this file a comment starts with #, not //"},
        {"Jump Space", "k.txt:1: expected a line such as"},
        {"Jump = Escape", "k.txt:1: the window itself needs Escape"},
        {"Jump = A, B, C, D, E, F, G", "at most 6 keys"},
        {"Look speed = fast", "k.txt:1: "},
        {"Dead zone = 1", "0.9"},
        {"Invert look = maybe", "yes"},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        test_write_text("k.txt", cases[i][0]);
        assert_outcome(test_voxkiln("play", TEST_GAME, "--no-save", "--keys", "k.txt"), 1,
                       cases[i][1]);
    }
}

static void the_help_lists_the_keys_that_the_game_reads(void **state) {
    test_write_arcade("Data Control Moon = (\"Does\" = \"Fly to the moon\")");
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    UiPanel panel = {0};
    app_keymap_write_help(&arcade->gameplay.keymap, NULL, &panel);
    char text[1024] = "";
    for (int i = 0; i < panel.count; i++) {
        size_t used = strlen(text);
        (void)snprintf(text + used, sizeof text - used, "%s: %s; ", panel.rows[i].label,
                       panel.rows[i].text);
    }
    assert_string_equal(text, "Mouse: Look; W / S: Move forward / back; A / D: Move left / right; "
                              "Up / Down: Look up / down; Left / Right: Look left / right; "
                              "Space: Jump; Left button, F: Fire; E: Use; "
                              "R: Win; L: Lose; T: Tie; M: Fly to the moon; ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_arcade(a_restart_asks_first_and_keeps_what_was_built),
        test_in_arcade(each_outcome_has_a_screen_that_waits_for_the_player),
        test_in_arcade(the_pointer_finds_rows_on_a_hidpi_screen),
        test_in_arcade(keys_that_are_changed_in_the_menu_are_kept),
        test_in_arcade(a_change_touches_only_its_own_lines_of_the_file),
        test_in_arcade(a_game_s_own_controls_get_free_keys),
        test_in_arcade(a_chosen_key_is_sent_only_if_the_game_could_read_it),
        test_in_arcade(the_help_lists_the_keys_that_the_game_reads),
        cmocka_unit_test(every_free_trigger_reads_back_from_its_name),
        test_in_arcade(a_bad_file_of_keys_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
