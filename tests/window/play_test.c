#include "app/input/input.h"
#include "tests/support/session.h"

#include <signal.h>
#include <stdlib.h>

#define SMALL_VIEW "--size", "200x150", "--distance", "96", "--threads", "1"
#define TOO_WIDE_A_VIEW                                                                            \
    "--size", "64x48", "--memory", "1", "--lod", "0", "--threads", "1", "--camera", "0,4000,0",    \
        "--look-at", "0,0,0"

static void assert_screenshot_is_view(const TestSession *session, const char *key,
                                      const char *name) {
    xdotool("key", key);
    test_wait_until(test_count_so_far(session->player.err_file, name));
    assert_outcome(test_voxkiln("compare", name, "view.png"), 0, "");
}

static void flies_and_looks(void **state) {
    TestSession *session = test_on_desktop(state);
    test_play(session, SMALL_VIEW, "--fly", "--camera", "0,30,0", "--look-at", "0,20,-20");
    xdotool("keydown", "w");
    test_wait_until(test_ask_for_view(session).eye.z < -3);
    xdotool("keyup", "w");
    TestView flown = test_resting_view(session);
    assert_close(flown.eye.x, 0, 0);
    assert_close(flown.eye.y - 30, flown.eye.z / 2, 0.01);

    xdotool("key", "Home", "key", "Left");
    test_wait_until(test_view_has(session, "--camera 0,30,0 "));
    xdotool("key", "Left", "key", "space", "key", "l");
    TestView turned = test_resting_view(session);
    assert_true(turned.forward.x < 0 && turned.eye.y > 30);

    xdotool("mousemove", "--window", session->window, "100", "75", "click", "1");
    TestView before = test_resting_view(session);
    xdotool("mousemove_relative", "--", "150", "40");
    test_wait_until(test_ask_for_view(session).forward.y < before.forward.y);
    assert_true(test_resting_view(session).forward.x > before.forward.x);
    assert_shows_its_render(session);

    before = test_resting_view(session); // Escape has freed the mouse.
    xdotool("mousemove_relative", "--", "-20", "-10");
    TestView after = test_resting_view(session);
    assert_string_equal(after.command, before.command);
    xdotool("key", "ctrl+q");
    assert_quits(session);
}

static bool has_turned(const TestSession *session, int counts) {
    CoreVec3 forward = test_ask_for_view(session).forward;
    CoreVec3 wanted = core_vec3_from_angles(counts * APP_DEGREES_A_MOUSE_COUNT, 0);
    return core_vec3_length(core_vec3_subtract(forward, wanted)) < 1e-4;
}

// xte moves the pointer as a remote desktop does, so its position is reported as its motion.
static void turns_as_far_as_a_fast_mouse_or_a_remote_pointer_moves(void **state) {
    TestSession *session = test_on_desktop(state);
    test_play(session, SMALL_VIEW, "--camera", "0,30,0", "--look-at", "0,30,-1");
    xdotool("mousemove", "160", "130", "click", "1");
    (void)test_resting_view(session);
    int counts = 0;
    for (int step = 300; step < 330; counts += step++) {
        char text[8];
        (void)snprintf(text, sizeof text, "%d", step);
        xdotool("mousemove_relative", text, "0");
    }
    test_wait_until(has_turned(session, counts));
    assert_outcome(test_run("xte", "mousemove 100 130", "mousemove 120 130"), 0, "");
    assert_outcome(test_run("xte", "mousemove 150 130"), 0, "");
    test_wait_until(has_turned(session, counts + 50));
}

static void overlays_and_scale_stay_out_of_screenshots(void **state) {
    TestSession *session = test_on_desktop(state);
    test_write_text("voxkiln-0001.png", "precious");
    test_play(session, SMALL_VIEW, "--seed", "7", "--sun", "100,25", "--fov", "50");
    assert_outcome(test_voxkiln("render", TEST_SCENE, SMALL_VIEW, "--seed", "7", "--sun", "100,25",
                                "--fov", "50", "--samples", "3", "-o", "view.png"),
                   0, "");
    xdotool("key", "F1");
    test_wait_until(test_window_difference(session, 1) > 0.8);
    assert_screenshot_is_view(session, "F2", "voxkiln-0002.png");
    xdotool("key", "h");
    test_wait_until(test_window_difference(session, 1) == 0);
    xdotool("key", "F3");
    test_wait_until(test_window_difference(session, 1) > 0.3);
    xdotool("key", "F3", "key", "r");
    assert_screenshot_is_view(session, "F12", "voxkiln-0003.png");
    assert_outcome(test_run("cat", "voxkiln-0001.png"), 0, "precious");

    xdotool("key", "v");
    TestView view = test_resting_view(session);
    assert_contains(view.command, "--pass albedo");
    test_render_view(&view, "--size 100x75");
    xdotool("key", "Escape");
    test_wait_until(test_window_difference(session, 2) == 0);
    xdotool("key", "alt+F4"); // The window manager asks the window to close.
    assert_quits(session);
}

