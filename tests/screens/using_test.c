// Clicks, sliders, typing and slots, and how they are checked, saved and recorded.
#include "game/effects/sounds.h"
#include "tests/support/screens.h"

#include <jansson.h>

#define BASE TEST_FLAT TEST_PLAYER("'Gold' = 2 'Slots' = 3 'Collects' = false")
#define OPENS(widget) BASE " Screen S = With('Button' = 'Open') " widget

static TestPlay *open_screen(const char *game) {
    TestPlay *play = test_play("%s", game);
    test_play_tap(play, "Open");
    return play;
}

static void test_buttons(void **state) {
    (void)state;
    TestPlay *play = open_screen(
        OPENS("Row(ForEach(price, List(1, 5)) Link Ware('at ' + price, price) Text('Total'))"
              " Screen Ware(label, price) = Button(label 'Enabled' = Self.Attr('Gold') >= price)"
              "  Sequence(Action Self.AddAttr('Gold', -price) Action Log(label) Action "
              "Level.Sound('bell'))"));
    assert_string_equal(test_use(play, "click 'at 5'"), "the button 'at 5' is not enabled");
    assert_string_equal(test_use(play, "click 'at1'"),
                        "the screen S has no button 'at1'; did you mean 'at 1'?");
    assert_contains(test_use(play, "click Total"), "has no button");
    assert_contains(test_use(play, "slide 'at 1' 1"), "has no slider");
    assert_uses(play, "click 'at 1'");
    assert_uses(play, "click 'at 1'");
    assert_contains(test_use(play, "click 'at 1'"), "not enabled");
    assert_log(play, "at 1;at 1;");
    assert_screen(play, "row(-button:at 1 -button:at 5 text:Total)");
    test_play_ticks(play, 1);
    assert_int_equal(game_sounds(play->game).count, 1);
    test_play_ticks(play, 1);
    assert_int_equal(game_sounds(play->game).count, 0);
    assert_uses(play, "close");
    assert_string_equal(test_use(play, "close"), "no screen is open");
    test_play_close(play);
}

static void test_layouts_take_input_while_no_screen_is_open(void **state) {
    (void)state;
    TestPlay *play = test_play(
        BASE " Screen Hud = For Player Button('Ask') Action Self.Screen.Open('Sure')"
             " Screen Sure = With('Closable' = false) Button('Yes') Action Self.Screen.Close()");
    assert_contains(test_use(play, "click Yes"), "no screen is open, and the HUD has no button");
    assert_uses(play, "click Ask");
    assert_true(game_screen(play->game, 0)->stays_open);
    assert_contains(test_use(play, "click Ask"), "the screen Sure has no button");
    assert_string_equal(test_use(play, "close"), "the screen Sure is not \"Closable\"");
    assert_uses(play, "click Yes");
    assert_screen(play, "none");
    test_play_close(play);
}

static void test_sliders_and_entries(void **state) {
    (void)state;
    TestPlay *play = open_screen(
        OPENS("Let(mark, '=') Row(Slider(whole, 99, 1, 10 'Step' = 2) Action Log(mark + whole)"
              " Slider(tenths, None, 0, 1 'Step' = 0.1) Action Log(tenths == 0.3)"
              " Slider(free, 0, 0, 1) Action Log(free)"
              " Entry(name, Self.Attr('Name') 'Length' = 3) Action Self.SetAttr('Name', name))"));
    assert_screen(play, "row(slider=10 slider slider entry)");
    static const char *const lines[] = {"whole 4.2", "whole -1e300", "whole 10", "tenths 0.31",
                                        "free 0.125"};
    for (size_t i = 0; i < CORE_COUNT(lines); i++) assert_uses(play, "slide %s", lines[i]);
    assert_log(play, "=5;=1;=10;true;0.125;");
    assert_uses(play, "enter name '羊 é'");
    assert_screen(play, "row(slider=10 slider slider entry:羊 é)");
    static const char *const wrong[] = {"four", "'a\\x0a'", "'\\xff'"};
    for (size_t i = 0; i < CORE_COUNT(wrong); i++)
        assert_contains(test_use(play, "enter name %s", wrong[i]), "at most 3 characters");
    assert_uses(play, "enter name ''");
    assert_screen(play, "row(slider=10 slider slider entry)");
    test_play_close(play);
}

