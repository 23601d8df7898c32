// Finds the shipped scenes, so that a new one is tested without being listed.
#ifndef TESTS_SUPPORT_SHIPPED_H
#define TESTS_SUPPORT_SHIPPED_H

// `level` is words for a command line: a quoted path, and --level if the scene has levels.
typedef void TestLevelVisitor(const char *level, void *context);

// Visits every level of every scene, and gives their number.
int test_each_shipped_level(TestLevelVisitor *visit, void *context);

// The body of a cmocka setup: enters a copy of a game's folder, since a game that includes its
// files must lie beside them.
int test_enter_copy_of(void **state, const char *game);
#endif
