// Water in a real window.
#include "tests/support/session.h"

static void water_moves_while_the_camera_rests(void **state) {
    TestSession *session = test_on_desktop(state);
    test_write_text(
        TEST_SCENE,
        "Voxel Water = (\"Color\" = \"#27C\" \"Liquid\" = true \"Transparency\" = 0.6)\n"
        "Landscape L = Sea(0 Voxel(Water) Heightmap(Plane -9 \"#CB8\" AirVoxel))\n");
    test_play(session, "--size", "160x120", "--distance", "96", "--threads", "1");
    xdotool("key", "Escape");
    const TestView view = test_resting_view(session);
    test_render_view(&view, "");
    // Each change of the picture changes how far it is from that still.
    double last = test_window_difference(session, 1);
    for (int change = 0; change < 20; change++) {
        test_wait_until(test_window_difference(session, 1) != last);
        last = test_window_difference(session, 1);
    }
    xdotool("key", "F2");
    test_wait_until(test_count_so_far(session->player.err_file, "voxkiln-0001.png"));
    assert_outcome(test_voxkiln("compare", "voxkiln-0001.png", "view.png"), 0, "");
    xdotool("key", "F10");
    assert_quits(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {test_in_session(water_moves_while_the_camera_rests)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
