// Runs edit scripts through the command, and reads the cells back.
#ifndef TESTS_SUPPORT_SCRIPTS_H
#define TESTS_SUPPORT_SCRIPTS_H
#include "tests/support/scenes.h"

// Runs `voxkiln edit ARGUMENTS` with the script as its input.
TestProcess test_script(const char *arguments, const char *script);
#define assert_edits(arguments, script) assert_outcome(test_script(arguments, script), 0, "saved\n")

// The sorted lines of `voxkiln export ARGUMENTS`, and all that it says besides, must be these.
void test_check_export(const char *arguments, const char *lines, const char *file, int line);
#define assert_export(arguments, lines) test_check_export(arguments, lines, __FILE__, __LINE__)
#endif
