// The warnings that a game gets in play, and the idioms that get none.
#include "tests/support/gdl_games.h"
#include "tests/support/playing.h"
#include "tests/support/scenes.h"

#include <stdlib.h>

// Plays the tree, which starts on line 2.
static TestProcess play(const char *command, const char *tree) {
    TestText text = {0};
    test_print(&text,
               TEST_FLAT TEST_PLAYER(
                   "'Word' = 'Hem' 'Five' = 5 'Blank' = ''") "NPC Hen = () "
                                                             "Rule R = For Player Let(word, "
                                                             "Self.Attr('Word')) Let(five, "
                                                             "Self.Attr('Five'))\n%s",
               tree);
    test_write_game("game.gdl", text.bytes);
    free(text.bytes);
    TestProcess process = test_command(command);
    assert_int_equal(process.status, 0);
    return process;
}

static int count_warnings(const TestProcess *process) {
    int count = 0;
    for (const char *at = process->err; (at = strstr(at, "warning:")); at++) count++;
    return count;
}

static void each_mistake_is_said_once(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"Action Level.Spawn(word, (0, 1, 0))",
         "2:14: warning: no Item or NPC is named 'Hem'; did you mean 'Hen'?"},
        {"Condition(Self.Nearest(word, 9))", "no Item or NPC is named 'Hem'"},
        {"Action Self.Give('a', word)", "no Item is named 'Hem'"},
        {"Action Level.SetVoxel((0, 0, 0), word)", "no Voxel is named 'Hem'"},
        {"Action Level.Load(word)", "no Level is named 'Hem'"},
        {"Action Level.End(word)", "an outcome is"},
        {"Action Self.Sound(word)", "no sound is named 'Hem'"},
        {"Action Self.Pose(word, 1)", "no object has a part named 'Hem'"},
        {"Action Self.Hud.Text('a', 1, word)", "a colour is"},
        {"Action Level.Puff(Self, word)", "no Voxel or colour is named 'Hem'"},
        {"Condition(1 &&\nword.At(0))",
         "3:6: warning: At is called on a list or a map, not on the string \"Hem\""},
        {"Action Self.MoveX(word)", "'speed' of MoveX must be a number, not the string \"Hem\""},
        {"Action Self.Nearest('Hen', 1).Hurt(word)", "'amount' of Hurt must be a number"},
        {"Action Wait(word)", "'seconds' of Wait must be a number"},
        {"Decorator(Cooldown(word)) Condition(1)", "'seconds' of Cooldown must be a number"},
        {"Condition(word < five)", "'<' does not work on the string \"Hem\" and the number 5"},
        {"Condition(word * 2 || word - 1)", "'*' does not work"},
        {"Condition(-word)", "what follows '-' must be"},
        {"Condition((0, word, 0))", "a coordinate must be a number"},
        {"ForEach(x, five) Condition(x)",
         "the list of a ForEach must be a list or a map, not the number 5"},
        {"Action Self.AddAttr('Word', 1)", "the attribute that AddAttr adds to must be a number"},
        {"Action Self.SetAttr('Weight', word)", "2:13: warning: the engine reads \"Weight\", so it "
                                                "must be a number, not the string \"Hem\""},
        {"Action Self.SetAttr('Static', List())",
         "\"Static\", so it must be a number or true or false, not List()"},
        {"Parallel(-1, -1) (Action Self.SetAttr('Hour', word) Action Level.SetAttr('Hour', word))",
         "2:66: warning: the engine reads \"Hour\""},
        {"Action Self.AddAttr('Grip', 1)", "\"Grip\", so it must be a position"},
        {"Action Self.SetAttr('LightColor', word)", "a colour is"},
        {"Condition(List().At(word))", "'index' of At must be a number"},
        {"Condition(Range(2).With(five, 0))", "a list of 2 has no member at 5 to replace"},
        {"Let(map, Map()) Condition(map.With(1))", "With takes a key and a value on a map"},
        {"Let(key, List()) Condition(Map(key, 1))",
         "a map's key must be a single value, not List()"},
        {"Condition(Range(2).Sum(x,\nIf(x, 1, word)))",
         "2:20: warning: 'amount' of Sum must be a number"},
        {"Condition(Range(2).SortBy(x, If(x, 1, Self)))", "'key' of SortBy must be"},
        {"Condition(word.Contains(five))", "a part of a string must be a string"},
        {"Let(map, Map()) Condition(List() + map)", "'+' does not work on List() and Map()"},
        {"Condition(AttrOf(word, 'Five'))", "no definition is named 'Hem'; did you mean 'Hen'?"},
        {"Condition(Half(word))\nFunction Half(x) = x / 2", "3:22: warning: '/' does not work"},
        {"Action Level.Explode((0, 0, 0), five * 20, 1)", "runs only from 0 to 64"},
    };
    for (size_t i = 0; i < CORE_COUNT(rows); i++) {
        TestProcess process = play("run game.gdl --ticks 3", rows[i][0]);
        assert_contains(process.err, rows[i][1]);
        assert_int_equal(count_warnings(&process), 1);
        test_process_free(&process);
    }
}

