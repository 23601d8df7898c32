// The window on Wayland.
#include "tests/support/arcade.h"
#include "tests/support/forms.h"
#include "tests/support/session.h"
#include "tests/support/sway.h"

#include <stdlib.h>

#define SMALL_VIEW "--distance", "48", "--threads", "1"

static void assert_screen_is_render(const TestSession *session, const char *part_of_command) {
    test_wait_until(test_view_has(session, part_of_command));
    TestView view = test_resting_view(session);
    test_render_view(&view, "");
    wtype("-k", "Escape"); // Clears the notice.
    test_wait_until(test_window_difference(session, 1) == 0);
}

static void draws_every_pixel_with_no_opengl(TestSession *session, const char *output) {
    test_sway_start(&session->desktop, output);
    test_write_text("libEGL.so.1", "");
    test_write_text("libGL.so.1", "");
    test_write_text("libvulkan.so.1", "");
    test_session_play(session, test_start("env", "LD_LIBRARY_PATH=.", VOXKILN_BINARY, "play",
                                          TEST_SCENE, SMALL_VIEW));
    assert_screen_is_render(session, "--size 240x180 ");
    wtype("-k", "F4");
    test_wait_until(test_count_so_far(session->player.err_file, "triangles need OpenGL 3.3"));
    swaymsg("output * mode 180x120");
    assert_screen_is_render(session, "--size 180x120 ");
    swaymsg("kill"); // Asks the window to close.
    assert_quits(session);
}

static void draws_every_pixel_at_150_percent(void **state) {
    draws_every_pixel_with_no_opengl(*state, "output * mode 240x180 scale 1.5");
}

static void draws_every_pixel_at_200_percent(void **state) {
    draws_every_pixel_with_no_opengl(*state, "output * mode 240x180 scale 2");
}

static bool has_switched_to_opengl(const TestSession *session) {
    return test_count_so_far(session->player.err_file, "OpenGL: ") &&
           test_sway_has_window(&session->desktop);
}

static void the_key_switches_to_opengl(void **state) {
    TestSession *session = *state;
    test_sway_start(&session->desktop, "output * mode 200x160 scale 2");
    test_play(session, SMALL_VIEW);
    wtype("-k", "F4");
    test_wait_until(has_switched_to_opengl(session));
    assert_screen_is_render(session, "--renderer hybrid");
    wtype("-M", "ctrl", "q");
    assert_quits(session);
}

enum { WIDTH = 480, HEIGHT = 360 };

// Of the pause menu, in the screen's pixels.
static UiPoint place_on(const char *button) {
    UiTypeface typeface;
    ui_typeface_init(&typeface);
    AppMenu menu = {.keymap = &(AppKeymap){0},
                    .level = "Flat",
                    .brush = ui_brush(&(UiSurface){.width = WIDTH, .height = HEIGHT}, &typeface)};
    app_menu_open(&menu, APP_PAGE_PAUSE, false);
    app_menu_wait(&menu, 0);
    const UiArea area = test_form_area(&menu.form, button);
    app_menu_free(&menu);
    ui_typeface_free(&typeface);
    return (UiPoint){area.left + area.width / 10, area.top + area.height / 2};
}

static bool is_selected(const TestSession *session, const char *button) {
    CoreImage screen;
    UiPoint at = place_on(button);
    assert_true(test_session_capture(session, &screen));
    assert_true(screen.width == WIDTH && screen.height == HEIGHT);
    const uint8_t *rgb = screen.rgba + 4 * ((size_t)at.y * WIDTH + (size_t)at.x);
    bool is_lit = (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]) == UI_LABEL_COLOR;
    core_image_free(&screen);
    return is_lit;
}

// The first report in a menu only says where the pointer is.
static bool selects_by_pointing(const TestSession *session, const char *button) {
    UiPoint at = place_on(button);
    char x[16], y[16];
    (void)snprintf(x, sizeof x, "%.0f", at.x);
    (void)snprintf(y, sizeof y, "%.0f", at.y);
    xdotool("getactivewindow", "mousemove", "--window", "%1", x, y, "mousemove_relative", "3", "0");
    return is_selected(session, button);
}

static void menus_follow_the_pointer_and_the_layout_at_150_percent(void **state) {
    TestSession *session = *state;
    test_desktop_start(&session->desktop, "640x480x24");
    test_sway_start(&session->desktop,
                    "output * mode 480x360 scale 1.5\ninput * xkb_options caps:swapescape");
    test_write_arcade("");
    test_session_play(session, test_start(VOXKILN_BINARY, "play", TEST_GAME, SMALL_VIEW));
    xdotool("key", "F4"); // While the game has the mouse.
    test_wait_until(has_switched_to_opengl(session));
    xdotool("key", "66"); // Caps Lock.
    test_wait_until(is_selected(session, "Resume"));
    test_wait_until(selects_by_pointing(session, "Options"));
    test_wait_until(selects_by_pointing(session, "Restart"));
    test_wait_until(selects_by_pointing(session, "Quit"));
    xdotool("click", "1");
    assert_quits(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_session(draws_every_pixel_at_150_percent),
        test_in_session(draws_every_pixel_at_200_percent),
        test_in_session(the_key_switches_to_opengl),
        test_in_session(menus_follow_the_pointer_and_the_layout_at_150_percent),
    };
    // Mesa leaks as it does on X11, and SDL 2.26 loses a keymap whenever a keyboard is plugged in.
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
