// Games with several players.
#ifndef TESTS_SUPPORT_COMPANY_H
#define TESTS_SUPPORT_COMPANY_H
#include "tests/support/quarry.h"

// A rule for each player, which runs these nodes when it presses the button.
#define TEST_ON_KEY(button, nodes)                                                                 \
    " Rule On" button " = For Player Sequence(Condition(Player.Input.ButtonDown('" button          \
    "')) " nodes ") "

void test_send(TestPlay *play, int player, GameInputKind kind, const char *text, double value);
void test_tap(TestPlay *play, int player, const char *button); // Presses it for one tick.
void test_join(TestPlay *play, int player, const char *name);
void test_restart(TestPlay *play);
// Of a quarry: goes on for a while, and requires that a copy which was saved and loaded comes to
// the same.
TestPlay *test_reopen_alike(TestPlay *play);
double test_attribute(const GameObject *object, const char *name); // NaN unless it is a number.
#endif
