// Small scenes with known answers, and ways to read what commands make of them.
#ifndef TESTS_SUPPORT_SCENES_H
#define TESTS_SUPPORT_SCENES_H
#include "core/image/image.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <jansson.h>

// test_enter_folder, with these files in it:
//   plain.gdl  #55aa44 below y = 0. Its level "High" spawns at 0.5,10,0.5 looking straight down;
//              "Buried" at 0.5,-40,0.5 doing the same; and "Hills" is rolling #ff0000.
//   cube.vox   #000080 from cell -2,-2,-2 to 1,1,1.
//   empty.vox  a model with no cells.
int test_enter_scenes(void **state);
#define test_with_scenes(test)                                                                     \
    cmocka_unit_test_setup_teardown(test, test_enter_scenes, test_leave_folder)

// Runs `voxkiln WORDS` through the shell, so that a table can hold whole command lines.
TestProcess test_command(const char *words);

CoreImage test_read_png(const char *path);
uint32_t test_pixel(const CoreImage *image, int x, int y); // 0xRRGGBBAA

// Frees the process, having checked its status and that it printed one JSON object.
json_t *test_json_of(TestProcess process, int status);
double test_json_number(const json_t *object, const char *key);
#endif