// The oven's slots take anything, take fuel, and only give.
static const char kitchen[] =
    "Include stacks " BASE " Voxel Oven = ('Color' = '#444' Attr = ('Slots' = 3))"
    " Item Coal = (Attr = ('Fuel' = true 'StackSize' = 8)) Item Wood = () Item Oak = (Extends = "
    "Wood)"
    " Item IronPick = (Attr = ('Durability' = 8 'StackSize' = 1))"
    " Handler Start = On('Entered') With('Gold') Let(oven, (2, 0, 0)) Sequence("
    "  Action Level.SetVoxel(oven, 'Oven') Action oven.Store('Brick', 5, Map(), 2)"
    "  Action Self.Store('Coal', 7) Action Self.Store('IronPick', 1, Map('Wear', 2))"
    "  Action Self.Screen.Open('Oven', oven))"
    " Screen Oven(oven) = Group("
    "  Row(Slot(oven, 0) Slot(oven, 1 'Accepts' = List('Fuel', 'Wood')) Then Action Log('fuel')"
    "   Slot(oven, 2 'Accepts' = false 'Whole' = Self.Attr('Strict')) Then Action Log('took'))"
    "  Row(Slots(Self)))"
    " Screen Bag = With('Button' = 'Bag') Group(Row(Slots(Self, 0, 2)) Row(Slots(Self, 2, 9)))"
    " Rule Strict = For Player Sequence(Condition(Self.Input.ButtonDown('Strict'))"
    "  Action Self.SetAttr('Strict', true) Action Self.Store('Brick', 62))"
    " Rule Oak = For Player Sequence(Condition(Self.Input.ButtonDown('Oak')) Action "
    "Self.Store('Oak', 1))";

#define PICK "slot:IronPick*1=0.75"

static void test_dragging(void **state) {
    (void)state;
    TestPlay *play = test_play("%s", kitchen);
    const CoreWidgets *list = game_screen(play->game, 0);
    assert_string_equal(core_widgets_text(list, list->at[6].tooltip), "Iron pick");
    static const char *const steps[][3] = {
        {"Player:0 oven:1 half",
         "row(slot slot:Coal*4 slot:Brick*5) row(slot:Coal*3 " PICK " slot)", "fuel;"},
        {"Player:0 oven:1 1", "row(slot slot:Coal*5 slot:Brick*5) row(slot:Coal*2 " PICK " slot)",
         "fuel;"},
        {"Player:1 oven:1", NULL, ""}, // It is no fuel,
        {"oven:1 Player:1", NULL, ""}, // nor does it get there by a swap.
        {"oven:2 Player:0", NULL, ""},
        {"Player:0 Player:1 1", NULL, ""}, // Only whole stacks swap.
        {"Player:0 Player:0", NULL, ""},
        {"Player:2 oven:0", NULL, ""},
        {"Player:0 Player:1", "row(slot slot:Coal*5 slot:Brick*5) row(" PICK " slot:Coal*2 slot)",
         ""},
        {"oven:2 Player:2 2",
         "row(slot slot:Coal*5 slot:Brick*3) row(" PICK " slot:Coal*2 slot:Brick*2)", "took;"},
        {"Player:2 oven:2", NULL, ""},
        {"oven:1 Player:1 99", "row(slot slot slot:Brick*3) row(" PICK " slot:Coal*7 slot:Brick*2)",
         "fuel;"},
    };
    const char *expected = NULL;
    for (size_t i = 0; i < CORE_COUNT(steps); i++) {
        assert_uses(play, "drag %s", steps[i][0]);
        expected = steps[i][1] ? steps[i][1] : expected;
        assert_screen(play, expected);
        assert_log(play, steps[i][2]);
    }
    assert_contains(test_use(play, "drag Player:0 oven:3"), "has no slot 'oven:3'");
    test_play_close(play);
}

