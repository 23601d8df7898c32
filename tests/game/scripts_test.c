// The order of a tick, events, rules, levels, the inventory, outcomes and the budget of work.
#include "tests/support/playing.h"

#define START(tree) " Handler Start = On('Entered') Sequence(Condition(Self == Level) " tree ") "

static void test_the_player_runs_first_then_the_oldest_then_rules(void **state) {
    (void)state;
    TestPlay *play = test_play(
        TEST_FLAT "Rule Last = For Level Action Log('rule')"
                  " BehaviorTree Say = Decorator(InfiniteLoop()) Action Log(Self)"
                  " NPC A = (BehaviorTree = Say) NPC B = (BehaviorTree = Say)"
                  " Player = (BehaviorTree = Say)" START(
                      "Action Level.Spawn('B', (5, 1, 0)) Action Level.Spawn('A', (9, 1, 0))"));
    test_play_ticks(play, 1);
    assert_log(play, "Player#1;B#2;A#3;rule;");
    test_play_close(play);
}

static void test_outcomes(void **state) {
    (void)state;
    static const struct {
        const char *last_node;
        GameOutcome outcome;
    } rows[] = {{"Condition(true)", GAME_WON},
                {"Condition(false)", GAME_LOST},
                {"Action Level.End('tie')", GAME_TIE},
                {"Action Level.End('lost') Action Level.End('won')", GAME_LOST}};
    for (size_t i = 0; i < CORE_COUNT(rows); i++) {
        TestPlay *play = test_play(TEST_FLAT "Player = (BehaviorTree = T)"
                                             " BehaviorTree T = Sequence(Action Wait(1) %s)",
                                   rows[i].last_node);
        test_play_ticks(play, 60);
        assert_int_equal(game_outcome(play->game), GAME_UNDECIDED);
        test_play_ticks(play, 9);
        assert_int_equal(game_outcome(play->game), rows[i].outcome);
        assert_int_equal(game_ticks(play->game), 61);
        test_play_close(play);
    }
}

static void test_a_removed_object_reads_as_none_though_its_slot_is_reused(void **state) {
    (void)state;
    TestPlay *play = test_play(
        TEST_FLAT "NPC Brief = (BehaviorTree = Brief) BehaviorTree Brief = Action Wait(0.05)"
                  " Item Later = () Player = (BehaviorTree = T) BehaviorTree T = Sequence("
                  " Action Level.Spawn('Brief', (3, 1, 0))"
                  " Action Self.SetAttr('Pet', Self.Nearest('Brief', 9))"
                  " Action Self.SetAttr('Pets', Self.Nearby('Brief', 9))"
                  " Action Log(Self.Attr('Pet')) Action Wait(0.2)"
                  " Action Level.Spawn('Later', (3, 1, 0)) Action Log(Self.Attr('Pet'))"
                  " Action Log(Self.Attr('Pets')) Action Self.Attr('Pet').SetAttr('a', 1))");
    test_play_ticks(play, 20);
    assert_log(play, "Brief#2;None;List(None);");
    assert_int_equal(game_outcome(play->game), GAME_LOST);
    test_play_close(play);
}

static void test_an_event_reaches_the_handlers_whose_attributes_it_has(void **state) {
    (void)state;
    TestPlay *play = test_play(
        TEST_FLAT
        "Item Thing = () Item Wood = (Extends = Thing Attr = ('Fuel' = 0))"
        " Item Sponge = (Extends = Wood Attr = ('Wet' = false))"
        " Handler Burn(by, heat) = On('Fire') With('Fuel') Action Log('' + Self + by + heat)"
        " Handler Steam = On('Fire') With('Fuel' 'Wet') Action Log('hiss')"
        " Player = (BehaviorTree = T) BehaviorTree T = Sequence("
        " ForEach(thing, Self.Nearby('Thing', 99)) Action thing.Send('Fire', '!')"
        " Action Log('sent'))" START("ForEach(kind, List('Thing', 'Sponge', 'Wood'))"
                                     " Action Level.Spawn(kind, (5, 1, 0))"));
    test_play_ticks(play, 1);
    assert_log(play, "sent;Sponge#3Player#1!;hiss;Wood#4Player#1!;");
    test_play_close(play);
}

static void test_a_running_handler_goes_on_and_starts_again(void **state) {
    (void)state;
    TestPlay *play = test_play(TEST_FLAT TEST_PLAYER(
        "") "Handler Echo(by, n) = On('Ping')"
            " Sequence(Action Wait(0.1) Action Log(n))"
            " Rule R = For Player Sequence(Condition(Player.Input.ButtonDown('Go'))"
            " Action Self.AddAttr('N', 1) Action Self.Send('Ping', Self.Attr('N')))");
    test_play_tap(play, "Go");
    test_play_ticks(play, 3);
    test_play_tap(play, "Go");
    test_play_ticks(play, 5);
    assert_log(play, "");
    test_play_ticks(play, 20);
    assert_log(play, "2;");
    test_play_close(play);
}

