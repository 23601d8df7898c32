// The commands `run` and `new`, as a user meets them.
#include "tests/support/playing.h"
#include "tests/support/scenes.h"

#include <jansson.h>
#include <sys/stat.h>

#define WALKER TEST_FLAT TEST_PLAYER("'Health' = 100") "Include controls\n"

static json_t *run_json(TestProcess run) {
    json_t *state = json_loads(run.out, 0, NULL);
    assert_non_null(state);
    assert_outcome(run, 0, "");
    return state;
}

static void assert_json(const json_t *value, const char *expected) {
    char text[1024] = "";
    json_dumpb(value, text, sizeof text - 1, JSON_COMPACT | JSON_ENCODE_ANY);
    for (char *quote = text; (quote = strchr(quote, '"'));) *quote = '\'';
    assert_string_equal(text, expected);
}

static void test_json_holds_the_state_and_nothing_else(void **state) {
    (void)state;
    test_write_game("g.gdl",
                    WALKER "Rule R = For Player Sequence(Action Log('hi') Action Wait(1)"
                           " Action Level.SetAttr('All', List(Self, Level, None, 0.5, (1, 2, 3)))"
                           " Action Player.Hud.Bar('Air', 1, 2) Action Level.End('tie'))");
    json_t *json =
        run_json(test_voxkiln("run", "g.gdl", "--ticks", "99", "--json", "--trace", "Player"));
    assert_int_equal(json_string_length(json_object_get(json, "state_hash")), 16);
    json_object_del(json, "state_hash");
    assert_json(json, "{'ticks':61,'level':'Flat','outcome':'tie','level_attr':{'All':{'list':"
                      "[{'id':1},{'level':'Flat'},null,0.5,[1.0,2.0,3.0]]}},'objects':[{'id':1,"
                      "'kind':'Player','position':[0.5,1.0,0.5],'yaw':0.0,'pitch':0.0,'awake':true,"
                      "'attr':{'Health':100}}],'inventory':{},"
                      "'hud':[{'kind':'bar','text':'Air','fraction':0.5}],"
                      "'camera':{'position':[0.5,1.5,0.5],'facing':[0.0,0.0,-1.0],'fov':70.0},'"
                      "pointer':null,'screen':null,'layouts':[]}");
    json_decref(json);
    json = run_json(test_voxkiln("run", "g.gdl", "--ticks", "0", "--json"));
    assert_json(json_object_get(json, "outcome"), "null");
    json_decref(json);
    assert_int_equal(test_folder_count("."), 1);
}

static void test_json_holds_the_hud_and_the_pointer(void **state) {
    (void)state;
    test_write_game(
        "g.gdl",
        TEST_FLAT TEST_PLAYER(
            "'Slots' = 2 'Hand' = 0") "Handler H = On('Entered') With('Slots') Sequence(Action "
                                      "Self.Store('Brick', 5)"
                                      " Action Self.Hud.Hotbar() Action Self.Hud.Marker('Home', "
                                      "(0.5, 1, 4.5))"
                                      " Action Self.Camera.Place((0.5, 3, 0.5)) Action "
                                      "Self.Camera.LookAt((0.5, 0, 0.5))"
                                      " Action Self.Camera.Parallel(8) Action Self.Pointer.Show()"
                                      " Action Self.Hud.AimOutline(9))");
    test_write_text("in", "0 axis \"Pointer X\" -1\n");
    json_t *json =
        run_json(test_voxkiln("run", "g.gdl", "--ticks", "1", "--input", "in", "--json"));
    assert_int_equal(json_object_del(json_array_get(json_object_get(json, "hud"), 2), "distance"),
                     0);
    assert_json(
        json_object_get(json, "hud"),
        "[{'kind':'hotbar','text':'Brick','name':'Hotbar','slots':[{'kind':'Brick','count':5,"
        "'in_hand':true},{'kind':null,'count':0,'in_hand':false}]},{'kind':'marker','text':"
        "'Home','name':'Home','position':[0.5,1.0,4.5],'distance':4.0},{'kind':'aim','text':"
        "'','name':'Aim','position':[-4.0,-1.0,0.0]}]");
    assert_json(json_object_get(json, "pointer"), "{'x':-1.0,'y':0.0}");
    assert_json(json_object_get(json_object_get(json, "camera"), "parallel"), "8.0");
    json_decref(json);
}