static void shrinks_only_while_moving_and_can_do_without_reuse(void **state) {
    TestSession *session = test_on_desktop(state);
    test_session_play(session, test_start("env", "OMP_NUM_THREADS=32", VOXKILN_BINARY, "play",
                                          TEST_SCENE, SMALL_VIEW, "--no-reuse", "--fps", "1000",
                                          "--camera", "0,30,0", "--look-at", "0,20,-20"));
    xdotool("keydown", "w");
    test_wait_until(test_ask_for_view(session).eye.z < -20);
    xdotool("keyup", "w");
    assert_false(test_view_has(session, "--samples"));
    assert_shows_its_render(session);
    char threads[32];
    (void)snprintf(threads, sizeof threads, "/proc/%d/task", (int)session->player.id);
    assert_in_range(test_folder_count(threads), 1, 8); // Stretching the picture obeys --threads.
}

static void fills_the_window_at_any_size(void **state) {
    TestSession *session = test_on_desktop(state);
    test_play(session, SMALL_VIEW, "--fullscreen");
    test_wait_until(test_view_has(session, "--size 320x256 "));
    xdotool("key", "F11");
    test_wait_until(test_view_has(session, "--size 200x150 "));
    xdotool("windowsize", session->window, "1", "1");
    test_wait_until(test_view_has(session, "--size 1x1 "));
    xdotool("windowsize", session->window, "131", "77");
    test_wait_until(test_view_has(session, "--size 131x77 "));
    assert_shows_its_render(session);
    xdotool("key", "F11");
    test_wait_until(test_view_has(session, "--size 320x256 "));
    assert_shows_its_render(session);
    kill(session->player.id, SIGTERM);
    assert_quits(session);
}

static void stops_when_hidden_with_a_key_held_on_azerty(void **state) {
    TestSession *session = test_on_desktop(state);
    assert_outcome(test_run("setxkbmap", "fr"), 0, "");
    test_play(session, SMALL_VIEW, "--camera", "0,30,0", "--look-at", "0,30,-1");
    xdotool("keydown", "z");
    test_wait_until(test_ask_for_view(session).eye.z < -1);
    xdotool("windowminimize", session->window);
    TestSession other = *session;
    test_wait_until(!test_session_has_focus(&other));
    xdotool("keyup", "z", "windowactivate", session->window);
    test_wait_until(test_session_has_focus(session));
    assert_shows_its_render(session);
    xdotool("key", "F10");
    assert_quits(session);
}

static void gives_up_detail_for_want_of_memory(void **state) {
    TestSession *session = test_on_desktop(state);
    test_play(session, TOO_WIDE_A_VIEW);
    assert_int_equal(test_count_so_far(session->player.err_file, "detail is coarser"), 1);
    assert_false(test_view_has(session, "--lod 0 "));
    assert_shows_its_render(session);
    xdotool("keydown", "Up"); // The sky fits.
    test_wait_until(test_view_has(session, "--lod 0 "));
    xdotool("keyup", "Up");
}

static void quits_in_the_middle_of_a_very_slow_frame(void **state) {
    TestSession *session = test_on_desktop(state);
    session->player =
        test_start(VOXKILN_BINARY, "play", TEST_SCENE, "--size", "4000x3000", "--lod", "0",
                   "--threads", "1", "--camera", "0,3000,0", "--look-at", "0,0,0");
    test_wait_until(test_session_has_focus(session));
    xdotool("key", "F10");
    assert_quits(session);
}

static void needs_a_display_unless_told_otherwise(void **state) {
    TestSession *session = *state;
    assert_false(unsetenv("DISPLAY") || unsetenv("WAYLAND_DISPLAY") ||
                 unsetenv("SDL_VIDEODRIVER") || setenv("XDG_RUNTIME_DIR", session->folder, 1));
    assert_outcome(test_run("timeout", "60", VOXKILN_BINARY, "play", TEST_SCENE), 1,
                   "voxkiln render");
    assert_outcome(test_voxkiln("play", "missing.gdl"), 1, "missing.gdl");
    assert_outcome(test_voxkiln("play", TEST_SCENE, "--size", "0x1"), 2, "--size");
    assert_outcome(test_voxkiln("play", TEST_SCENE, "--renderer", "raycats"), 2, "raycast");
    assert_outcome(test_voxkiln("play", "--help"), 0, "--fullscreen");

    // The warning shows that a frame has been drawn.
    session->player = test_start("env", "SDL_VIDEODRIVER=dummy", VOXKILN_BINARY, "play", TEST_SCENE,
                                 TOO_WIDE_A_VIEW);
    test_wait_until(test_count_so_far(session->player.err_file, "detail is coarser"));
    kill(session->player.id, SIGINT);
    assert_quits(session);
}

int main(void) {
    (void)signal(SIGINT, SIG_DFL); // A shell's background jobs ignore it, and pass that on.
    const struct CMUnitTest tests[] = {
        test_in_session(flies_and_looks),
        test_in_session(turns_as_far_as_a_fast_mouse_or_a_remote_pointer_moves),
        test_in_session(overlays_and_scale_stay_out_of_screenshots),
        test_in_session(shrinks_only_while_moving_and_can_do_without_reuse),
        test_in_session(fills_the_window_at_any_size),
        test_in_session(stops_when_hidden_with_a_key_held_on_azerty),
        test_in_session(gives_up_detail_for_want_of_memory),
        test_in_session(quits_in_the_middle_of_a_very_slow_frame),
        test_in_session(needs_a_display_unless_told_otherwise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
