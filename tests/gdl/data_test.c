// What loading makes of functions, Data, maps and the results of actions.
#include "gdl/behavior/datum.h"
#include "gdl/compile/controls.h"
#include "tests/support/gdl_games.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <stdlib.h>

typedef struct {
    const char *text; // With ' for ", and @ before the place of its one message.
    const char *message;
} Row;

static void check_row(Row row) {
    TestText text = {0}, expected = {0};
    for (const char *at = row.text; *at; at++)
        if (*at != '@') test_print(&text, "%c", *at == '\'' ? '"' : *at);
    test_print(&expected, "1:%d: %s\n", (int)strcspn(row.text, "@") + 1, row.message);
    assert_gdl_messages(text.bytes, expected.bytes);
    free(text.bytes);
    free(expected.bytes);
}

static void check_rows(const Row *rows, size_t count) {
    for (size_t i = 0; i < count; i++) check_row(rows[i]);
}

static void test_functions(void **state) {
    (void)state;
    static const Row rows[] = {
        {"Function F(a, b) = a Function G = @F(1)", "error: F(a, b) takes 2 arguments, not 1"},
        {"Function Cost = 1 Function G = @Costs()",
         "error: no query is named 'Costs'; did you mean 'Cost'?"},
        {"Function F(n) = G(n) Function G(n) = @F(n - 1)",
         "error: Function 'F' refers to itself: F -> G -> F"},
        {"Function F = 'a' Function G = F() @* 2",
         "error: '*' does not work on a string and a number"},
        {"Function F(count) = @cuont", "error: no value is named 'cuont'; did you mean 'count'?"},
        {"Function F = 1 Rule R = For Level Action @F()",
         "error: F is a Function, which only gives a value; test it with Condition(...)"},
        {"Function F = 1 Function G = Self.@F()",
         "error: F is a Function, which stands alone, with no '.' before it"},
        {"Function @Let(a) = a", "error: Let is built in, and a Function cannot replace it"},
        {"Function F = Range(2).Each(@2 * x)",
         "error: Each starts with a name of your choice and a comma, as in list.Each(name, value)"},
        {"Function F = Let(x, 1@)",
         "error: expected ',' and the rest of Let(name, value, result), but found ')'"},
        {"Function F = Range(2).Sum(x, @'a')",
         "error: 'amount' of Sum must be a number, not a string"},
        {"Rule R = For Level Let(x, Action @Wait(1)) Sequence()",
         "error: Wait gives no result for Let to name"},
    };
    check_rows(rows, CORE_COUNT(rows));
}

static void test_lists_and_maps(void **state) {
    (void)state;
    static const Row rows[] = {
        {"Function F = Map(1, 2, @3)", "error: this key has no value after it"},
        {"Function F = Map().Without(1).@With(1)",
         "error: With takes a key and a value on a map, as in map.With(\"Log\", 2)"},
        {"Function F = Range(2).With(0).At(@'a')",
         "error: 'index' of At must be a number, not a string"},
        {"Function F = List() @+ Map()", "error: '+' does not work on a list and a map"},
        {"Data A B = ('x' = Map(1, 2, @3))", "error: this key has no value after it"},
        {"Data A B = ('x' = Map(1, 2, '1', 2, @1.0, 3))", "error: the map already has this key"},
        {"Data A B = ('x' = Map(@List(), 2))", "error: a map's key cannot be a list"},
        {"Data A B = ('x' = List(1 @2))", "error: expected ',' or ')', but found '2'"},
        {"Voxel V = ('Color' = @List())", "error: \"Color\" must be a string, not a list"},
        {"Item I = (Attr = ('Mass' = @Map()))",
         "warning: the engine ignores \"Mass\" unless it is a number"},
    };
    check_rows(rows, CORE_COUNT(rows));
}

