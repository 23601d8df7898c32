// Games of `survival` on a lawn of Grass, whose top is at y = -1, over Stone. The player stands at
// (0.5, 0.9, 0.5), and faces -Z. In the texts, ' stands for ".
#ifndef TESTS_SUPPORT_CAMP_H
#define TESTS_SUPPORT_CAMP_H
#include "tests/support/playing.h"

#define PUT(voxel, x, y, z) "Action Level.SetVoxel((" #x ", " #y ", " #z "), '" voxel "') "
#define GIVE(kind, count) "Action Self.Store('" kind "', " #count ") "
#define AT(x, y, z) "Level.VoxelAt((" #x ", " #y ", " #z "))"

typedef struct {
    const char *game;   // What is included, with its Player. By default, `survival` alone.
    const char *more;   // Definitions.
    const char *level;  // Attributes. By default it is noon, and no monster appears.
    const char *setup;  // Trees that player 0 runs at the start.
    const char *report; // An expression, for assert_report.
} TestCamp;

TestPlay *test_camp(TestCamp camp);
void test_camp_wait(TestPlay *play, double seconds);
void test_camp_hold(TestPlay *play, const char *button, double seconds);
void test_camp_aim(TestPlay *play, double x, double y, double z);
// Takes that slot in hand, presses "Build", and waits until it can be pressed again.
void test_camp_apply(TestPlay *play, int slot);
void test_camp_click(TestPlay *play, const char *button);
void test_camp_drag(TestPlay *play, const char *from, const char *to);
const char *test_camp_report(TestPlay *play);
#define assert_report(play, expected) assert_string_equal(test_camp_report(play), expected ";")
#endif
