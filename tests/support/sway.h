// A private Wayland desktop: sway, in software, whose one window fills its screen. Stop it with
// test_desktop_stop. Every function fails the test if it cannot do its job.
#ifndef TESTS_SUPPORT_SWAY_H
#define TESTS_SUPPORT_SWAY_H
#include "tests/support/desktop.h"

// Each call is a new keyboard, and the window loses the focus for a moment when that goes.
#define wtype(...) assert_outcome(test_run("wtype", __VA_ARGS__), 0, "")
#define swaymsg(...) assert_outcome(test_run("swaymsg", __VA_ARGS__), 0, "")

// Points WAYLAND_DISPLAY at it. `settings` are lines of sway's configuration. With no screen it has
// no pointer, so if the desktop's X11 has started, sway runs there and takes xdotool's input.
void test_sway_start(TestDesktop *desktop, const char *settings);
bool test_sway_has_window(const TestDesktop *desktop);
bool test_sway_capture(CoreImage *image); // The whole screen, in its own pixels.
#endif