static void test_the_engine_sends_events(void **state) {
    (void)state;
    TestPlay *play = test_play(TEST_FLAT TEST_PLAYER(
        "") "Include controls"
            " Item Post = (Appearance = ('Height' = 3 'Fill' = true) Attr = ('Static' = true 'P' = "
            "1))"
            " Item Stone = (Attr = ('S' = 1))"
            " Handler A(by, value) = On('Spawned') With('P') Action Log('spawned ' + by + value)"
            " Handler B(by) = On('Used') Sequence(Action Log('used ' + by) Action by.Hurt(3))"
            " Handler C(by, amount) = On('Damaged') Action Log('hurt ' + by + ' ' + amount)"
            " Handler D(other) = On('Touched') Action Log(Self + ' touched ' + other)"
            " Handler E(by, speed) = On('Landed') With('S') Action Log('landed ' + "
            "Round(speed))" START("Action Level.Spawn('Post', (0.5, 1.5, -3), 7) Action "
                                  "Level.Spawn('Stone', (9, 10.5, 0))"));
    assert_log(play, "spawned Level7;");
    test_play_tap(play, "Use");
    assert_log(play, "used Player#1;hurt Post#2 3;");
    GameHud hud;
    game_hud(play->game, 0, &hud);
    assert_close(hud.hurt_flash, 1, 0);
    test_play_send(play, GAME_INPUT_AXIS, "Vertical", 1);
    test_play_ticks(play, 120);
    assert_log(play, "Player#1 touched Post#2;Post#2 touched Player#1;landed 20;");
    test_play_close(play);
}

static void test_a_mod_adds_to_a_game_that_it_includes(void **state) {
    (void)state;
    test_write_game("base.gdl",
                    TEST_FLAT TEST_PLAYER(
                        "") "Include health\n"
                            "NPC Imp = (Attr = ('Health' = 5))"
                            " Rule Slay = For Player Action Self.Nearest('Imp', 9).Hurt(2)" START(
                                "Action Level.Spawn('Imp', (3, 1, 0))"));
    TestPlay *play =
        test_play("Include 'base.gdl' Include health Include './base.gdl' Item Ash = ()"
                  " Handler Loot = On('Died') Action Level.Spawn('Ash', Self.Position())");
    test_play_ticks(play, 2);
    assert_close(test_play_number(play, "Imp", "Health"), 1, 0);
    test_play_ticks(play, 1);
    assert_int_equal(test_play_count(play, "Imp"), 0);
    assert_int_equal(test_play_count(play, "Ash"), 1);
    test_play_close(play);
}

static void test_levels_keep_their_own_and_the_player_keeps_all(void **state) {
    (void)state;
    TestPlay *play = test_play(
        TEST_FLAT
        "Level Moon = (Landscape = Plain PlayerSpawnPoint = (50, 9, 0) Attr = ('Gravity' = 2))"
        " Item Key = (Attr = ('Uses' = 3)) Item Rock = ()"
        " Player = (BehaviorTree = T Inventory = ('Belt' = Key))"
        " Rule Stars = For Level In Moon Action Level.AddAttr('Ticks', 1)"
        " BehaviorTree Report = Action Log(Level.Name() + List(Level.VoxelAt((3, 0, 3)),"
        "  Self.Count('Rock', 999), Level.Attr('Ticks'), Player.Inventory('Belt').Attr('Uses')))"
        " BehaviorTree T = Sequence(Action Level.SetVoxel((3, 0, 3), 'Brick')"
        "  Action Level.Spawn('Rock', (9, 1, 0)) Action Player.Inventory('Belt').AddAttr('Uses', "
        "-1)"
        "  Action Level.Load('Moon') Link Report Action Wait(1) Link Report"
        "  Action Log(Round(Self.Position() * 10)) Action Level.Load('Flat') Action Wait(0.1) Link "
        "Report"
        "  Action Log(Round(Level.Time() * 60)))");
    test_play_ticks(play, 70);
    assert_log(play, "FlatList(Brick, 1, None, 2);MoonList(Air, 0, 59, 2);(500, 80, 0);"
                     "FlatList(Brick, 1, None, 2);6;");
    test_play_close(play);
}

static void test_the_inventory(void **state) {
    (void)state;
    TestPlay *play = test_play(
        TEST_FLAT
        "Item Key = () Item Cake = () Player = (BehaviorTree = T Inventory = ('A' = Key))"
        " BehaviorTree T = Sequence(Decorator(Invert()) Action Player.Give('A', 'Cake')"
        "  Action Player.Give('B', 'Cake') Action Log(Player.Slots())"
        "  Action Player.Drop('A') Action Log(Round(Self.DistanceTo(Self.Nearest('Key', 9))))"
        "  Action Player.Give('C', Self.Nearest('Key', 9)) Action Log(Self.Count('Key', 9))"
        "  Action Player.Inventory('B').Remove() Action Log(Player.Slots())"
        "  Decorator(Invert()) Action Player.Drop('B') Action Log(Player.Inventory('C')))");
    test_play_ticks(play, 1);
    assert_log(play, "List(A, B);2;0;List(C);Key#2;");
    assert_int_equal(game_outcome(play->game), GAME_WON);
    assert_int_equal(game_object_count(play->game), 1);
    test_play_close(play);
}