static void test_quick_moves_and_drops(void **state) {
    (void)state;
    TestPlay *play = test_play("%s", kitchen);
    test_play_tap(play, "Oak");
    assert_uses(play, "move Player:2");
    assert_uses(play, "move Player:0 3");
    assert_uses(play, "move Player:1");
    assert_screen(play, "row(slot:Coal*3 slot:Oak*1 slot:Brick*5) row(slot:Coal*4 " PICK " slot)");
    assert_log(play, "fuel;");
    assert_uses(play, "drop Player:0 half");
    assert_int_equal(test_play_count(play, "Stack"), 1);
    assert_uses(play, "move oven:0");
    assert_uses(play, "close");
    test_play_tap(play, "Bag");
    assert_uses(play, "move Player:0");
    assert_screen(play, "row(slot " PICK ") row(slot:Coal*5)");
    assert_contains(test_use(play, "move oven:1"), "has no slot");
    test_play_close(play);
}

static void test_a_whole_slot_gives_all_or_nothing(void **state) {
    (void)state;
    TestPlay *play = test_play("%s", kitchen);
    test_play_tap(play, "Strict");
    assert_uses(play, "drag oven:2 Player:2");
    assert_uses(play, "move oven:2");
    assert_log(play, "");
    assert_uses(play, "drag oven:2 oven:0 1");
    assert_screen(play, "row(slot:Brick*5 slot slot) row(slot:Coal*7 " PICK " slot:Brick*62)");
    test_play_close(play);
}

static int count_shown(const CoreWidgets *list) {
    int count = 0;
    for (int i = 0; i < list->count; i++)
        count += list->at[i].kind == CORE_WIDGET_SLOT ? list->at[i].count : 0;
    return count;
}

static void test_random_input_keeps_every_item_and_replays(void **state) {
    (void)state;
    TestRandom random = {18};
    TestPlay *play = test_play("%s", kitchen);
    FILE *file = fopen("in", "w");
    enum { TICKS = 400 };
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = test_random_int(&random, 0, 3); i > 0; i--) {
            GameInputEvent event = test_random_use(&random, game_screen(play->game, 0));
            char line[GAME_INPUT_LINE_BYTES];
            event.tick = tick;
            if (event.kind == GAME_INPUT_DROP) continue;
            assert_true(game_input_format(&event, line) && fputs(line, file) >= 0);
            assert_true(engine_game_send(play->session, &event, &(CoreError){0}));
            const CoreWidgets *list = game_screen(play->game, 0);
            const char *fuel = core_widgets_text(list, list->at[2].image);
            assert_int_equal(count_shown(list), 13);
            assert_true(!fuel[0] || strcmp(fuel, "Coal") == 0);
        }
        test_play_ticks(play, 1);
        if (tick % 50 == 0) test_play_reload(play, kitchen);
    }
    assert_int_equal(fclose(file), 0);
    TestProcess run =
        test_voxkiln("run", "game.gdl", "--ticks", "400", "--input", "in", "--record", "again");
    TestProcess again = test_voxkiln("run", "game.gdl", "--ticks", "400", "--input", "again");
    char hash[32];
    (void)snprintf(hash, sizeof hash, "%016llx", (unsigned long long)test_play_hash(play));
    assert_outcome(run, 0, hash);
    assert_outcome(again, 0, hash);
    test_play_close(play);
}

#define SLOW "Button('Bake') Sequence(Action Wait(0.05) Action Log(word))"
#define OPENER " Handler H = On('Entered') With('Gold') Action Self.Screen.Open"

