// The key that path traces the window's view.
#include "tests/support/session.h"

#define SMALL_VIEW "--size", "64x48", "--distance", "48", "--threads", "1", "--mute"

static void await_picture(const TestSession *session, const char *name) {
    test_wait_until(test_count_so_far(session->player.err_file, name));
}

static void assert_saved_its_command(const TestSession *session, const char *name) {
    await_picture(session, name);
    const TestView view = test_ask_for_view(session);
    assert_contains(view.command, " --renderer path ");
    test_render_view(&view, "");
    assert_outcome(test_voxkiln("compare", name, "view.png"), 0, "");
}

static void it_shows_and_saves_the_clean_picture_of_each_view_that_rests(void **state) {
    TestSession *session = test_on_desktop(state);
    test_play(session, SMALL_VIEW, "--fly", "--camera", "0,30,0", "--look-at", "0,10,-20");
    xdotool("key", "F7");
    assert_saved_its_command(session, "voxkiln-0001.png");
    test_wait_until(test_window_difference(session, 1) == 0);
    xdotool("key", "Left");
    assert_saved_its_command(session, "voxkiln-0002.png");
    assert_outcome(test_voxkiln("compare", "voxkiln-0001.png", "voxkiln-0002.png"), 1, "");
    xdotool("key", "F7");
    assert_false(test_view_has(session, " --renderer "));
    assert_shows_its_render(session);
    xdotool("key", "ctrl+q");
    assert_quits(session);
}

static void a_long_picture_gives_way_to_the_user(void **state) {
    TestSession *session = test_on_desktop(state);
    test_play(session, "--size", "640x480", "--distance", "200", "--threads", "1", "--fly",
              "--camera", "0,30,0", "--look-at", "0,10,-20");
    xdotool("key", "F7");
    for (int i = 0; i < 3; i++) {
        core_clock_sleep(0.4); // For it to start again.
        assert_true(test_view_has(session, " --renderer path "));
    }
    xdotool("key", "ctrl+q");
    assert_quits(session);
    assert_false(test_file_exists("voxkiln-0001.png"));
}

static void a_game_waits_for_it_and_the_key_can_be_changed(void **state) {
    TestSession *session = test_on_desktop(state);
    test_write_text(TEST_SCENE, "Landscape L = Heightmap(Plane 0 \"#5A4\" AirVoxel)\n"
                                "Level S = (Landscape = L PlayerSpawnPoint = (0, 3, 0))\n"
                                "Player = ()\n"
                                "Rule R = For Player Action Log(\"tick\")\n");
    test_write_text("keys.txt", "Path trace = T\n");
    test_play(session, SMALL_VIEW, "--keys", "keys.txt");
    xdotool("key", "t");
    await_picture(session, "voxkiln-0001.png");
    const int ticks = test_count_so_far(session->player.err_file, "tick");
    xdotool("key", "F2");
    await_picture(session, "voxkiln-0002.png");
    assert_outcome(test_voxkiln("compare", "voxkiln-0001.png", "voxkiln-0002.png"), 0, "");
    assert_int_equal(test_count_so_far(session->player.err_file, "tick"), ticks);
    xdotool("key", "t");
    test_wait_until(test_count_so_far(session->player.err_file, "tick") > ticks);
    xdotool("key", "F10");
    assert_quits(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_session(it_shows_and_saves_the_clean_picture_of_each_view_that_rests),
        test_in_session(a_long_picture_gives_way_to_the_user),
        test_in_session(a_game_waits_for_it_and_the_key_can_be_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
