// The triangle renderers in a real window.
#include "tests/support/session.h"

#include <signal.h>
#include <stdlib.h>

#define SMALL_VIEW "--size", "200x150", "--distance", "96", "--threads", "1"

static void presents_under_the_overlay(void **state) {
    TestSession *session = test_on_desktop(state);
    test_play(session, SMALL_VIEW, "--renderer", "triangle");
    assert_true(test_view_has(session, "--renderer triangle"));
    assert_shows_its_render(session);
    xdotool("key", "F2");
    test_wait_until(test_count_so_far(session->player.err_file, "voxkiln-0001.png"));
    assert_outcome(test_voxkiln("compare", "voxkiln-0001.png", "view.png"), 0, "");
    xdotool("key", "Escape", "key", "F3");
    test_wait_until(fabs(test_window_difference(session, 1) - 0.65) < 0.34); // Part, but not all.
    xdotool("key", "F3", "windowsize", session->window, "131", "77");
    test_wait_until(test_view_has(session, "--size 131x77 "));
    assert_shows_its_render(session);
    xdotool("key", "F10");
    assert_quits(session);
}

static void keys_switch_between_all_of_them(void **state) {
    TestSession *session = test_on_desktop(state);
    test_play(session, SMALL_VIEW);
    TestSession first = *session;
    xdotool("key", "F4");
    test_wait_until(test_session_has_focus(session) && strcmp(session->window, first.window) != 0);
    assert_true(test_view_has(session, "--size 200x150 "));
    assert_true(test_view_has(session, "--renderer hybrid"));
    xdotool("key", "F5");
    assert_true(test_view_has(session, "--renderer hybrid --surface smooth"));
    assert_shows_its_render(session);
    xdotool("key", "F5", "key", "F4");
    assert_true(test_view_has(session, "--renderer triangle -o"));
    xdotool("key", "F4");
    assert_false(test_view_has(session, "--renderer"));
    assert_shows_its_render(session);
    kill(session->player.id, SIGTERM);
    assert_quits(session);
}

static void the_key_works_when_sdl_presents_through_opengl(void **state) {
    TestSession *session = test_on_desktop(state);
    test_session_play(session, test_start("env", "SDL_FRAMEBUFFER_ACCELERATION=1", VOXKILN_BINARY,
                                          "play", TEST_SCENE, SMALL_VIEW));
    TestSession first = *session;
    xdotool("key", "F4");
    test_wait_until(test_session_has_focus(session) && strcmp(session->window, first.window) != 0);
    assert_shows_its_render(session);
    assert_int_equal(test_count_so_far(session->player.err_file, "OpenGL: "), 1);
    xdotool("key", "F10");
    assert_quits(session);
}

static void without_opengl_the_key_only_says_so(void **state) {
    TestSession *session = test_on_desktop(state);
    test_write_text("libEGL.so.1", "");
    test_write_text("libGL.so.1", "");
    test_session_play(session, test_start("env", "LD_LIBRARY_PATH=.", VOXKILN_BINARY, "play",
                                          TEST_SCENE, SMALL_VIEW));
    xdotool("key", "F4");
    test_wait_until(test_count_so_far(session->player.err_file, "triangles need OpenGL 3.3"));
    assert_false(test_view_has(session, "--renderer"));
    assert_shows_its_render(session);
    xdotool("key", "F10");
    assert_quits(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_session(presents_under_the_overlay),
        test_in_session(keys_switch_between_all_of_them),
        test_in_session(the_key_works_when_sdl_presents_through_opengl),
        test_in_session(without_opengl_the_key_only_says_so),
    };
    // Closing the display unloads Mesa's driver, and with it the only pointers to 240 bytes of its
    // own. No suppression can name a library that is gone. The tests with no window do seek leaks.
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
