// The values of operators and of the built-ins that need no world.
#include "tests/support/gdl_games.h"
#include "tests/support/playing.h"

#include <stdlib.h>

typedef struct {
    const char *expression, *value;
} Row;

static void check_rows(const Row *rows, size_t count) {
    TestText rule = {0};
    for (size_t i = 0; i < count; i++) test_print(&rule, " Action Log(%s)\n", rows[i].expression);
    TestPlay *play = test_play(
        TEST_FLAT TEST_PLAYER("'Text' = 'ab' 'Half' = 0.5") "Rule Values = For Player Let(nothing, "
                                                            "Self.Attr('No')) Sequence(%s)",
        rule.bytes);
    test_play_ticks(play, 1);
    const char *log = test_play_log(play);
    for (size_t i = 0; i < count; i++) {
        size_t length = strcspn(log, ";");
        if (length != strlen(rows[i].value) || strncmp(log, rows[i].value, length) != 0)
            fail_msg("%s is %.*s, not %s", rows[i].expression, (int)length, log, rows[i].value);
        log += length + 1;
    }
    test_play_close(play);
    free(rule.bytes);
}

static void test_operators(void **state) {
    (void)state;
    static const Row rows[] = {
        {"1 + 2 * 3 - 4", "3"},
        {"7 / 2", "3.5"},
        {"-7 % 3", "-1"},
        {"7.5 % 2", "1.5"},
        {"9223372036854775807 + 1", "9.223372037e+18"},
        {"(-9223372036854775807 - 1) % -1", "0"},
        {"9007199254740993 > 9007199254740992", "true"},
        {"1 == 1.0 && 2 <= 2 && !(2 < 2) && 3 >= 2 && 1 != 2", "true"},
        {"'a' < 'b'", "true"},
        {"'1' == 1", "false"},
        {"'a' + 1 + true + (1, 2.5, 3)", "a1true(1, 2.5, 3)"},
        {"'a' + 'b' == Self.Attr('Text')", "true"},
        {"(1, 2, 3) * 2 - (1, 1, 1) / 2", "(1.5, 3.5, 5.5)"},
        {"-(1, 0, -2)", "(-1, 0, 2)"},
        {"0 || '' || List() || None || false", "false"},
        {"0.1 && 'a' && List(0) && Self && (0, 0, 0)", "true"},
        {"Self == Player && Self != Level", "true"},
        {"Self", "Player#1"},
    };
    check_rows(rows, CORE_COUNT(rows));
}

static void test_none_spreads(void **state) {
    (void)state;
    static const Row rows[] = {
        {"1 / 0", "None"},
        {"1 % 0", "None"},
        {"(1, 1, 1) / 0", "None"},
        {"Power(1e38, 9)", "None"},
        {"nothing + 1", "None"},
        {"'a' + nothing", "None"},
        {"-nothing", "None"},
        {"(nothing, 0, 0)", "None"},
        {"nothing < 1 || nothing >= 1 || nothing <= nothing", "false"},
        {"nothing == None && nothing != 0 && !nothing", "true"},
        {"nothing.Attr('a')", "None"},
        {"Self.DistanceTo(nothing)", "None"},
        {"Self.Count('Player', nothing)", "None"},
        {"Self.Attr('Text') * 2", "None"},
        {"Self.Attr('Text').Position()", "None"},
        {"Self.Centroid('Player', 9)", "None"},
        {"Otherwise(nothing, 5) + Otherwise(0, 5)", "5"},
    };
    check_rows(rows, CORE_COUNT(rows));
}