static void test_definitions(void **state) {
    (void)state;
#define RECIPE "Data Recipe Planks = ('Count' = 4) "
    static const Row rows[] = {
        {"Data @Planks = ()", "error: Data takes a kind of your choice and then a name, as in Data "
                              "Recipe Planks = (...)"},
        {"Data @Item Planks = ()",
         "error: Item is a kind of its own; give this Data another, or give the Item an Attr"},
        {RECIPE "Data Recipe @Planks = ()",
         "error: Data 'Recipe Planks' is already defined at 1:13"},
        {RECIPE "Data Recipe Slab = (Extends = @Plank)",
         "error: no Data is named 'Recipe Plank'; did you mean 'Recipe Planks'?"},
        {"Data A B = (Extends = @B)", "error: Data 'A B' refers to itself: A B -> A B"},
        {RECIPE "Function F = Definitions(@'Recipes')",
         "warning: no Data is of the kind 'Recipes'; did you mean 'Recipe'?"},
        {RECIPE "Function F = AttrOf(@'Plank', 'Count')",
         "error: no definition is named 'Plank'; did you mean 'Planks'?"},
        {RECIPE "Function F = AttrsOf(@'Planks', 'Item')", "warning: no Item is named 'Planks'"},
        {RECIPE "Function F = AttrOf('Planks', @'Coumt')",
         "warning: nothing sets the attribute \"Coumt\"; did you mean 'Count'?"},
    };
    check_rows(rows, CORE_COUNT(rows));
}

// Frees the text.
static void assert_refusal(TestText *text, const char *cause) {
    TestGame loaded;
    test_game_load(&loaded, text->bytes);
    assert_int_equal(gdl_game_error_count(loaded.game), cause != NULL);
    if (cause) assert_contains(gdl_game_message(loaded.game, 0)->summary, cause);
    test_game_free(&loaded);
    free(text->bytes);
    *text = (TestText){0};
}

static void repeat(TestText *text, const char *piece, int count) {
    for (int i = 0; i < count; i++) test_print(text, "%s", piece);
}

static void test_both_sides_of_the_limits(void **state) {
    (void)state;
    TestText text = {0};
    for (int past = 0; past < 2; past++) {
        test_print(&text, "Data A B = (\"x\" = ");
        repeat(&text, "List(", GDL_MAX_NESTING + past);
        repeat(&text, ")", GDL_MAX_NESTING + past + 1);
        assert_refusal(&text, past ? "nested at most 32 deep" : NULL);

        test_print(&text, "Data A B = (\"x\" = List(0");
        repeat(&text, ", 0", GDL_MAX_LIST_LENGTH - 1 + past);
        test_print(&text, "))");
        assert_refusal(&text, past ? "holds at most 65536" : NULL);

        const int last = 511 + past;
        for (int i = 0; i < last; i++) test_print(&text, "Function F%d = F%d()\n", i, i + 1);
        test_print(&text, "Function F%d = 1", last);
        assert_refusal(&text, past ? "nested more than 512 deep" : NULL);
    }
    test_print(&text, "Data A B = (\"x\" = List(0");
    repeat(&text, ", 0", 9999);
    test_print(&text, "))");
    for (int i = 0; i < 300; i++) test_print(&text, " Data A B%d = (Extends = B)", i);
    assert_refusal(&text, "the definitions take more than 64 MB");
}

static void test_controls_are_known_through_functions(void **state) {
    (void)state;
    TestGame loaded;
    test_game_load(&loaded, "Function Held(name) = Player.Input.Button(name)"
                            " Function Steer(axis, brake) = !Held(brake) && Player.Input.Axis(axis)"
                            " BehaviorTree Drive(brake) = Condition(Steer(\"Wheel\", brake))"
                            " Rule R = For Player Link Drive(\"Brake\")");
    const GdlProgram *program = gdl_game_program(loaded.game);
    assert_int_equal(gdl_control_readership(program, "Brake", false), GDL_READ);
    assert_int_equal(gdl_control_readership(program, "Wheel", true), GDL_READ);
    assert_int_equal(gdl_control_readership(program, "Wheel", false), GDL_UNREAD);
    test_game_free(&loaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_functions),
        cmocka_unit_test(test_lists_and_maps),
        cmocka_unit_test(test_definitions),
        cmocka_unit_test(test_both_sides_of_the_limits),
        cmocka_unit_test(test_controls_are_known_through_functions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