static void test_a_trace_names_source_lines(void **state) {
    (void)state;
    test_write_game("g.gdl",
                    WALKER "Rule R = For Level\n  Decorator(Timeout(0.01)) Action Wait(1)");
    assert_outcome(test_voxkiln("run", "g.gdl", "--ticks", "2", "--trace", "Level"), 0,
                   "g.gdl:3:28: tick 1 Level: Action Wait: Running\n"
                   "g.gdl:3:28: tick 1 Level: Action Wait: halted\n"
                   "g.gdl:3:3: tick 1 Level: Decorator Timeout: Failure\n");
    assert_outcome(test_voxkiln("run", "g.gdl", "--ticks", "1", "--trace", "Player"), 0,
                   "lib/controls.gdl:");
    assert_outcome(test_voxkiln("run", "g.gdl", "--ticks", "1", "--trace", "Playr"), 1,
                   "did you mean 'Player'?");
}

static void test_a_recording_holds_what_had_an_effect(void **state) {
    (void)state;
    test_write_game("g.gdl", WALKER);
    test_write_text("in",
                    "# walk\r\n0 axis \"Mouse X\" 0.10\r\n1 axis \"Mouse X\" 0.1\n2 release Jump\n"
                    "3 edit set 0 5 0 Brick\n3 edit and set 1 5 0 Brick\n3 edit undo\n"
                    "4 edit redo\n4 edit set 2 5 0 Brick\n4 edit undo\n9 press Late\n");
    assert_outcome(test_voxkiln("run", "g.gdl", "--ticks", "5", "--input", "in", "--record", "out",
                                "--world", "w"),
                   0, "ticks       5\n");
    CoreBytes recorded = test_read_file("out");
    assert_string_equal(
        (const char *)recorded.bytes,
        "0 axis \"Mouse X\" 0.1\n3 edit set 0 5 0 Brick\n3 edit and set 1 5 0 Brick\n"
        "3 edit undo\n4 edit redo\n4 edit set 2 5 0 Brick\n4 edit undo\n# 5 ticks\n");
    core_bytes_free(&recorded);
    TestProcess cells = test_voxkiln("export", "w", "-o", "-", "--box", "1,5,0,9,5,0");
    assert_string_equal(cells.out, "1 5 0 bb4433\n");
    test_process_free(&cells);
}

static void assert_refuses_input(const char *text, const char *message) {
    test_write_text("in", text);
    assert_outcome(test_voxkiln("run", "g.gdl", "--ticks", "9", "--input", "in"), 1, message);
}

// `warning` is NULL for none.
static void check_input_warning(const char *game, const char *input, const char *warning) {
    char expected[512] = "";
    if (warning)
        (void)snprintf(expected, sizeof expected, "voxkiln: warning: in: tick 0: the game %s\n",
                       warning);
    test_write_text("in", input);
    TestProcess run = test_voxkiln("run", game, "--ticks", "1", "--input", "in");
    assert_string_equal(run.err, expected);
    assert_outcome(run, 0, "ticks       1\n");
}

