// Maps and nested lists wherever values go, and functions, Data and the results of actions.
#include "game/paging/forms.h"
#include "tests/support/gdl_games.h"
#include "tests/support/playing.h"

#include <stdlib.h>

#define AT_START " Handler Start = On('Entered') With('Main') "
#define CAST TEST_FLAT TEST_PLAYER("'Main' = true")

static void assert_logs(const char *text, int ticks, const char *expected) {
    TestPlay *play = test_play(CAST "%s", text);
    test_play_ticks(play, ticks);
    assert_log(play, expected);
    test_play_close(play);
}

static void test_functions(void **state) {
    (void)state;
    assert_logs("Function Twice(x) = Plus(x, x) Function Plus(a, b) = a + b Function Me = Self"
                " Function Table(n) = Range(n).Each(i, Range(n).Sum(j, Plus(i * j, n)))"
                " BehaviorTree Say(list) = Action Log(list.Each(x, list.Sum(x, x) * x))" AT_START
                "Sequence(Action Log(Twice(Twice(2)) + Plus(1, Plus(2, Twice(3))))"
                " Action Log(Me()) Action Log(Table(3)) Action Log(Twice(None))"
                " Let(n, 2) Link Say(Range(3).Each(i, i * n)))",
                1, "17;Player#1;List(9, 12, 15);None;List(0, 12, 24);");
}

static void test_each_call_and_member_rolls_its_own_dice(void **state) {
    (void)state;
    assert_logs("Function Roll() = Random(0, 1) Function Pair() = List(Roll(), Roll())"
                " Function Same(x) = x == x" AT_START "Sequence(Action Log(Same(Roll()))"
                " Let(rolls, Pair() + Pair() + Range(50).Each(i, Roll())"
                "  + Range(2500).Each(i, Random(0, 1)).Slice(0, 46))"
                " Action Log(rolls.ToMap(roll, 0).Length()))",
                1, "true;100;");
}

static void test_the_new_words_are_not_reserved(void **state) {
    (void)state;
    assert_logs(
        "Function Max(a, b, c) = a + b + c Function Each(x) = x + 1\n"
        "Item Data = () Item Function = (Extends = Data Attr = ('Map' = 1))\n"
        "BehaviorTree Data = Let(Action, 4) Let(Data, Action) Let(Map, Data) Action Log(Map)\n"
        "BehaviorTree Function = Link\nData\nVoxel List = '#123'\n" AT_START
        "Sequence(Link Function Action Log(Max(1, 2, Each(3))))\n",
        1, "4;7;");
}

static const char recipes[] =
    "Item Tool = (Attr = ('Uses' = 40 'Tags' = List('wood', List(1, None))))"
    " Item Pick = (Extends = Tool Attr = ('Tier' = 2)) NPC Hen = (Attr = ('Eggs' = 3))"
    " Voxel Planks = ('Color' = '#A73' Attr = ('Fuel' = 4 'Count' = 9)) Item Planks = (Attr = "
    "('Fuel' = 1))"
    " Data Recipe Slab = ('Count' = 6 Extends = Planks)"
    " Data Recipe Planks = ('Needs' = Map('Log', 1) 'Count' = 4)"
    " Data Smelting Planks = ('Gives' = 'Coal')"
    " Data Recipe Pick = ('Needs' = Map('Planks', 3, 'Log', 2))";

static void test_definitions_are_read_with_no_instance(void **state) {
    (void)state;
    TestPlay *play = test_play(
        CAST
        "%s" AT_START "ForEach(value, List(Definitions('Recipe'), Definitions('Item'),"
        " Definitions('NPC') + Definitions('Voxel') + Definitions('Level'),"
        " Definitions('No' + 'ne'), AttrOf('Pick', 'Uses'), AttrOf('Pick', 'Tags'),"
        " AttrOf('Hen', 'Eggs'), AttrOf('Player', 'Main'), AttrOf('Planks', 'Fuel'),"
        " AttrOf('Planks', 'Fuel', 'Voxel'), AttrOf('Planks', 'Count'),"
        " AttrOf('Planks', 'Gives'), AttrOf('Planks', 'Gives', 'Recipe'), AttrOf('Air', 'Fuel'),"
        " AttrsOf('Slab', 'Recipe'), AttrsOf('Flat'), AttrsOf('He' + 'n', 'Recipe')))"
        " Action Log(value)",
        recipes);
    assert_log(play, "List(Slab, Planks, Pick);List(Tool, Pick, Planks);"
                     "List(Hen, Rock, Brick, Planks, Flat);List();40;List(wood, List(1, None));"
                     "3;true;1;4;9;Coal;None;None;Map(Count, 6, Needs, Map(Log, 1));Map();None;");
    test_play_close(play);
}

