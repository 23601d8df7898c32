// Both sides of each limit, and large files that are within them.
#include "gdl/syntax/limits.h"
#include "tests/support/gdl_games.h"
#include "tests/support/testing.h"

#include <stdlib.h>

// Expects exactly one message, which contains `complaint`, or none for NULL. Frees the source.
static void check_limit(TestText *source, const char *complaint) {
    TestGame loaded;
    test_game_load(&loaded, source->bytes);
    const char *first =
        gdl_game_message_count(loaded.game) ? gdl_game_message(loaded.game, 0)->text : "";
    if (gdl_game_message_count(loaded.game) != (complaint != NULL) ||
        (complaint && !strstr(first, complaint)))
        fail_msg("%d messages for %.60s: %s", gdl_game_message_count(loaded.game), source->bytes,
                 first);
    test_game_free(&loaded);
    free(source->bytes);
    *source = (TestText){0};
}

typedef struct {
    const char *head, *open, *middle, *close, *tail;
} Pattern;

static void check_pattern(Pattern pattern, int repeats, const char *complaint) {
    TestText source = {0};
    test_print(&source, "%s", pattern.head);
    for (int i = 0; i < repeats; i++) test_print(&source, "%s", pattern.open);
    test_print(&source, "%s", pattern.middle);
    for (int i = 0; i < repeats; i++) test_print(&source, "%s", pattern.close);
    test_print(&source, "%s", pattern.tail);
    check_limit(&source, complaint);
}

static void test_nesting(void **state) {
    (void)state;
    static const struct {
        Pattern pattern;
        int most;
    } cases[] = {
        {{"Heightmap H = ", "Add(", "Plane 0", " Plane 1)", ""}, GDL_MAX_DEPTH - 1},
        {{"Volumemap V = ", "Offset(1, 0, 0) ", "Constant 0", "", ""}, GDL_MAX_DEPTH - 1},
        {{"Landscape L = ", "Heightmap(Plane 0 AirVoxel ", "AirVoxel", ")", ""}, GDL_MAX_DEPTH - 1},
        {{"BehaviorTree T = ", "Sequence(", "", ")", ""}, GDL_MAX_DEPTH},
        {{"BehaviorTree T = Condition(", "(", "1", ")", ")"}, GDL_MAX_DEPTH - 2},
        {{"BehaviorTree T = Condition(", "!", "1", "", ")"}, GDL_MAX_DEPTH - 2},
        {{"BehaviorTree T = Condition(", "Random(0, ", "1", ")", ")"}, GDL_MAX_DEPTH - 2},
        {{"BehaviorTree T = Condition(Self", ".Attr(\"a\")", "", "", ")"}, GDL_MAX_DEPTH - 1},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        check_pattern(cases[i].pattern, cases[i].most, NULL);
        check_pattern(cases[i].pattern, cases[i].most + 1, "nested more than 512 deep");
        check_pattern(cases[i].pattern, 20000, "nested more than 512 deep");
    }
}

static void test_long_lists_and_sums_are_not_deep(void **state) {
    (void)state;
    static const Pattern patterns[] = {
        {"Heightmap H = Add(", "Plane 1 ", "", "", ")"},
        {"Landscape L = Areamap(Plane 0 ", "(0, 1, AirVoxel) ", "AirVoxel", "", ")"},
        {"BehaviorTree T = Selector(", "Sequence() ", "", "", ")"},
        {"BehaviorTree T = Condition(", "1 * 2 - 3 + ", "4", " > 0 || 1", ")"},
    };
    for (size_t i = 0; i < CORE_COUNT(patterns); i++) check_pattern(patterns[i], 20000, NULL);
}

// Each map refers to the next, and the last is `end`.
static void check_chain(int links, const char *end, const char *complaint) {
    TestText source = {0};
    for (int i = 0; i < links; i++)
        test_print(&source, "Heightmap H%d = Heightmap(H%d)\n", i, i + 1);
    test_print(&source, "Heightmap H%d = %s", links, end);
    check_limit(&source, complaint);
}

static void test_chains_of_references(void **state) {
    (void)state;
    check_chain(GDL_MAX_DEPTH - 1, "Plane 0", NULL);
    check_chain(GDL_MAX_DEPTH, "Plane 0", "with 'H1' and all that it refers to");
    check_chain(30000, "Plane 0", "nested more than 512 deep");
    check_chain(100, "Heightmap(H0)",
                "H0 -> ... -> H94 -> H95 -> H96 -> H97 -> H98 -> H99 -> H100 -> H0");
}

static void test_landscapes_that_double_stay_shared(void **state) {
    (void)state;
    TestText source = {0};
    test_print(&source, "Landscape L0 = \"#FFF\"\n");
    for (int i = 0; i < 200; i++)
        test_print(&source, "Landscape L%d = Over(Landscape(L%d) Landscape(L%d))\n", i + 1, i, i);
    check_limit(&source, NULL);
}

