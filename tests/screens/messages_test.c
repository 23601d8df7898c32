// What loading says of screens.
#include "tests/support/gdl_games.h"
#include "tests/support/testing.h"

#include <stdlib.h>

// In the text, ' stands for ".
static void check(const char *source, const char *expected, int line) {
    char *text = strdup(source);
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    test_check_gdl_messages(text, expected, __FILE__, line);
    free(text);
}

#define assert_messages(source, expected) check(source, expected, __LINE__)
#define S "Screen S =\n"

static void test_the_shape_of_a_screen(void **state) {
    (void)state;
    assert_messages(S "Pannel()",
                    "2:1: error: expected a widget, but found 'Pannel'; did you mean 'Panel'?\n");
    assert_messages(S "Panel('Hello')", "2:7: error: a string is no widget; write Text(\"...\")\n");
    assert_messages(
        S "Text('a')\nText('b')",
        "3:1: error: a screen is one widget; put several in a Panel, a Row, a Column or a Group\n");
    assert_messages(S "Panel(Button('a')\nText('b'))",
                    "3:1: error: expected the tree that this Button runs, such as Action "
                    "Self.Screen.Close(), but found 'Text'\n");
    assert_messages(S "Panel(Button('a'))", "2:18: error: expected the tree that this Button runs, "
                                            "such as Action Self.Screen.Close(), but found ')'\n");
    assert_messages(S "Panel(Text('a') Action Log(1))",
                    "2:17: error: a screen has one tree after the ')' of each Button, Slider and "
                    "Entry, or after a Slot and Then; here it needs a widget\n");
    assert_messages(S "Panel(Condition(true) Text('a'))",
                    "2:7: error: in a screen, write If(test) before a widget\n");
    assert_messages(
        S "Text('a' Text('b'))",
        "2:10: error: expected ')' or a property, to end Text(value), but found 'Text'\n");
    assert_messages(
        S "Bar(1)",
        "2:6: error: expected ',' and the most, as in Bar(value, most), but found ')'\n");
    assert_messages(
        S "Button('Width' = 3) Sequence()",
        "2:8: error: expected the label, as in Button(label), but found the string \"Width\"\n");
    assert_messages(S "Slider('speed', 1, 0, 2) Sequence()",
                    "2:8: error: expected a name for the value, with no quotes, as in Slider(name, "
                    "value, least, most), but found the string \"speed\"\n");
    assert_messages(S "For Level Space()",
                    "2:1: error: a screen that is always shown is 'For Player'\n");
    assert_messages("Screen S(a) = For Player Space()",
                    "1:15: error: a screen that is always shown has no parameters\n");
    assert_messages(S "For Player With('Pauses' = true) Space()",
                    "2:12: error: With(...) is for a screen that opens and closes; to hide this "
                    "one, use If(test)\n");
}

static void test_each_mistake_is_found(void **state) {
    (void)state;
    assert_messages(S "Panel(\nTxet('a')\nRow(Bar(1 2))\nText(1 +))",
                    "3:1: error: expected a widget, but found 'Txet'; did you mean 'Text'?\n4:11: "
                    "error: expected ',' and the most, as in Bar(value, most), but found '2'\n5:9: "
                    "error: expected a value, but found ')'\n");
}

static void test_properties(void **state) {
    (void)state;
    assert_messages(S "Text(1 'Colour' = '#F00')",
                    "2:8: error: Text has no property \"Colour\"; did you mean 'Color'?\n");
    assert_messages(S "Panel('Pauses' = true)",
                    "2:7: error: Panel has no property \"Pauses\"; that goes in With(...), before "
                    "the screen's first widget\n");
    assert_messages(S "Group('Gap' = 1)",
                    "2:7: error: Group has no property \"Gap\"; it takes none\n");
    assert_messages(S "Row('Gap' = 1 'Gap' = 2)", "2:15: error: \"Gap\" is already given\n");
    assert_messages(S "Row('Gap' = 'wide')",
                    "2:13: error: \"Gap\" must be a number, not a string\n");
    assert_messages(S "Grid('Columns' = 0)",
                    "2:18: warning: \"Columns\" runs only from 1 to 8192\n");
    assert_messages(
        S "Row('Anchor' = 'Botom')",
        "2:16: error: expected TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom or "
        "BottomRight, but found \"Botom\"; did you mean 'Bottom'?\n");
    assert_messages(S "Row('Background' = '#12345')",
                    "2:20: error: a screen's colour is \"#RGB\", \"#RGBA\", \"#RRGGBB\" or "
                    "\"#RRGGBBAA\", not \"#12345\"\n");
    assert_messages(S "With('Button' = 'a' + 'b') Space()",
                    "2:17: error: \"Button\" is a name that is written out\n");
    assert_messages(S "Row('Background' = '#1234', 'Border' = '#11223344', Text(1, 'X' = None))",
                    "");
}