static void test_input_that_the_game_does_not_read_is_named(void **state) {
    (void)state;
    test_write_game("g.gdl",
                    WALKER "BehaviorTree Key(name) = Condition(Player.Input.Button(name))\n"
                           "Rule R = For Player Sequence(Link Key('Dash') Action Log('jump')\n"
                           "  ForEach(i, Range(2)) Condition(Player.Input.Button('' + (i + 1)) ||\n"
                           "    Player.Input.Axis('Lever ' + Self.Attr('Health')) > 0))");
    static const char *const cases[][2] = {
        {"0 press Jump\n0 press Use\n0 press Dash\n0 press 2\n0 axis \"Lever up\" 1", NULL},
        {"0 press jump\n0 release jump", "does not read 'jump'; did you mean 'Jump'?"},
        {"0 press JUMP", "does not read 'JUMP'; did you mean 'Jump'?"},
        {"0 press Jmup", "does not read 'Jmup'; did you mean 'Jump'?"},
        {"0 press use", "does not read 'use'; did you mean 'Use'?"},
        {"0 axis vertical 1", "does not read 'vertical'; did you mean 'Vertical'?"},
        {"0 press Space",
         "does not read 'Space'; its buttons include 'Use', 'Run', 'Jump', 'Dash'"},
        {"0 press Vertical",
         "does not read 'Vertical' as a button; it is an axis, so use axis and a number"},
        {"0 press Jump\n0 axis Jump 1",
         "does not read 'Jump' as an axis; it is a button, so use press and release"},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++)
        check_input_warning("g.gdl", cases[i][0], cases[i][1]);

    // This game could read any button, and has no use for the mouse, which every recording holds.
    test_write_game(
        "any.gdl",
        TEST_FLAT TEST_PLAYER("'Key' = 'Fuse'") "Rule R = For Player "
                                                "Condition(Player.Input.Button(Self.Attr('Key')))");
    check_input_warning("any.gdl", "0 press Fuse\n0 axis \"Mouse X\" 1", NULL);
    check_input_warning("any.gdl", "0 press USE", "may not read 'USE'; did you mean 'Use'?");
    check_input_warning("any.gdl", "0 axis Fuse 1", "does not read 'Fuse'");
}

static void test_mistakes_are_named(void **state) {
    (void)state;
    test_write_game("g.gdl", WALKER);
    assert_refuses_input(
        "0 press A\n1 pres A",
        "in:2: expected press, release, axis, edit, join, away, leave, surface, click");
    assert_refuses_input("5 press A\n4 press B", "in:2: tick 4 comes after tick 5");
    assert_refuses_input("0 axis Mouse X 1", "a name with a space needs quotes");
    assert_refuses_input("0 axis X nan", "in:1: expected a number");
    assert_refuses_input("-1 press A", "in:1: expected a tick");
    assert_refuses_input("0 press \"A", "a quote is not closed");
    assert_refuses_input("0 edit stamp \"a # b.vox\" 0 0 0 # c", "a # b.vox: cannot read");
    assert_refuses_input("0 edit # c", "in:1: expected an edit command");
    assert_refuses_input("2 player 0 join", "in: tick 2: player 0 is already playing");
    assert_refuses_input("2 edit set 0 0 0 Rok", "in: tick 2, 'set 0 0 0 Rok': 'Rok' is not air");
    assert_refuses_input("// Walk", "in:1: in this file a comment starts with #, not //");
    assert_refuses_input("0 press Jump// up", "in:1: in this file a comment starts with #, not //");
    assert_refuses_input("0 edit undo // oops", "in this file a comment starts with #, not //");
    assert_refuses_input("0 pres Jump # a // b", "did you mean 'press'?");
    assert_outcome(test_voxkiln("run", "g.gdl", "--ticks", "1", "--input", "gone"), 1, "gone");
    assert_outcome(test_voxkiln("run", "g.gdl", "--ticks", "1", "--record", "g.gdl"), 1,
                   "not replaced");
    assert_outcome(test_voxkiln("run", "g.gdl", "--ticks", "1", "--record", "w", "--world", "w"), 1,
                   "not replaced");
    assert_outcome(test_voxkiln("run", "g.gdl"), 2, "--ticks");
    assert_outcome(test_voxkiln("run", "g.gdl", "--ticks", "-1"), 2, "--ticks");
    test_write_game("bare.gdl", "Voxel A = '#FFF'");
    assert_outcome(test_voxkiln("run", "bare.gdl", "--ticks", "1"), 1, "no level");
    test_write_game("bad.gdl", "Include helth");
    assert_outcome(test_voxkiln("check", "bad.gdl"), 1, "did you mean 'health'?");
    test_write_game("bad.gdl", "Include '../g.gdl'");
    assert_outcome(test_voxkiln("check", "bad.gdl"), 1, "outside the game's folder");
}