static void test_tree_size(void **state) {
    (void)state;
    TestText source = {0};
    for (int extra = 0; extra < 2; extra++) { // 1 + 999 * (1 + 1000) nodes, and then one more.
        test_print(&source, "BehaviorTree Part = Sequence(");
        for (int i = 0; i < 999; i++) test_print(&source, "Selector()");
        test_print(&source, ") BehaviorTree Whole = Sequence(%s", extra ? "Selector()" : "");
        for (int i = 0; i < 999; i++) test_print(&source, " Link Part");
        test_print(&source, ")");
        check_limit(&source, extra ? "'Whole' has more than 1000000 nodes" : NULL);
    }
    test_print(&source, "BehaviorTree T0 = Sequence()\n");
    for (int i = 0; i < 200; i++)
        test_print(&source, "BehaviorTree T%d = Sequence(Link T%d Link T%d)\n", i + 1, i, i);
    check_limit(&source, "'T18' has more than 1000000 nodes");
}

static void test_words_numbers_and_sizes(void **state) {
    (void)state;
    const Pattern name = {"Voxel ", "a", "", "", " = \"#FFF\""};
    check_pattern(name, GDL_MAX_WORD_BYTES, NULL);
    check_pattern(name, GDL_MAX_WORD_BYTES + 1, "at most 127 bytes");
    const Pattern number = {"Heightmap H = Plane 0.", "3", "", "", ""};
    check_pattern(number, GDL_MAX_WORD_BYTES - 2, NULL);
    check_pattern(number, GDL_MAX_WORD_BYTES - 1, "at most 127 bytes");
    const Pattern exponent = {"Heightmap H = Plane 1e", "9", "", "", ""};
    check_pattern(exponent, 100, "too large");
    assert_gdl_messages(
        "Item I = (Appearance = (\"Width\" = 256) Attr = (\"a\" = 9223372036854775807"
        " \"b\" = -1e38 \"c\" = 1e-99999999999999999999))\n"
        "Landscape L = Offset(2147483647, -2147483647, 0)"
        " Box((-1073741824, 0, 0) (1073741823, 0, 0) \"#FFF\" AirVoxel)",
        "");
}

static void test_file_size(void **state) {
    (void)state;
    TestText source = {0};
    for (int extra = 0; extra < 2; extra++) {
        test_print(&source, "%*s", GDL_MAX_FILE_BYTES + extra, "Item I = ()");
        check_limit(&source, extra ? "at most 8 MB" : NULL);
    }
}

static void test_palette_size(void **state) {
    (void)state;
    TestText source = {0};
    for (int extra = 0; extra < 4; extra += 3) {
        test_print(&source, "Landscape L = Over(");
        for (int i = 1; i < CORE_MAX_MATERIALS + extra; i++)
            test_print(&source, "\"#%06x\"", (unsigned)i);
        test_print(&source, ")");
        check_limit(&source, extra ? "at most 65535 materials" : NULL);
    }
}

static void test_kinds_and_slots(void **state) {
    (void)state;
    TestText source = {0};
    for (int extra = 0; extra < 4; extra += 3) {
        test_print(&source, "Player = ()\n");
        for (int i = 1; i < GDL_MAX_KINDS + extra; i++) test_print(&source, "Item I%d = ()\n", i);
        check_limit(&source, extra ? ":65537:6: error: a game has at most 65536 kinds" : NULL);
        test_print(&source, "Item I = () Player = (Inventory = (\n");
        for (int i = 0; i < GDL_MAX_SLOTS + extra; i++) test_print(&source, "\"s%d\" = I\n", i);
        test_print(&source, "))");
        check_limit(&source, extra ? ":258:10: error: an inventory has at most 256 slots" : NULL);
    }
}

static void test_message_count(void **state) {
    (void)state;
    static const int counts[] = {GDL_MAX_MESSAGES, GDL_MAX_MESSAGES + 1, 5 * GDL_MAX_MESSAGES};
    for (size_t i = 0; i < CORE_COUNT(counts); i++) {
        TestText source = {0};
        for (int j = 0; j < counts[i]; j++)
            test_print(&source, "Landscape L%d = Voxel(V%d) ", j, j);
        TestGame loaded;
        test_game_load(&loaded, source.bytes);
        int count = gdl_game_message_count(loaded.game);
        assert_int_equal(count, GDL_MAX_MESSAGES + (i > 0));
        assert_string_equal(gdl_game_message(loaded.game, count - 1)->summary,
                            i ? "there are more than 1000 errors; the rest are not shown"
                              : "no Voxel is named 'V999'");
        test_game_free(&loaded);
        free(source.bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_nesting),
        cmocka_unit_test(test_long_lists_and_sums_are_not_deep),
        cmocka_unit_test(test_chains_of_references),
        cmocka_unit_test(test_landscapes_that_double_stay_shared),
        cmocka_unit_test(test_tree_size),
        cmocka_unit_test(test_words_numbers_and_sizes),
        cmocka_unit_test(test_file_size),
        cmocka_unit_test(test_palette_size),
        cmocka_unit_test(test_kinds_and_slots),
        cmocka_unit_test(test_message_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