static void test_a_title_is_given_or_made_of_words(void **state) {
    (void)state;
    TestPlay *play = test_play(CAST "Item Kit = (Attr = ('Title' = 'The beacon'))" AT_START
                                    "ForEach(name, List('Kit', 'IronPickHead', 'BigTNT', 'x', ''))"
                                    " Action Log(TitleOf(name))");
    assert_log(play, "The beacon;Iron pick head;Big TNT;x;;");
    test_play_close(play);
}

static void test_a_mod_adds_a_recipe(void **state) {
    (void)state;
    TestText base = {0};
    test_print(&base,
               CAST
               "%s Function CanMake(recipe, bag) = Let(needs, AttrOf(recipe, 'Needs', 'Recipe'),"
               " needs.All(kind, bag.At(kind) >= needs.At(kind)))" AT_START
               "Action Log(Definitions('Recipe').Where(r, CanMake(r, Map('Log', 2))))",
               recipes);
    test_write_game("base.gdl", base.bytes);
    free(base.bytes);
    TestPlay *play = test_play("Include 'base.gdl' Data Recipe Raft = ('Needs' = Map('Log', 2))");
    assert_log(play, "List(Slab, Planks, Raft);");
    test_play_close(play);
}

static void test_an_action_gives_its_result(void **state) {
    (void)state;
    static const char text[] =
        CAST "Item Egg = (Attr = ('Static' = true))" AT_START
             "Sequence(Action Level.Spawn('Egg', (3, 1, 0))"
             " Let(egg, Action Level.Spawn('Egg', (3, 1, 0)))"
             " Let(held, Action Player.Give('a', 'Egg')) Sequence(Action Wait(0.1)"
             "  Action Log(List(egg, held, Self.Count('Egg', 9))))"
             " Selector(Let(more, Action Player.Give('a', 'Egg')) Action Log(more)"
             "  Action Log('full')))";
    TestPlay *play = test_play("%s", text);
    test_play_ticks(play, 3);
    test_play_reload(play, text);
    char description[1024];
    game_describe(play->game, game_player(play->game, 0), description, sizeof description);
    assert_contains(description, "Action Wait: Running");
    test_play_ticks(play, 9);
    assert_log(play, "List(Egg#3, Egg#4, 2);full;");
    test_play_close(play);
}

static void test_a_removed_object_is_a_key_that_nothing_finds(void **state) {
    (void)state;
    static const char text[] = CAST
        "Item Egg = ()" AT_START "Let(a, Action Level.Spawn('Egg', (3, 1, 0)))"
        " Let(b, Action Level.Spawn('Egg', (5, 1, 0))) Let(map, Map(a, 1, Self, List(a), b, 3))"
        " Sequence(Action Log(map.At(b)) Action a.Remove() Action b.Remove() Action Wait(0.1)"
        " Action Log(map) Action Log(List(map.Contains(None), map + Map() == map))"
        " Action Log(map.Without(None)))";
    for (int reloads = 0; reloads < 2; reloads++) {
        TestPlay *play = test_play("%s", text);
        test_play_ticks(play, 2);
        if (reloads) test_play_reload(play, text);
        test_play_ticks(play, 9);
        assert_log(play, "3;Map(None, 1, Player#1, List(None), None, 3);List(false, true);"
                         "Map(Player#1, List(None));");
        test_play_close(play);
    }
}