static void test_a_runaway_saves_nothing(void **state) {
    (void)state;
    test_write_game("g.gdl",
                    WALKER "Rule R = For Level Sequence(Action Wait(1) Action Self.Send('A'))\n"
                           "Handler H = On('A') Action Self.Send('A')");
    assert_outcome(test_voxkiln("run", "g.gdl", "--ticks", "10", "--world", "w"), 0, "");
    TestProcess before = test_voxkiln("run", "w", "--ticks", "0");
    assert_outcome(test_voxkiln("run", "g.gdl", "--ticks", "99", "--world", "w"), 1,
                   "g.gdl:3:21: error: the budget of work");
    assert_outcome(test_voxkiln("run", "w", "--ticks", "0"), 0, before.out);
    test_process_free(&before);
}

static void test_a_world_holds_its_includes_and_its_level(void **state) {
    (void)state;
    assert_int_equal(mkdir("game", S_IRWXU), 0);
    test_write_game("game/part.gdl", WALKER "Level Moon = (Landscape = Plain)");
    test_write_game("game/g.gdl", "Include 'part.gdl'");
    assert_outcome(test_voxkiln("run", "game/g.gdl", "--ticks", "1", "--world", "w"), 0, "Flat");
    test_folder_remove("game");
    assert_outcome(test_voxkiln("run", "w", "--ticks", "1", "--level", "Moon"), 0, "Moon");
    assert_outcome(test_voxkiln("run", "w", "--ticks", "1"), 0, "Moon");
}

static void test_new_writes_a_game_and_replaces_nothing(void **state) {
    (void)state;
    assert_outcome(test_voxkiln("new", "my game/"), 0, "my game/game.gdl");
    TestProcess run = test_voxkiln("run", "my game/game.gdl", "--ticks", "300");
    assert_string_equal(run.err, "");
    assert_outcome(run, 0, "Health = 100\n");
    test_write_text("my game/game.gdl", "mine");
    assert_outcome(test_voxkiln("new", "my game"), 1, "is there already");
    CoreBytes kept = test_read_file("my game/game.gdl");
    assert_string_equal((const char *)kept.bytes, "mine");
    core_bytes_free(&kept);
    assert_outcome(test_voxkiln("new", "no/such/folder"), 1, "cannot create this folder");
    assert_outcome(test_voxkiln("new", "my game/game.gdl"), 1, "game.gdl");
    assert_outcome(test_voxkiln("new"), 2, "DIR");
}

static void test_json_tells_cells_apart_all_over_the_world(void **state) {
    (void)state;
    test_write_game("g.gdl", WALKER
                    "Rule R = For Player Action Self.Teleport((1000000001.5, 1, -1234567.25))");
    json_t *json = run_json(test_voxkiln("run", "g.gdl", "--ticks", "2", "--json"));
    assert_json(json_object_get(json_array_get(json_object_get(json, "objects"), 0), "position"),
                "[1000000001.5,1.0,-1234567.25]");
    json_decref(json);
}

static void test_a_picture_goes_with_a_player_who_is_still_there(void **state) {
    (void)state;
    test_write_game("g.gdl", WALKER);
    const char *const inputs[] = {"0 player 1 join Ann\n2 player 0 leave",
                                  "0 player 1 join Ann\n2 player 0 away", "2 player 0 leave"};
    for (int i = 0; i < 3; i++) {
        test_write_text("in", inputs[i]);
        assert_outcome(test_command("render g.gdl --ticks 5 --input in --hud --size 16x16 "
                                    "--distance 16 -o a.png"),
                       0, "");
    }
    test_write_text("in", inputs[0]);
    assert_outcome(test_command("render g.gdl --ticks 0 --input in --frames 0:4 --size 16x16 "
                                "--distance 16 -o a.y4m"),
                   0, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_json_holds_the_state_and_nothing_else),
        test_in_folder(test_json_holds_the_hud_and_the_pointer),
        test_in_folder(test_a_trace_names_source_lines),
        test_in_folder(test_a_recording_holds_what_had_an_effect),
        test_in_folder(test_input_that_the_game_does_not_read_is_named),
        test_in_folder(test_mistakes_are_named),
        test_in_folder(test_a_picture_goes_with_a_player_who_is_still_there),
        test_in_folder(test_a_runaway_saves_nothing),
        test_in_folder(test_a_world_holds_its_includes_and_its_level),
        test_in_folder(test_new_writes_a_game_and_replaces_nothing),
        test_in_folder(test_json_tells_cells_apart_all_over_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