static void test_maths(void **state) {
    (void)state;
    static const Row rows[] = {
        {"Abs(-3) + Abs(0.5)", "3.5"},
        {"List(Min(1, 2), Max(1, 2), Clamp(5, 0, 3), Clamp(-1, 0, 3))", "List(1, 2, 3, 0)"},
        {"List(Floor(-0.5), Ceil(0.2), Round(2.5))", "List(-1, 1, 3)"},
        {"Floor((-0.5, 1.9, 2))", "(-1, 1, 2)"},
        {"List(Sqrt(16), Sqrt(-1))", "List(4, None)"},
        {"List(Power(2, 10), Power(2, -1), Power(-8, 0.5))", "List(1024, 0.5, None)"},
        {"Round(Power(9, 0.5) * 1000)", "3000"},
        {"Round((Sin(30), Cos(780), Atan2(1, -1)) * 1000)", "(500, 500, 135000)"},
        {"If(0, 'a', 'b') + If(Self, 'c', 'd')", "bc"},
        {"(3, 0, 4).Length() + (1, 2, 3).X() + (1, 2, 3).Y() * (1, 2, 3).Z()", "12"},
        {"(0, 0, -2).Direction() + (0, 0, 0).Direction()", "(0, 0, -1)"},
        {"(1, 2, 3).Dot((4, 5, 6))", "32"},
        {"Random(0, 1) != Random(0, 1)", "true"},
        {"Random(2, 2)", "2"},
    };
    check_rows(rows, CORE_COUNT(rows));
}

static void test_lists(void **state) {
    (void)state;
    static const Row rows[] = {
        {"Range(3)", "List(0, 1, 2)"},
        {"Range(-1)", "List()"},
        {"List(Range(3).At(2), Range(3).At(3), Range(3).At(-1))", "List(2, None, None)"},
        {"Range(2).With('a').Without(0)", "List(1, a)"},
        {"List('a', 2.0).IndexOf(2)", "1"},
        {"List(Range(2).Contains(1), Range(2).Contains(2))", "List(true, false)"},
        {"Range(2) == List(0, 1) && Range(2) != Range(3)", "true"},
        {"Range(65536).Length() + 'né'.Length()", "65538"},
    };
    check_rows(rows, CORE_COUNT(rows));
}

static void test_nested_lists_and_copies(void **state) {
    (void)state;
    static const Row rows[] = {
        {"List(Range(2), List(List())).At(0).At(1)", "1"},
        {"List(Range(1), Range(2)).IndexOf(List(0, 1.0))", "1"},
        {"List(Range(1), 1).Without(List(0)).With(List(None))", "List(1, List(None))"},
        {"Range(3).With(1, None).With(2.5, 'c')", "List(0, None, c)"},
        {"Range(3).With(3, 0)", "None"},
        {"Range(3).WithoutAt(1) + Range(2).WithoutAt(2)", "List(0, 2, 0, 1)"},
        {"List(Range(4).Slice(1), Range(4).Slice(1, 2))", "List(List(1, 2, 3), List(1, 2))"},
        {"Range(4).Slice(-1, 2) + Range(4).Slice(9) + Range(4).Slice(2, -1)", "List(0)"},
        {"Range(3).Reversed()", "List(2, 1, 0)"},
        {"List(1, 'a', Self).Join(', ') + Range(2).Join() + List().Join('x')", "1, a, Player#101"},
    };
    check_rows(rows, CORE_COUNT(rows));
}

static void test_maps(void **state) {
    (void)state;
    static const Row rows[] = {
        {"Map('b', 1, 'a', Map(), 'b', 3)", "Map(b, 3, a, Map())"},
        {"List(Map(1, 'a').At(1.0), Map(1, 'a').At('1'))", "List(a, None)"},
        {"Map((1, 2, 3), 1, Self, 2, Level, 3, true, 4).Without(Level).At(Player)", "2"},
        {"List(Map(1, None).Contains(1), Map(1, 2).Contains(2))", "List(true, false)"},
        {"Map('a', 1, 'b', 2).Keys() + Map('a', 1, 'b', 2).Values()", "List(a, b, 1, 2)"},
        {"Map('a', 1, 'b', 2).Length()", "2"},
        {"Map(1, List(2), 3, 4) == Map(3, 4, 1, List(2))", "true"},
        {"Map(1, None) == Map(2, None) || Map(1, 2) == List(1, 2) || Map()", "false"},
        {"List(Map(nothing, 1), Map().With(nothing, 1), Map().At(nothing))",
         "List(None, None, None)"},
    };
    check_rows(rows, CORE_COUNT(rows));
}