// A list is searched in turn. Each kind of key comes twice, and as what only looks like it.
static void test_a_large_map_finds_what_a_list_of_its_keys_does(void **state) {
    (void)state;
    assert_logs("Function Vast = 9007199254740992"
                " Function Key(i) = Let(n, Floor(Random(-60, 60)), List(n, n * 1.0, n / 8, 'k' + n,"
                "  (n, 0, 1), (n * 1.0, -1 * 0.0, 1), n > 0, -1 * 0.0, Self, Level, Vast() + n,"
                "  (Vast() + n) * 1.0).At(i % 12))"
                " Function Agrees(map, keys) = Range(600).Each(i, Key(i)).All(key,"
                "  Let(at, keys.IndexOf(key), map.Contains(key) == (at != None) &&"
                "   (at == None || map.At(key) == map.Values().At(at))))" AT_START
                "Let(map, Range(500).Each(i, Key(i)).ToMap(key, Random(0, 1))) Sequence("
                " Action Log(map.Length() > 150 && map.Length() < 400)"
                " Action Log(Agrees(map, map.Keys())) Action Wait(0.02)"
                " Let(more, map.Without(0).With('new', 1)) Action Log(Agrees(more, more.Keys())))",
                4, "true;true;true;");
}

static void test_the_largest_map_is_made_and_read_within_a_tick(void **state) {
    (void)state;
    assert_logs(AT_START "Let(map, Range(32768).ToMap(i, 2 * i))"
                         " Action Log(map.Sum(key, map.At(key) - key))",
                1, "536854528;");
}

static void test_values_outlast_sweeps_and_saves_in_objects_and_cells(void **state) {
    (void)state;
    static const char text[] =
        CAST "Data Kit Start = ('Holds' = Map('a', List('b')))"
             " Function Made(n) = Map('k' + n, List(Map((1, 2, 3), 'v' + n), Self), 2.5, true)"
             " Rule Litter = For Level Condition(Range(20000))" AT_START
             "Let(held, Made(1)) Sequence(Action Self.SetAttr('Own', Made(2))"
             " Action (0, -1, 0).SetAttr('Own', Made(3)) Action Wait(0.5)"
             " Action Log(List(held, Self.Attr('Own'), (0, -1, 0).Attr('Own'))"
             "  == Range(3).Each(i, Made(i + 1)))"
             " Action Log((0, -1, 0).Attr('Own')) Action Log(AttrsOf('Start')))";
    TestPlay *play = test_play("%s", text);
    test_play_ticks(play, 15);
    const uint64_t hash = test_play_hash(play);
    test_play_reload(play, text);
    assert_int_equal(test_play_hash(play), hash);
    test_play_ticks(play, 20);
    assert_true(play->game->machine.heap.bytes_after_sweep > 0);
    assert_log(play, "true;Map(k3, List(Map((1, 2, 3), v3), Player#1), 2.5, true);"
                     "Map(Holds, Map(a, List(b)));");
    test_play_close(play);
}

static void test_paging_follows_objects_inside_maps(void **state) {
    (void)state;
    TestPlay *play = test_play(
        CAST "Item Ant = (Attr = ('Static' = true))" AT_START
             "Sequence(Let(a, Action Level.Spawn('Ant', (9000, 1, 0)))"
             "  Let(b, Action Level.Spawn('Ant', (-9000, 1, 0)))"
             "  Let(c, Action Level.Spawn('Ant', (0, 1, 9000))) Sequence("
             "  Action Self.SetAttr('Pets', Map('x', List(Map(c, 7))))"
             "  Action a.SetAttr('Knows', List(Map(b, List(b)))))"
             " ForEach(i, Range(4500)) Action Level.Spawn('Ant', (0, 1, -9000 - i)) Action Wait(2)"
             " Action Log(Self.Attr('Pets').At('x').At(0).Keys().At(0).Position())"
             " Let(known, (9000, 1, 0).Nearest('Ant', 5).Attr('Knows').At(0))"
             " Action Log(known.At((-9000, 1, 0).Nearest('Ant', 5)).At(0).Position()))");
    test_play_ticks(play, 100);
    assert_int_equal(play->game->paging.count, 4502);
    test_play_ticks(play, 30);
    assert_log(play, "(0, 1, 9000);(-9000, 1, 0);");
    test_play_close(play);
}

