// Drives `voxkiln play` with real key and mouse events, and reads its window back.
#ifndef TESTS_SUPPORT_SESSION_H
#define TESTS_SUPPORT_SESSION_H
#include "core/math/maths.h"
#include "tests/support/desktop.h"
#include "tests/support/testing.h"

#define TEST_SCENE "Sam's hills.gdl" // The printed command has to quote it.
#define xdotool(...) assert_outcome(test_run("xdotool", __VA_ARGS__), 0, "")

typedef struct {
    void *folder;
    TestDesktop desktop;
    TestProcess player;
    char window[24];
} TestSession;

// A cmocka setup and teardown. The folder holds TEST_SCENE, and the user's data in data/.
int test_session_start(void **state);
int test_session_end(void **state);
#define test_in_session(test)                                                                      \
    cmocka_unit_test_setup_teardown(test, test_session_start, test_session_end)
TestSession *test_on_desktop(void **state);

void test_session_play(TestSession *session, TestProcess player); // Waits for its first frame.
#define test_play(session, ...)                                                                    \
    test_session_play(session, test_start(VOXKILN_BINARY, "play", TEST_SCENE, __VA_ARGS__))
bool test_session_has_focus(TestSession *session);
bool test_session_capture(const TestSession *session, CoreImage *image); // On X11 or Wayland.
void assert_quits(TestSession *session);                                 // With status 0.

typedef struct {
    char command[1024];
    CoreVec3 eye, forward;
} TestView;

// Its answer also proves that every earlier event has been handled.
TestView test_ask_for_view(const TestSession *session);
TestView test_resting_view(const TestSession *session);
bool test_view_has(const TestSession *session, const char *text);

void test_render_view(const TestView *view, const char *more_options); // Writes view.png.
// The fraction of the window's pixels that differ from view.png, enlarged. 1 if the sizes differ.
double test_window_difference(const TestSession *session, int enlargement);
void assert_shows_its_render(const TestSession *session);
#endif
