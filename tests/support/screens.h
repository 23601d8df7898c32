// Screens as text, and their input as lines of a file.
#ifndef TESTS_SUPPORT_SCREENS_H
#define TESTS_SUPPORT_SCREENS_H
#include "tests/support/playing.h"

// As "panel(text:Hi slot:Log*3)", or "none" for NULL. It lasts until the next call.
const char *test_outline(const CoreWidgets *list);
#define assert_screen(play, expected)                                                              \
    assert_string_equal(test_outline(game_screen((play)->game, 0)), expected)

// Sends a line with no tick, in which ' stands for ". Gives why the screen refused it, or else "".
const char *test_use(TestPlay *play, const char *format, ...) CORE_PRINTF(2, 3);
#define assert_uses(play, ...) assert_string_equal(test_use(play, __VA_ARGS__), "")

// Fails the test unless the list's bytes read back as a list with the same bytes.
void test_check_widgets_travel(const CoreWidgets *list);
// An event for some widget of the list. Its texts are the list's.
GameInputEvent test_random_use(TestRandom *random, const CoreWidgets *list);
#endif
