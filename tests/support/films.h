// Scenes and checks for the tests of films.
#ifndef TESTS_SUPPORT_FILMS_H
#define TESTS_SUPPORT_FILMS_H
#include "tests/support/scenes.h"

// test_enter_scenes, with these files too:
//   flight.txt  a path from frame 0 to 11 over the level "Hills" of plain.gdl, with a key at 5.
//   slide.vox   a #000001 cell that moves from x = 0 in frame 0 to x = 8 in frame 4, and turns
//               #000002 in frame 3.
//   wing.vox    a lopsided model that does not move.
int test_enter_films(void **state);
#define test_with_films(test)                                                                      \
    cmocka_unit_test_setup_teardown(test, test_enter_films, test_leave_folder)

// Runs a line of bash, in which `voxkiln` is the program under test and $VOXKILN its path.
TestProcess test_shell(const char *format, ...) CORE_PRINTF(1, 2);
#define assert_shell(...) assert_outcome(test_shell(__VA_ARGS__), 0, "")

bool test_same_pixels(const char *png, const char *other_png);
#endif