static void test_loops(void **state) {
    (void)state;
    static const Row rows[] = {
        {"Let(x, 2, Let(x, x + 1, x * x) + x)", "11"},
        {"Range(3).Each(x, Range(x).Each(y, x * 10 + y))", "List(List(), List(10), List(20, 21))"},
        {"Range(6).Where(x, x % 2)", "List(1, 3, 5)"},
        {"List(Range(6).Find(x, x > 3), Range(6).Find(x, x > 9))", "List(4, None)"},
        {"List(Range(3).Any(x, x == 2), Range(3).All(x, x))", "List(true, false)"},
        {"List(List().Any(x, true), List().All(x, false), List().Sum(x, 1))",
         "List(false, true, 0)"},
        {"List(1, None, 2.5).Sum(x, x)", "3.5"},
        {"List('b', None, 2, 'a', -1.5).SortBy(x, x)", "List(-1.5, 2, a, b, None)"},
        {"Range(6).SortBy(x, x % 2)", "List(0, 2, 4, 1, 3, 5)"},
        {"Let(m, Map('a', 2, 'b', 1), m.SortBy(k, m.At(k)))", "Map(b, 1, a, 2)"},
        {"Let(m, Map('a', 2, 'b', 1), m.ToMap(k, 3 * m.At(k)))", "Map(a, 6, b, 3)"},
        {"Map('a', 2, 'b', 1).Each(k, k + k)", "List(aa, bb)"},
        {"nothing.Each(x, 1)", "None"},
    };
    check_rows(rows, CORE_COUNT(rows));
}

static void test_text(void **state) {
    (void)state;
    static const Row rows[] = {
        {"List(Format(3.14159, 2), Format(2.5), Format(-0.125, 2))", "List(3.14, 3, -0.13)"},
        {"List(Format(7, 2), Format(-0.004, 2), Format(0))", "List(7.00, 0.00, 0)"},
        {"Format(1, 0, 2) + ':' + Format(-5.25, 1, 3)", "01:-005.3"},
        {"Format(999999.96, 1, 0, ',') + ' ' + Format(999, 0, 0, ',')", "1,000,000.0 999"},
        {"Format(-9223372036854775807 - 1, 0, 0, ' ')", "-9 223 372 036 854 775 808"},
        {"Format(Power(2, 1023), 15).Length()", "324"},
        {"List(Number(' -12 '), Number('+.5'), Number('3.'))", "List(-12, 0.5, 3)"},
        {"Number('9007199254740993')", "9007199254740993"},
        {"Number('9223372036854775808')", "9.223372037e+18"},
        {"List('', '.', '-', '1e3', '0x1', 'inf', '1 2').All(t, Number(t) == None)", "true"},
        {"List('Oak Élan'.Lower(), 'abc'.Contains('bc'), 'abc'.Contains('B'))",
         "List(oak Élan, true, false)"},
    };
    check_rows(rows, CORE_COUNT(rows));
}

static void test_random_is_even_and_differs_by_tick_and_member(void **state) {
    (void)state;
    TestPlay *play = test_play(TEST_FLAT "Rule Roll = For Level ForEach(i, Range(100))"
                                         " Action Level.AddAttr('N' + Floor(Random(1, 5)), 1)");
    test_play_ticks(play, 40);
    static const char *const faces[] = {"N1", "N2", "N3", "N4"};
    for (size_t i = 0; i < CORE_COUNT(faces); i++)
        assert_close(test_play_number(play, "Level", faces[i]), 1000, 100);
    assert_int_equal(game_level_attributes(play->game).count, 4);
    test_play_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_operators),
        test_in_folder(test_none_spreads),
        test_in_folder(test_maths),
        test_in_folder(test_lists),
        test_in_folder(test_nested_lists_and_copies),
        test_in_folder(test_maps),
        test_in_folder(test_loops),
        test_in_folder(test_text),
        test_in_folder(test_random_is_even_and_differs_by_tick_and_member),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
