// Games in a real window.
#include "tests/support/arcade.h"
#include "tests/support/session.h"

#include <signal.h>
#include <stdlib.h>

#define SMALL_VIEW "--size", "240x200", "--distance", "32", "--threads", "1"
#define play_game(session, ...)                                                                    \
    test_session_play(session,                                                                     \
                      test_start(VOXKILN_BINARY, "play", TEST_GAME, SMALL_VIEW, __VA_ARGS__))
#define LOG_SHOTS                                                                                  \
    "Rule Tell = For Player Sequence(Link After(\"Fire\") Action Log(\"shot \" + "                 \
    "Self.Attr(\"Shots\")))\n"

enum { BAR_COLOR = 0xff00ff };

static int count_on_screen(const TestSession *session, uint32_t color) {
    CoreImage image;
    if (!test_desktop_capture(session->window, &image)) return 0;
    int count = 0;
    for (const uint8_t *at = image.rgba; at < image.rgba + 4L * image.width * image.height; at += 4)
        count += (uint32_t)(at[0] << 16 | at[1] << 8 | at[2]) == color;
    core_image_free(&image);
    return count;
}

static bool shows_menu(const TestSession *session) {
    return count_on_screen(session, UI_LABEL_COLOR) > 1200;
}

static bool has_said(const TestSession *session, const char *text) {
    return test_count_so_far(session->player.err_file, text) > 0;
}

// `printed` is "N ticks, state hash H".
static void assert_run_agrees(const char *printed, const char *input) {
    char ticks[24];
    (void)snprintf(ticks, sizeof ticks, "%ld", strtol(printed, NULL, 10));
    assert_contains(printed, "state hash ");
    assert_outcome(test_voxkiln("run", TEST_GAME, "--ticks", ticks, "--input", input), 0,
                   strrchr(printed, ' '));
}

static void what_is_played_replays_with_and_without_a_window(void **state) {
    TestSession *session = test_on_desktop(state);
    test_write_arcade(LOG_SHOTS);
    play_game(session, "--record", "played.txt");
    test_wait_until(count_on_screen(session, BAR_COLOR) > 100);
    xdotool("key", "F6", "keydown", "s", "mousemove_relative", "60", "200", "click", "1");
    test_wait_until(has_said(session, "shot 1"));
    xdotool("keyup", "s", "key", "Tab");
    CoreVec3 gaze = test_ask_for_view(session).forward;
    assert_true(gaze.x > 0 && gaze.y < 0);
    xdotool("key", "f");
    (void)test_ask_for_view(session);
    xdotool("key", "--delay", "0", "Tab", "m", "f");
    test_wait_until(has_said(session, "shot 2"));
    xdotool("key", "l");
    test_wait_until(shows_menu(session));
    char *all = test_read_so_far(session->player.out_file);
    const char *printed = all + strlen(all) - 1;
    while (printed > all && printed[-1] != '\n') printed--;
    xdotool("key", "Down", "key", "Return");
    assert_quits(session);
    assert_contains(printed, " ticks, lost, ");
    assert_outcome(test_run("grep", "edit box", "played.txt"), 0, "air");
    assert_run_agrees(printed, "played.txt");
    assert_outcome(test_run("env", "SDL_VIDEODRIVER=dummy", VOXKILN_BINARY, "play", TEST_GAME,
                            SMALL_VIEW, "--input", "played.txt", "--ticks", "99999"),
                   0, printed);
    free(all);
    assert_false(test_file_exists("data"));
}

static void menus_take_the_mouse_and_the_game_and_keys_are_kept(void **state) {
    TestSession *session = test_on_desktop(state);
    test_write_arcade(LOG_SHOTS);
    play_game(session, "--world", "my.world");
    xdotool("key", "f");
    test_wait_until(has_said(session, "shot 1"));
    xdotool("windowminimize", session->window);
    TestSession other = *session;
    test_wait_until(!test_session_has_focus(&other));
    xdotool("windowactivate", session->window);
    test_wait_until(test_session_has_focus(session) && shows_menu(session));
    xdotool("key", "Down", "key", "Return", "key", "Return", "key", "i", "key", "Escape");
    test_wait_until(test_file_exists("config/voxkiln/keys.txt"));
    assert_outcome(test_run("cat", "config/voxkiln/keys.txt"), 0,
                   "\nMove forward = Left stick up, I\n");
    xdotool("mousemove", "--window", session->window, "120", "59", "click", "1"); // Resume.
    test_wait_until(count_on_screen(session, BAR_COLOR) > 100);
    xdotool("click", "1");
    test_wait_until(has_said(session, "shot 2"));
    kill(session->player.id, SIGTERM);
    assert_quits(session);
    assert_outcome(test_voxkiln("run", "my.world", "--ticks", "0"), 0, "Shots = 2\n");
}

static void behaviour_reloads_and_a_runaway_loses_nothing(void **state) {
    TestSession *session = test_on_desktop(state);
    test_write_arcade(LOG_SHOTS);
    play_game(session, "--world", "my.world");
    xdotool("key", "f");
    test_wait_until(has_said(session, "shot 1"));
    test_write_arcade("Rule Spin = For Player ForEach(a, Range(9999)) ForEach(b, Range(9999))\n"
                      "  Action Self.SetAttr(\"Sum\", a + b)");
    test_wait_until(has_said(session, "game.gdl:26:") || has_said(session, "game.gdl:25:"));
    test_wait_until(count_on_screen(session, UI_LABEL_COLOR) > 20); // The alert's label.
    test_write_arcade("Rule Tell = For Player Action Log(\"still \" + Self.Attr(\"Shots\"))\n"
                      "Rule Arrive = For Level In Moon Action Log(\"on the Moon\")");
    test_wait_until(has_said(session, "still 1"));

    xdotool("key", "m");
    test_wait_until(has_said(session, "on the Moon"));
    xdotool("key", "Tab");
    assert_contains(test_ask_for_view(session).command, "--ticks 0 ");
    assert_true(test_view_has(session, "--sun 10,20 "));
    xdotool("key", "F10");
    assert_quits(session);
}