static void test_it_outlasts_a_changed_text(void **state) {
    (void)state;
    TestPlay *play = test_play(BASE " Screen S(word) = " SLOW OPENER "('S', List('pie', Self))");
    assert_uses(play, "click Bake");
    test_play_reload(play, BASE " Screen S(word) = Row(Button('New') Action Wait(1) " SLOW ")");
    assert_screen(play, "row(button:New button:Bake)");
    assert_uses(play, "close");
    test_play_ticks(play, 4);
    assert_contains(test_play_log(play), "pie");
    test_play_close(play);

    play = test_play(BASE " Screen S(word) = Text(word)" OPENER "('S', 'pie')");
    test_play_reload(play, BASE " Screen S(word, more) = Text(word + Otherwise(more, '?'))");
    assert_screen(play, "text:pie?");
    test_play_reload(play, BASE " Screen S = Text(1)");
    assert_screen(play, "text:1");
    test_play_reload(play, BASE);
    assert_screen(play, "none");
    test_play_close(play);
}

// Opens a screen on the thing, and says whether it is still open from so far away.
static bool stays_open(const char *thing, const char *head, int distance) {
    TestPlay *play = test_play(
        BASE " Voxel Chest = ('Color' = '#753' Attr = ('Slots' = 1))"
             " Item Crate = (Appearance = ('Fill' = true) Attr = ('Slots' = 1))"
             " Screen S(thing) = %s Row(Slots(thing))"
             " Handler Begin = On('Entered') With('Gold') Sequence("
             "  Action Level.SetVoxel((2, 0, 0), 'Chest') Action Level.Spawn('Crate', (2, 1, 2))"
             "  Action Self.Screen.Open('S', %s) Action Self.Teleport((%d, 1, -2)))",
        head, thing, distance);
    test_play_ticks(play, 3);
    const bool is_open = game_screen(play->game, 0) != NULL;
    assert_int_equal(test_use(play, "close")[0] == 0, is_open);
    test_play_close(play);
    return is_open;
}

static void test_a_holder_must_be_near_unless_the_screen_says(void **state) {
    (void)state;
    static const char *const holders[] = {"(2, 0, 0)", "Self.Nearest('Crate', 9)"};
    for (size_t i = 0; i < CORE_COUNT(holders); i++) {
        assert_true(stays_open(holders[i], "", 7));
        assert_false(stays_open(holders[i], "", 12));
        assert_true(stays_open(holders[i], "With('While' = true)", 12));
    }
    assert_true(stays_open("(2, -1, 0)", "", 12));
    assert_true(stays_open("Self", "", 12));
}

static void test_a_restart_closes_it(void **state) {
    (void)state;
    TestPlay *play = open_screen(OPENS("Space()"));
    assert_true(engine_game_restart(play->session, &(CoreError){0}));
    play->game = engine_game(play->session);
    assert_screen(play, "none");
    test_play_close(play);
}

static void check_json(const char *input, const char *expected) {
    test_write_text("in", input);
    test_write_game("expected", expected);
    TestProcess run = test_voxkiln("run", "game.gdl", "--ticks", "3", "--input", "in", "--json");
    json_t *report = json_loads(run.out, 0, NULL);
    json_t *wanted = json_load_file("expected", JSON_DECODE_ANY, NULL);
    if (!wanted || !json_equal(json_object_get(report, "screen"), wanted)) fail_msg("%s", run.out);
    json_decref(report);
    json_decref(wanted);
    test_process_free(&run);
}