static void test_a_report_shows_them(void **state) {
    (void)state;
    test_write_game("game.gdl",
                    TEST_FLAT TEST_PLAYER("'Bag' = Map('Log', List(List(), 2), 7, Map())"));
    TestProcess run = test_voxkiln("run", "game.gdl", "--ticks", "1", "--json");
    char *end = run.out;
    for (const char *at = run.out; *at; at++)
        if (*at != ' ' && *at != '\n') *end++ = *at;
    *end = '\0';
    assert_outcome(run, 0,
                   "\"Bag\":{\"map\":[[\"Log\",{\"list\":[{\"list\":[]},2]}],[7,{\"map\":[]}]]}");
}

// What the game holds when it stops can still be saved and shown.
static void assert_stops(const char *text, const char *cause) {
    TestPlay *play = test_play(CAST "\n%s", text);
    CoreError error;
    assert_false(engine_game_run(play->session, 100, &error));
    assert_contains(error.message, "game.gdl:2:");
    assert_contains(error.message, cause);
    test_play_hash(play);
    char description[1024];
    game_describe(play->game, game_player(play->game, 0), description, sizeof description);
    test_play_close(play);
}

static void test_runaway_values_and_calls_stop_the_game(void **state) {
    (void)state;
#define GROW(made)                                                                                 \
    "Rule R = For Player Let(x, Otherwise(Self.Attr('X'), List(0))) Action "                       \
    "Self.SetAttr('X', " made ")"
    assert_stops(GROW("List(x, x)"), "at most 262144 values");
    assert_stops(GROW("Map(1, x, 2, x)"), "at most 262144 values");
    assert_stops(GROW("x.With(x)"), "at most 262144 values");
    assert_stops(GROW("List(x + x)"), "at most 262144 values");
    assert_stops(GROW("x + x"), "at most 65536 members");
    assert_stops(GROW("List(x)"), "nested at most 32 deep");
    assert_stops(GROW("Range(9999).Join(x.Join())"), "at most 4096 bytes");
    assert_stops(GROW("Range(9999).Sum(i, Range(9999).Sum(j, 1))"), "budget of work");
    assert_stops(GROW("Range(30000).Each(i, 9007199254740992 + i).ToMap(i, 0)"), "budget of work");
    TestText text = {0};
    test_print(&text, "Function F60 = 1 " GROW("F0()"));
    for (int i = 0; i < 60; i++)
        test_print(&text, " Function F%d = F%d() + F%d()", i, i + 1, i + 1);
    assert_stops(text.bytes, "budget of work");
    free(text.bytes);
}

static bool pack_value(Game *game, GdlDatum value, CoreBytes *bytes, CoreError *error) {
    GameArchive archive = {.game = game};
    game_archive_datum(&archive, &value);
    *bytes = (CoreBytes){0};
    game_archive_keep(&archive, 0, bytes);
    free(archive.output);
    return game_archive_finish(&archive, error);
}

static bool unpack_value(Game *game, CoreBytes bytes, GdlDatum *value, CoreError *error) {
    GameArchive archive = game_archive_reader(game, bytes);
    GdlDatum read = gdl_none();
    game_archive_datum(&archive, &read);
    const bool is_read = game_archive_finish(&archive, error);
    *value = is_read ? read : gdl_none();
    return is_read;
}

static bool unpacks(Game *game, const uint8_t *bytes, size_t size) {
    GdlDatum value;
    CoreError error;
    return unpack_value(game, (CoreBytes){(uint8_t *)bytes, size}, &value, &error);
}

