// The source line and the caret under it.
#include "tests/support/gdl_games.h"
#include "tests/support/testing.h"

#include <stdlib.h>

static void check_text(const char *source, const char *expected) {
    TestGame loaded;
    test_game_load(&loaded, source);
    assert_int_equal(gdl_game_message_count(loaded.game), 1);
    assert_string_equal(gdl_game_message(loaded.game, 0)->text, expected);
    test_game_free(&loaded);
}

static void test_tabs_are_copied_under_the_line(void **state) {
    (void)state;
    check_text("Voxel Rock = \"#888\"\r\n\tLandscape L =\tVoxel(Rok)\r\n",
               "game.gdl:2:22: error: no Voxel is named 'Rok'; did you mean 'Rock'?\n"
               "    \tLandscape L =\tVoxel(Rok)\n"
               "    \t             \t      ^");
}

static void test_columns_count_characters_and_the_caret_counts_width(void **state) {
    (void)state;
    check_text("/* é 羊 e\u0301 */ Landscape L = Voxel(X)",
               "game.gdl:1:34: error: no Voxel is named 'X'\n"
               "    /* é 羊 e\u0301 */ Landscape L = Voxel(X)\n"
               "                                     ^");
}

static void test_the_end_of_the_file_is_after_its_last_token(void **state) {
    (void)state;
    check_text("Heightmap H = Plane\n\n// more\n",
               "game.gdl:1:20: error: expected a number before the end of the file\n"
               "    Heightmap H = Plane\n"
               "                       ^");
}

static void test_a_long_line_is_clipped_round_the_caret(void **state) {
    (void)state;
    TestText source = {0}, expected = {0};
    test_print(&source, "Landscape L =%5000sVoxel(X)%5000s// end", "", "");
    test_print(
        &expected,
        "game.gdl:1:5020: error: no Voxel is named 'X'\n    ...%44sVoxel(X)%48s...\n    %53s^", "",
        "", "");
    check_text(source.bytes, expected.bytes);
    free(source.bytes);
    free(expected.bytes);
}

static void test_control_codes_never_reach_the_terminal(void **state) {
    (void)state;
    check_text("Voxel A = \"\033[2J\a\"",
               "game.gdl:1:11: error: \"?[2J?\" is not a colour; write \"#RGB\" or \"#RRGGBB\"\n"
               "    Voxel A = \"?[2J?\"\n"
               "              ^");
}

static void test_a_binary_file_has_one_message_and_no_excerpt(void **state) {
    (void)state;
    check_text("\x89PNG\r\n\x1a\n\x01\x02\x03\x04",
               "game.gdl:1:1: error: this is not UTF-8 text; save the file as UTF-8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_tabs_are_copied_under_the_line),
        cmocka_unit_test(test_columns_count_characters_and_the_caret_counts_width),
        cmocka_unit_test(test_the_end_of_the_file_is_after_its_last_token),
        cmocka_unit_test(test_a_long_line_is_clipped_round_the_caret),
        cmocka_unit_test(test_control_codes_never_reach_the_terminal),
        cmocka_unit_test(test_a_binary_file_has_one_message_and_no_excerpt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