static void test_run_reports_the_screen(void **state) {
    (void)state;
    test_write_game("game.gdl",
                    OPENS("Panel('Title' = 'Bag' Slots(Self, 0, 2) Bar(1, 4)"
                          " Button('Get' 'Tooltip' = 'Free') Action Self.Store('Rock', 3)"
                          " Slider(v, 1, 0, 2 'Enabled' = false) Sequence())"));
    check_json("", "null");
    check_json(
        "0 press Open\n1 click Get",
        "{'name': 'S', 'pauses': false, 'widgets': [{'kind': 'panel', 'text': 'Bag', 'children': ["
        "{'kind': 'slot', 'name': 'Player:0', 'item': 'Rock', 'count': 3, 'tooltip': 'Rock'},"
        "{'kind': 'slot', 'name': 'Player:1', 'count': 0}, {'kind': 'bar', 'fraction': 0.25},"
        "{'kind': 'button', 'name': 'Get', 'text': 'Get', 'tooltip': 'Free'},"
        "{'kind': 'slider', 'name': 'v', 'value': 1.0, 'least': 0.0, 'most': 2.0, 'enabled': "
        "false}]}]}");
    assert_outcome(test_voxkiln("run", "game.gdl", "--ticks", "3", "--input", "in"), 0,
                   "screen S\n  panel  Bag\n    slot \"Player:0\"  Rock x3\n");
    test_write_text("in", "0 press Open\n2 click get");
    TestProcess run = test_voxkiln("run", "game.gdl", "--ticks", "3", "--input", "in");
    assert_contains(run.err, "in: tick 2: the screen S has no button 'get'; did you mean 'Get'?");
    assert_outcome(run, 0, "ticks       3");
}

static void test_the_library_does_the_same(void **state) {
    (void)state;
    test_write_game(
        "game.gdl",
        OPENS("Row(Slots(Self) Button('Get') Action Self.Store('Rock', 3))") " Screen Hud = For "
                                                                             "Player "
                                                                             "Text(Self.Stock('"
                                                                             "Rock'))");
    VxkError error;
    VxkWorld *world = vxk_world_open(&(VxkWorldDef){.scene = "game.gdl", .plays = true}, &error);
    if (!world) fail_msg("%s", error.message);
    VxkScreen screen;
    assert_true(vxk_game_screen(world, 0, &screen, &error) && !screen.name);
    assert_true(vxk_game_button(world, 0, "Open", true, &error) && vxk_game_tick(world, 1, &error));
    assert_true(vxk_game_screen(world, 0, &screen, &error) && screen.is_closable);
    assert_true(screen.widget_count == 5 && screen.widgets->descendants == 4);
    const VxkWidget *widgets = screen.widgets;
    const VxkScreenInput good[] = {
        {VXK_SCREEN_CLICK, .widget = widgets[4].name},
        {VXK_SCREEN_DRAG, widgets[1].name, widgets[3].name, VXK_HALF_STACK}};
    const VxkScreenInput bad[] = {{VXK_SCREEN_CLICK, .widget = NULL},
                                  {VXK_SCREEN_CLICK, .widget = "Got"},
                                  {VXK_SCREEN_DRAG, .widget = "Player:0"},
                                  {VXK_SCREEN_DROP, "Player:0", .value = NAN},
                                  {(VxkScreenAction)99, .widget = "Get"}};
    for (size_t i = 0; i < CORE_COUNT(good); i++)
        assert_true(vxk_game_use_screen(world, 0, &good[i], &error));
    for (size_t i = 0; i < CORE_COUNT(bad); i++)
        assert_true(!vxk_game_use_screen(world, 0, &bad[i], &error) &&
                    error.status == VXK_BAD_ARGUMENT);
    assert_true(vxk_game_screen(world, 0, &screen, NULL));
    assert_true(screen.widgets[1].count == 1 && screen.widgets[3].count == 2);
    assert_string_equal(screen.widgets[3].image, "Rock");
    assert_true(vxk_game_layouts(world, 0, &screen, NULL));
    assert_string_equal(screen.widgets->text, "3");
    assert_false(vxk_game_screen(world, 1, &screen, NULL));
    vxk_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_buttons),
        test_in_folder(test_layouts_take_input_while_no_screen_is_open),
        test_in_folder(test_sliders_and_entries),
        test_in_folder(test_dragging),
        test_in_folder(test_quick_moves_and_drops),
        test_in_folder(test_a_whole_slot_gives_all_or_nothing),
        test_in_folder(test_random_input_keeps_every_item_and_replays),
        test_in_folder(test_it_outlasts_a_changed_text),
        test_in_folder(test_a_holder_must_be_near_unless_the_screen_says),
        test_in_folder(test_a_restart_closes_it),
        test_in_folder(test_run_reports_the_screen),
        test_in_folder(test_the_library_does_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