static void test_names_and_types(void **state) {
    (void)state;
    assert_messages("Voxel Rock = '#888'\n" S "Image('Rokc')",
                    "3:7: error: no Voxel, Item or NPC is named 'Rokc'; did you mean 'Rock'?\n");
    assert_messages(
        S "Slot(Level, 0)",
        "2:6: error: 'holder' of Slot must be an object or a position, not the level\n");
    assert_messages(S "ForEach(i, 3) Text(i)",
                    "2:12: error: 'list' of ForEach must be a list or a map, not a number\n");
    assert_messages(S "Row(Let(item, 1) Text(item) Text(item))",
                    "2:34: error: expected a value, but found 'item'; use Self, Player, Level, "
                    "None, true or false\n");
    assert_messages(S "Text(Self.Remove())",
                    "2:11: error: Remove is an action, and belongs after 'Action': conditions and "
                    "other expressions have no side effects\n");
    assert_messages(S "Slider(speed, 1, 0, 2) Action Self.Hurt(sped)",
                    "2:41: error: no value is named 'sped'; did you mean 'speed'?\n");
    assert_messages(S "Button(1) Action Self.Load('A')",
                    "2:23: error: Load is called on the level, as in Level.Load(name[, who]), not "
                    "on the player\n2:28: error: no Level is named 'A'\n");
    assert_messages("Screen Line(a) = Text(a)\n" S "Link Line",
                    "3:6: error: Line(a) takes 1 argument, not 0\n");
    assert_messages(S "Row(Link S)", "2:10: error: Screen 'S' refers to itself: S -> S\n");
    assert_messages(
        "BehaviorTree T = Sequence()\n" S "Link T",
        "3:6: error: no Screen is named 'T'; that is the name of the BehaviorTree at 1:14\n");
}

#define OPENS "\nRule R = For Player Action Self.Screen.Open"

static void test_opening(void **state) {
    (void)state;
    assert_messages("Screen Shop = Space()" OPENS "('Shpo')",
                    "2:45: error: no Screen is named 'Shpo'; did you mean 'Shop'?\n");
    assert_messages("Screen Shop(a) = Space()" OPENS "('Shop')",
                    "2:45: error: the screen Shop takes 1 argument after its name, not 0\n");
    assert_messages(
        "Screen Shop(a, b, c, d) = Space()" OPENS "('Shop', 1, 2, 3)",
        "2:45: error: a screen that is opened has at most 3 parameters; pass more in a Map\n");
    assert_messages("Screen Shop = For Player Space()" OPENS "('Shop')",
                    "2:45: error: Shop is 'For Player', so it is always shown, and not opened\n");
    assert_messages("Screen Shop = If(Self.Screen.Name() == 'Shpo') Space()",
                    "1:40: error: no Screen is named 'Shpo'; did you mean 'Shop'?\n");
}

static void test_limits(void **state) {
    (void)state;
    for (int extra = 0; extra <= 1; extra++) {
        TestText deep = {0}, named = {0};
        test_print(&deep, "Screen S1 = Space()\n");
        for (int i = 2; i <= CORE_MAX_WIDGET_DEPTH + 2 * extra; i++)
            test_print(&deep, "Screen S%d = Row(Group(Link S%d))\n", i, i - 1);
        assert_gdl_messages(
            deep.bytes, extra ? "33:14: error: this has widgets nested more than 32 deep\n" : "");
        test_print(&named, "Screen S(a) =");
        for (int i = 2; i < GDL_MAX_WIDGET_VARIABLES + extra; i++) test_print(&named, " Let(v, a)");
        test_print(&named, "\nEntry(text, v) Action Log(text + v + a)");
        assert_gdl_messages(
            named.bytes,
            extra ? "2:1: error: a widget can have at most 64 named values round it\n" : "");
        free(deep.bytes);
        free(named.bytes);
    }
}

static void test_its_words_are_still_names(void **state) {
    (void)state;
    assert_messages(
        "Voxel Screen = '#888' Voxel Panel = '#999' Item Button = ()\n"
        "Item Screen = () Item Row = (Extends = Screen Attr = ('a' = 'gone.png'))\n"
        "BehaviorTree Screen(then, else) = Let(screen, then) Action Log(screen + else)\n"
        "Rule Text = For Player Link Screen(1, 2)\n"
        "Function Text(a) = a Screen Screen = Text(Text(1))",
        "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_shape_of_a_screen),
        cmocka_unit_test(test_each_mistake_is_found),
        cmocka_unit_test(test_properties),
        cmocka_unit_test(test_names_and_types),
        cmocka_unit_test(test_opening),
        cmocka_unit_test(test_limits),
        cmocka_unit_test(test_its_words_are_still_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