static void a_reload_ends_a_recording_that_replays_with_its_last_edit(void **state) {
    TestSession *session = test_on_desktop(state);
    test_write_arcade(LOG_SHOTS);
    play_game(session, "--record", "played.txt");
    xdotool("mousemove_relative", "0", "300", "key", "f");
    test_wait_until(has_said(session, "shot 1"));
    xdotool("key", "Tab", "key", "f");
    (void)test_ask_for_view(session);
    test_write_arcade(LOG_SHOTS "// Changed.");
    test_wait_until(test_count_so_far(session->player.out_file, "state hash"));
    char *all = test_read_so_far(session->player.out_file);
    assert_outcome(test_run("grep", "edit box", "played.txt"), 0, "air");
    assert_run_agrees(strchr(all, '\n') + 1, "played.txt");
    free(all);
}

static void the_printed_command_has_what_is_not_saved(void **state) {
    TestSession *session = test_on_desktop(state);
    test_write_arcade("");
    assert_outcome(test_run("sh", "-c", "echo box -3 1 -6 -2 4 -5 Dust | \"$0\" edit \"$@\"",
                            VOXKILN_BINARY, TEST_GAME, "--world", "my.world"),
                   0, "");
    assert_outcome(test_run("cp", "my.world", "old.world"), 0, "");
    test_session_play(session,
                      test_start(VOXKILN_BINARY, "play", "my.world", SMALL_VIEW, "--no-save"));
    xdotool("mousemove_relative", "0", "200", "key", "Tab");
    for (int digs = 1; digs <= 2; digs++) {
        xdotool("key", "f");
        (void)test_ask_for_view(session);
        TestView view = test_resting_view(session);
        test_render_view(&view, "");
        char name[32];
        (void)snprintf(name, sizeof name, "voxkiln-%04d.png", digs);
        xdotool("key", "F2");
        test_wait_until(has_said(session, name));
        assert_outcome(test_voxkiln("compare", name, "view.png"), 0, "");
    }
    assert_outcome(test_run("cmp", "-s", "voxkiln-0001.png", "voxkiln-0002.png"), 1, "");
    xdotool("key", "F10");
    assert_quits(session);
    assert_outcome(test_run("cmp", "my.world", "old.world"), 0, "");
}

// Keys are given by their X11 numbers.
#define ISO_KEY "94"
#define MENU_KEY "135"
#define CAPS_LOCK_KEY "66"

static void rare_keys_and_swapped_ones_work_at_the_next_start_too(void **state) {
    TestSession *session = test_on_desktop(state);
    test_write_arcade(LOG_SHOTS);
    assert_outcome(test_run("setxkbmap", "fr", "-option", "caps:swapescape"), 0, "");
    const char *const keys[][2] = {{MENU_KEY, ", Menu\n"}, {ISO_KEY, ", <>\n"}};
    for (size_t i = 0; i < CORE_COUNT(keys); i++) {
        play_game(session, "--no-save", "--keys", keys[i][0]);
        xdotool("key", CAPS_LOCK_KEY, "Down", "Return");
        xdotool("key", "--repeat", "9", "Down");
        xdotool("key", "Return", keys[i][0], "F10");
        assert_quits(session);
        assert_outcome(test_run("grep", "^Fire", keys[i][0]), 0, keys[i][1]);

        play_game(session, "--no-save", "--keys", keys[i][0]);
        xdotool("key", "ctrl+q", keys[i][0]); // Ctrl and "move left".
        test_wait_until(has_said(session, "shot 1"));
        xdotool("key", keys[i][0]);
        test_wait_until(has_said(session, "shot 2"));
        xdotool("key", "F10");
        assert_quits(session);
    }
}

static void flying_leaves_the_game_alone(void **state) {
    TestSession *session = test_on_desktop(state);
    test_write_arcade("");
    TestProcess before = test_voxkiln("run", TEST_GAME, "--ticks", "9", "--world", "my.world");
    play_game(session, "--world", "my.world", "--fly");
    xdotool("key", "w");
    assert_shows_its_render(session);
    xdotool("key", "F10");
    assert_quits(session);
    assert_contains(before.out, "state hash");
    assert_outcome(test_voxkiln("run", "my.world", "--ticks", "0"), 0,
                   strstr(before.out, "state hash"));
    test_process_free(&before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_session(what_is_played_replays_with_and_without_a_window),
        test_in_session(menus_take_the_mouse_and_the_game_and_keys_are_kept),
        test_in_session(behaviour_reloads_and_a_runaway_loses_nothing),
        test_in_session(a_reload_ends_a_recording_that_replays_with_its_last_edit),
        test_in_session(the_printed_command_has_what_is_not_saved),
        test_in_session(rare_keys_and_swapped_ones_work_at_the_next_start_too),
        test_in_session(flying_leaves_the_game_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
