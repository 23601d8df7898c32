// An editor at work on a plain, with no window. Places are given from an origin that the test
// chooses, so that the same test runs anywhere in the world.
#ifndef TESTS_SUPPORT_WORKSHOP_H
#define TESTS_SUPPORT_WORKSHOP_H
#include "app/editor/editor.h"
#include "app/window/painter.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

enum { TEST_GRASS = 0x55aa44, TEST_BRICK = 0xaa3322, TEST_GLASS = 0x88ccff, TEST_AIR = -1 };

typedef struct {
    void *folder;
    CoreCell origin; // Its y is 0.
    EngineScene *scene;
    AppPainter painter;
    AppEditor editor;
    CoreCamera camera;
    AppEditorNews news; // Of the last step.
} TestWorkshop;

// A cmocka setup and teardown; the first state is the origin. plain.gdl is Grass below y = 0, and
// defines Brick, which is chosen, and Glass. ell.vox is #000001 at (0, 0, 0), #000002 at
// (1, 0, 0) and (2, 0, 0), and #000003 at (0, 0, 1).
int test_workshop_start(void **state);
int test_workshop_end(void **state);
// clang-format off
#define test_in_workshop_at(test, x, z) \
    {#test " at " #x, test, test_workshop_start, test_workshop_end, &(CoreCell){{x, 0, z}}}
// clang-format on
#define test_in_workshop(test) test_in_workshop_at(test, 0, 0)
#define test_everywhere(test)                                                                      \
    test_in_workshop(test), test_in_workshop_at(test, -4099, -67),                                 \
        test_in_workshop_at(test, 1000000000, -1000000000)

void test_workshop_open(TestWorkshop *shop, const char *name, const char *world); // Saves first.
void test_workshop_reopen(TestWorkshop *shop); // Saves, and starts again from the file.
AppSite test_workshop_site(TestWorkshop *shop);

void test_workshop_fill(TestWorkshop *shop, CoreCell first, CoreCell last, int color);
int test_workshop_color(TestWorkshop *shop, int x, int y, int z);
int test_workshop_count(TestWorkshop *shop, CoreCell first, CoreCell last, int color);
// How many cells near the origin differ from the plain.
int test_workshop_changed(TestWorkshop *shop);

void test_workshop_look(TestWorkshop *shop, CoreVec3 eye, CoreVec3 target);
void test_workshop_look_down(TestWorkshop *shop, int x, int z); // From 30 cells up.
void test_workshop_step(TestWorkshop *shop, AppInput input, double seconds);
void test_workshop_ask(TestWorkshop *shop, AppControl control, double amount); // For one frame.
void test_workshop_take(TestWorkshop *shop, AppTool tool, int size);
// Each is one frame. A click is a press, and then a frame with nothing held.
void test_workshop_press(TestWorkshop *shop, AppToolButton button);
void test_workshop_hold(TestWorkshop *shop, AppToolButton button, double seconds);
void test_workshop_click(TestWorkshop *shop, AppToolButton button);
// Between two columns, seen from above.
void test_workshop_drag(TestWorkshop *shop, AppToolButton button, int x, int z, int to_x, int to_z);
#endif
