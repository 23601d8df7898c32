// A bot's eyes and hands in a game of `survival`. A list of `names` has a space on each side of
// each.
#ifndef TESTS_SUPPORT_SETTLER_H
#define TESTS_SUPPORT_SETTLER_H
#include "game/state/state.h"
#include "tests/support/bot.h"

#define TEST_PLANTS " TallGrass Poppy Daisy Cornflower Lavender "

// Fails the test, and keeps the recording, so that `play --input` can show what went wrong.
void test_give_up(const TestBot *bot, const char *what, const char *which);

static inline CoreCell test_beside(CoreCell cell, int x, int y, int z) {
    return core_cell(cell.x + x, cell.y + y, cell.z + z);
}
static inline CoreVec3 test_floor_of(CoreCell cell) {
    return core_vec3(cell.x + 0.5, cell.y, cell.z + 0.5);
}
bool test_cell_holds(const TestBot *bot, CoreCell cell, const char *names);
CoreVec3 test_way_to(const TestBot *bot, CoreVec3 target);           // On the level.
double test_level_number(const TestBot *bot, const char *attribute); // 1 or 0 for a truth, or NAN.
int test_stock(const TestBot *bot, const char *kind);

void test_look_at(TestBot *bot, CoreVec3 target);
void test_press(TestBot *bot, const char *button); // And waits as long as a person would.
// Digs until the cell is empty, aiming at that height in it. False if that takes too long.
bool test_dig(TestBot *bot, CoreCell cell, double height);
void test_work_screen(TestBot *bot, GameInputKind kind, const char *text, const char *other);
void test_drag_kind(TestBot *bot, const char *kind, const char *to);
// If it is not in the hotbar, it goes in the `spare` slot.
void test_take_in_hand(TestBot *bot, const char *kind, int spare);
void test_craft(TestBot *bot, const char *recipe, int times);
void test_apply_at(TestBot *bot, const char *kind, CoreVec3 target);
#endif
