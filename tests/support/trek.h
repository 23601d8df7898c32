// Routes for a bot in a game of `survival`: over land, across water and through rock.
#ifndef TESTS_SUPPORT_TREK_H
#define TESTS_SUPPORT_TREK_H
#include "core/cells/joins.h"
#include "tests/support/settler.h"

enum { TEST_LONGEST_TREK = 64 };

typedef struct {
    CoreCell at[TEST_LONGEST_TREK]; // For the feet.
    int count;
} TestTrek;

CoreCell test_feet(const TestBot *bot);
bool test_is_solid(const TestBot *bot, CoreCell cell);
bool test_is_in_sight(const TestBot *bot, CoreVec3 point); // Its own cell does not hide it.

// The first steps towards a place within `reach` of the goal. It digs no cell beside a liquid.
TestTrek test_plan_trek(const TestBot *bot, CoreCell goal, double reach);
// Fills `cell` with the next that is in the way of a step, if any is.
bool test_step_is_barred(const TestBot *bot, CoreCell from, CoreCell to, CoreCell *cell);
bool test_take_step(TestBot *bot, CoreCell to); // False if it ends up elsewhere.
#endif