static void test_strings_and_lists_that_are_kept_outlast_collections(void **state) {
    (void)state;
    TestPlay *play = test_play(
        TEST_FLAT
        "Player = (BehaviorTree = T) Rule Churn = For Level"
        "  Action Level.SetAttr('Junk', Range(20000).With('x' + Level.Time()))"
        " BehaviorTree T = Let(held, List('a' + 1)) Sequence(Action Self.SetAttr('k' + 1, 'b' + 2)"
        "  Action Player.Hud.Text('h' + 1, 'c' + 3) Action Wait(1)"
        "  Action Log(held.At(0) + Self.Attr('k' + 1)))");
    test_play_ticks(play, 61);
    assert_log(play, "a1b2;");
    GameHud hud;
    game_hud(play->game, 0, &hud);
    assert_string_equal(hud.items[0].text, "c3");
    test_play_close(play);
}

static void assert_stops(const char *text, const char *place, const char *cause) {
    TestPlay *play = test_play(TEST_FLAT "\n%s", text);
    CoreError error, again;
    assert_false(engine_game_run(play->session, 100, &error));
    assert_contains(error.message, place);
    assert_contains(error.message, cause);
    assert_contains(error.message, "^");
    assert_false(engine_game_tick(play->session, &again));
    assert_string_equal(again.message, error.message);
    assert_int_equal(game_outcome(play->game), GAME_UNDECIDED);
    test_play_hash(play);
    test_play_close(play);
}

static void test_runaways_stop_with_their_source_line(void **state) {
    (void)state;
    assert_stops("Rule R = For Level Let(all, Range(60000))\n"
                 "ForEach(a, all) ForEach(b, all) ForEach(c, all) Condition(true)",
                 "game.gdl:3:", "budget of work");
    assert_stops(
        START("Action Level.Send('Ping')") "\n"
                                           "Handler H = On('Ping') Action Self.Send('Ping')",
        "game.gdl:3:", "events that send each other");
    assert_stops(START("Action Level.Send('Ping')") "\n\n"
                                                    "Handler H = On('Ping') Sequence(Action "
                                                    "Self.Send('Ping') Action Self.Send('Ping'))",
                 "game.gdl:4:", "events that send each other");
    assert_stops("Rule R = For Level\n"
                 "Action Level.SetAttr('S', Otherwise(Level.Attr('S') + Level.Attr('S'), 'a'))",
                 "game.gdl:3:1:", "at most 4096 bytes");
    assert_stops("Rule R = For Level Condition(Range(65537 + Level.Time()))",
                 "game.gdl:2:20:", "65536 members");
    assert_stops("Rule R = For Level ForEach(i, Range(1025)) Action Level.SetAttr('a' + i, 0)",
                 "game.gdl:2:44:", "1024 attributes");
    test_write_game("storm.gdl", "\n\n\n\nHandler H = On('Entered') Action Self.Send('Entered')");
    assert_stops("Include 'storm.gdl'", "storm.gdl:5:", "budget of work");
}

static void test_reading_far_apart_costs_more_than_reading_close_together(void **state) {
    (void)state;
#define READS(spacing)                                                                             \
    "Rule R = For Level ForEach(i, Range(12000))\nCondition(Level.IsVoxel((i * " spacing           \
    ", -1, 0), 'Rock'))"
    assert_stops(READS("16"), "game.gdl:3:", "budget of work");
    TestPlay *play = test_play(TEST_FLAT READS("1"));
    test_play_ticks(play, 2);
    assert_int_equal(game_ticks(play->game), 2);
    test_play_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_the_player_runs_first_then_the_oldest_then_rules),
        test_in_folder(test_outcomes),
        test_in_folder(test_a_removed_object_reads_as_none_though_its_slot_is_reused),
        test_in_folder(test_an_event_reaches_the_handlers_whose_attributes_it_has),
        test_in_folder(test_a_running_handler_goes_on_and_starts_again),
        test_in_folder(test_the_engine_sends_events),
        test_in_folder(test_a_mod_adds_to_a_game_that_it_includes),
        test_in_folder(test_levels_keep_their_own_and_the_player_keeps_all),
        test_in_folder(test_the_inventory),
        test_in_folder(test_strings_and_lists_that_are_kept_outlast_collections),
        test_in_folder(test_runaways_stop_with_their_source_line),
        test_in_folder(test_reading_far_apart_costs_more_than_reading_close_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