static void each_line_has_its_own_and_a_picture_gives_them_too(void **state) {
    (void)state;
    TestProcess process = play("render game.gdl --ticks 2 --size 8x8 -o a.png",
                               "Selector(Action Level.Load(word)\nAction Level.Load(word))");
    assert_contains(process.err, "game.gdl:3:14: warning: no Level is named 'Hem'\n"
                                 "    Action Level.Load(word))");
    assert_int_equal(count_warnings(&process), 2);
    test_process_free(&process);
}

static void idioms_are_quiet(void **state) {
    (void)state;
    TestProcess process =
        play("run game.gdl --ticks 3",
             "Let(hen, Self.Nearest('Hen', 9)) Let(none, Self.Attr('Absent')) Parallel(-1, -1) ("
             "Action Level.Spawn('He' + 'n', (0, 1, 0)) Action hen.Hurt(1) Action hen.Drop('a') "
             "Action Wait(none) ForEach(x, none) Condition(x) Action Self.AddAttr('Count', 1) "
             "Condition(none < 1 || -none || (none, 0, 0) || five / 0 || word == five) "
             "Condition(List().At(five) || Self.Attr(word) || Self.Inventory(word)) "
             "Action Self.SetAttr('Light', none) Action Self.SetAttr('Hidden', five) "
             "Action Self.SetAttr('Passage', word) "
             "Action Level.SetAttr('Light', word) Action (0, -1, 0).SetAttr('Mass', word) "
             "Condition(Map().At(word) || Map(none, 1) || AttrOf(word, 'Five', 'NPC')) "
             "Condition(AttrOf(Level.VoxelAt((0, 9, 0)), 'Five') || AttrOf(none, 'Five')) "
             "Action Self.Send(word) Action Level.Spawn(Self.Attr('Blank'), (0, 1, 0)))");
    assert_string_equal(process.err, "");
    test_process_free(&process);
}

static void the_library_is_quiet_beside_stacks(void **state) {
    (void)state;
    TestProcess process =
        play("run game.gdl --ticks 9",
             "Decorator(InfiniteLoop()) Decorator(Once()) Sequence(Action Self.SetAttr('Slots', 4) "
             "Action Self.SetAttr('Hand', 0) Action Level.Spawn('Door', (3.5, 1, 3.5))) "
             "Include standard");
    assert_string_equal(process.err, "");
    test_process_free(&process);
}

static void a_large_number_keeps_its_units(void **state) {
    (void)state;
    TestPlay *game =
        test_play(TEST_FLAT "Rule R = For Level Action Log('' + (1073741823.5, 2e10, 0.1 * 3))");
    test_play_ticks(game, 1);
    assert_log(game, "(1073741823.5, 20000000000, 0.3);");
    test_play_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(each_mistake_is_said_once),
        test_in_folder(each_line_has_its_own_and_a_picture_gives_them_too),
        test_in_folder(idioms_are_quiet),
        test_in_folder(the_library_is_quiet_beside_stacks),
        test_in_folder(a_large_number_keeps_its_units),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
