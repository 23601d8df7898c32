// Games loaded from text, and their syntax trees as text.
#ifndef TESTS_SUPPORT_GDL_GAMES_H
#define TESTS_SUPPORT_GDL_GAMES_H
#include "gdl/game.h"

// Named "game.gdl". Any model but "gone.vox" loads, as one white cell. Includes are read
// from the working directory and the standard library.
typedef struct {
    GdlGame *game;
    CorePalette palette;
    int models_loaded;
} TestGame;

void test_game_load(TestGame *loaded, const char *source);
void test_game_load_bytes(TestGame *loaded, const void *bytes, size_t size);
void test_game_free(TestGame *loaded);

// Each message on a line, as "line:column: error: summary".
void test_check_gdl_messages(const char *source, const char *expected, const char *file, int line);
#define assert_gdl_messages(source, expected)                                                      \
    test_check_gdl_messages(source, expected, __FILE__, __LINE__)

// Text built up with test_print. The caller frees `bytes`, which starts as NULL.
typedef struct {
    char *bytes;
    size_t size, capacity;
} TestText;

void test_print(TestText *text, const char *format, ...) CORE_PRINTF(2, 3);

// A line for each definition of a game with no errors. References are not followed.
char *test_game_describe(const TestGame *loaded);

extern const char *const test_every_form_path; // A game that uses every form of the language.
#endif
