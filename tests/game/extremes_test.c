// Every built-in, called with extreme values, leaves a game that can be drawn, saved and read
// again.
#include "gdl/behavior/builtins.h"
#include "tests/support/gdl_games.h"
#include "tests/support/playing.h"

#include <stdlib.h>

enum { CALLS = 24, TICKS = 3 };

static const struct {
    GdlTypes type;
    const char *text;
} values[] = {
    {GDL_TYPE_INT, "0"},
    {GDL_TYPE_INT, "3"},
    {GDL_TYPE_INT, "-9223372036854775807"},
    {GDL_TYPE_FLOAT, "-0.5"},
    {GDL_TYPE_FLOAT, "Power(1e30, 10)"},
    {GDL_TYPE_FLOAT, "-Power(1e30, 10)"},
    {GDL_TYPE_FLOAT, "Power(1e-30, 10)"},
    {GDL_TYPE_POSITION, "(0, 0, 0)"},
    {GDL_TYPE_POSITION, "(2, -0.5, 1)"},
    {GDL_TYPE_POSITION, "(1073741823.9, 1073741823.9, -1073741824)"},
    {GDL_TYPE_POSITION, "(1, -1, 1) * Power(1e30, 10)"},
    {GDL_TYPE_STRING, "''"},
    {GDL_TYPE_STRING, "'Imp'"},
    {GDL_TYPE_STRING, "'Key'"},
    {GDL_TYPE_STRING, "'#F00'"},
    {GDL_TYPE_STRING, "'Weight'"},
    {GDL_TYPE_STRING, "'Gravity'"},
    {GDL_TYPE_STRING, "'Grip'"},
    {GDL_TYPE_PLAYER, "Player"},
    {GDL_TYPE_NPC, "Player.Nearest('Imp', 1e30)"},
    {GDL_TYPE_ITEM, "Player.Inventory('Key')"},
    {GDL_TYPE_LEVEL, "Level"},
    {GDL_TYPE_LIST, "List()"},
    {GDL_TYPE_LIST, "List(Player, None)"},
    {GDL_TYPE_LIST, "List(List(1), 'a', Map(), -0.5)"},
    {GDL_TYPE_MAP, "Map()"},
    {GDL_TYPE_MAP, "Map('Key', 2, Player, List(None), 0, Map('Imp', -1))"},
    {GDL_TYPE_NONE, "None"},
};

static const char cast[] =
    TEST_FLAT "Item Key = (Appearance = ('Fill' = true)) NPC Imp = (Appearance = ('Fill' = true))"
              " Player = (Attr = ('Hand' = 'Key') Inventory = ('Key' = Key))"
              " Handler Start = On('Entered') With('Hand') Action Level.Spawn('Imp', (3, 1, 0))";

// In a Let, so that only the running game sees it.
static void write_value(TestText *text, TestRandom *random, int number, GdlTypes types) {
    int32_t index;
    do index = test_random_int(random, 0, CORE_COUNT(values) - 1);
    while (!(values[index].type & types));
    test_print(text, " Let(v%d, %s)", number, values[index].text);
}

static void write_call(TestText *text, TestRandom *random, const GdlBuiltin *builtin, int number) {
    static const char *const heads[] = {[GDL_ROLE_QUERY] = "Condition(",
                                        [GDL_ROLE_ACTION] = "Action ",
                                        [GDL_ROLE_DECORATOR] = "Decorator("};
    static const char *const tails[] = {
        [GDL_ROLE_QUERY] = ")", [GDL_ROLE_ACTION] = "", [GDL_ROLE_DECORATOR] = ") Sequence()"};
    int count = gdl_builtin_parameter_count(builtin) + builtin->is_variadic;
    test_print(text, "\nRule R%d = For Player", number);
    if (builtin->receiver) write_value(text, random, 0, builtin->receiver);
    for (int i = 0; i < count; i++)
        write_value(text, random, i + 1, gdl_builtin_parameter(builtin, i)->types);
    test_print(text, " %s%s%s(%s", heads[builtin->role], builtin->receiver ? "v0." : "",
               builtin->name, builtin->binds_name ? "x, " : "");
    for (int i = 0; i < count; i++) test_print(text, "%sv%d", i ? ", " : "", i + 1);
    test_print(text, ")%s", tails[builtin->role]);
}

static void test_every_builtin(void **state) {
    (void)state;
    TestRandom random = {9};
    for (const GdlBuiltin *builtin = gdl_builtins; builtin->name; builtin++) {
        TestText text = {0};
        test_print(&text, "%s", cast);
        for (int i = 0; i < CALLS; i++) write_call(&text, &random, builtin, i);
        TestPlay *play = test_play("%s", text.bytes);
        CoreError error;
        if (!engine_game_run(play->session, TICKS, &error) && !strstr(error.message, "at most") &&
            !strstr(error.message, "budget of work"))
            fail_msg("%s", error.message);
        GameDrawList list;
        assert_true(game_draw_list(play->game, 0, 0.5, &list));
        uint64_t hash = test_play_hash(play);
        test_play_reload(play, text.bytes);
        if (test_play_hash(play) != hash)
            fail_msg("a save after %s reads back wrong", builtin->name);
        test_play_close(play);
        free(text.bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {test_in_folder(test_every_builtin)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