static void test_bytes_are_read_back_or_refused(void **state) {
    (void)state;
    TestPlay *play = test_play(
        TEST_FLAT "Rule R = For Level Action Self.SetAttr('X', Map('a', List(1, Player, Map()), "
                  "0.5, (1, 2, 3))) Player = ()");
    test_play_ticks(play, 1);
    GdlDatum value = game_level_attributes(play->game).at[0].value, read;
    CoreBytes bytes;
    CoreError error;
    assert_true(pack_value(play->game, value, &bytes, &error));
    assert_true(unpack_value(play->game, bytes, &read, &error));
    assert_true(read.list != value.list && gdl_are_equal(&play->game->machine, &read, &value));
    for (size_t size = 0; size < bytes.size; size++)
        assert_false(unpacks(play->game, bytes.bytes, size));
    core_bytes_free(&bytes);

    enum { LIST = 16, MAP = 18, ONE = 2 }; // As they are written.
    uint8_t deep[2 * (GDL_MAX_NESTING + 1) + 1] = {0};
    for (size_t i = 0; i + 1 < sizeof deep; i++) deep[i] = i % 2 ? ONE : LIST;
    assert_true(unpacks(play->game, deep + 2, sizeof deep - 2));
    assert_false(unpacks(play->game, deep, sizeof deep));
    assert_true(unpacks(play->game, (uint8_t[]){MAP, ONE, 0, LIST, 0}, 5));
    assert_false(unpacks(play->game, (uint8_t[]){MAP, ONE, LIST, 0, 0}, 5));
    test_play_close(play);
}

enum { KEYS = 8, CHANGES = 300 };

// A map as the time at which each key was added, or 0, and its value.
typedef struct {
    int added[KEYS], values[KEYS];
} Model;

static void print_model(TestText *text, const Model *model, bool is_sorted) {
    const char *comma = "";
    test_print(text, "Map(");
    for (int time = 1; time <= (is_sorted ? 1 : CHANGES); time++)
        for (int key = 0; key < KEYS; key++) {
            if (is_sorted ? !model->added[key] : model->added[key] != time) continue;
            test_print(text, "%s%d, %d", comma, key, model->values[key]);
            comma = ", ";
        }
    test_print(text, ")");
}

static void test_a_map_matches_a_plain_array(void **state) {
    (void)state;
    static const char *const sets[] = {"m.With(k, v)", "m + Map(k + 0.0, 9, k, v)",
                                       "m + List(k).ToMap(x, v)"};
    static const char *const drops[] = {"m.Without(k)", "m.Where(x, x != k)"};
    TestRandom random = {18};
    Model model = {0};
    TestText game = {0}, expected = {0};
    for (int time = 1; time <= CHANGES; time++) {
        const int key = test_random_int(&random, 0, KEYS - 1);
        const bool is_set = test_random_int(&random, 0, 2) > 0;
        const bool is_same = !is_set && !model.added[key];
        model.added[key] = !is_set ? 0 : model.added[key] ? model.added[key] : time;
        model.values[key] = time;
        test_print(&game,
                   " Let(k, %d) Let(v, %d) Let(m, Self.Attr('M')) Let(n, %s) Sequence("
                   "Action Self.SetAttr('M', n) Action Log(n + ' ' + (n == m) + ' ' + (n == ",
                   key, time, is_set ? sets[time % 3] : drops[time % 2]);
        print_model(&game, &model, true);
        test_print(&game, ")))");
        print_model(&expected, &model, false);
        test_print(&expected, " %s true;", is_same ? "true" : "false");
    }
    TestPlay *play = test_play(
        TEST_FLAT TEST_PLAYER("'M' = Map()") "Rule R = For Player Sequence(%s)", game.bytes);
    test_play_ticks(play, 1);
    assert_log(play, expected.bytes);
    test_play_close(play);
    free(game.bytes);
    free(expected.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_functions),
        test_in_folder(test_each_call_and_member_rolls_its_own_dice),
        test_in_folder(test_the_new_words_are_not_reserved),
        test_in_folder(test_definitions_are_read_with_no_instance),
        test_in_folder(test_a_title_is_given_or_made_of_words),
        test_in_folder(test_a_mod_adds_a_recipe),
        test_in_folder(test_an_action_gives_its_result),
        test_in_folder(test_a_removed_object_is_a_key_that_nothing_finds),
        test_in_folder(test_a_large_map_finds_what_a_list_of_its_keys_does),
        test_in_folder(test_the_largest_map_is_made_and_read_within_a_tick),
        test_in_folder(test_values_outlast_sweeps_and_saves_in_objects_and_cells),
        test_in_folder(test_paging_follows_objects_inside_maps),
        test_in_folder(test_a_report_shows_them),
        test_in_folder(test_runaway_values_and_calls_stop_the_game),
        test_in_folder(test_bytes_are_read_back_or_refused),
        test_in_folder(test_a_map_matches_a_plain_array),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
