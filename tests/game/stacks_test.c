// Stacks in the slots of objects and cells.
#include "game/stacks/stacks.h"
#include "tests/support/gdl_games.h"
#include "tests/support/quarry.h"

#define GOODS                                                                                      \
    " Item Pick = (Appearance = ('Fill' = true 'Scale' = 0.2) Attr = ('StackSize' = 1 'Wear' = "   \
    "0))"                                                                                          \
    " Item Egg = (Attr = ('StackSize' = 16))"                                                      \
    " Voxel Chest = ('Color' = '#A62' Attr = ('Slots' = 3)) Include stacks "
#define YARD TEST_FLAT TEST_PLAYER("'Slots' = 4 'Hand' = 0") GOODS
#define STEPS " Handler Go = On('Entered') With('Hand') "

static void assert_script_logs(const char *script, const char *expected) {
    TestPlay *play = test_play(YARD STEPS "Sequence(%s)", script);
    test_play_ticks(play, 2);
    assert_log(play, expected);
    test_play_close(play);
}

#define COUNTS "Action Log(Range(4).Each(i, Otherwise(Self.StackAttr(i, 'Count'), 0)).Join(' ')) "

static void test_storing_tops_up_and_is_all_or_nothing(void **state) {
    (void)state;
    assert_script_logs(
        "Action Self.Store('Egg', 3, Map(), 2) Action Self.Store('Egg', 20)" COUNTS
        "Action Log(Self.Room('Egg')) Decorator(Invert()) Action Self.Store('Egg', 42)"
        "Decorator(Invert()) Action Self.Store('Egg', -1)" COUNTS
        "Action Self.Store('Brick', 65) Action Log(Self.SlotOf('Brick'))" COUNTS
        "Decorator(Invert()) Action Self.Take('Brick', 66)"
        "Action Self.Take('Brick', 2) Action Self.TakeFrom(0)" COUNTS,
        "7 0 16 0;41;7 0 16 0;1;7 64 16 1;6 63 16 0;");
}

static void test_a_trade_happens_whole_or_not_at_all(void **state) {
    (void)state;
    assert_script_logs(
        "Action Self.Store('Brick', 5) Action Self.Store('Pick', 3)"
        "Action Log(Self.Has(Map('Brick', 5, 'Pick', 4)))"
        "Decorator(Invert()) Action Self.Trade(Map('Brick', 4), Map('Egg', 1))" COUNTS
        "Action Self.Trade(Map('Brick', 5), Map('Egg', 2))" COUNTS,
        "false;5 1 1 1;2 1 1 1;");
}

static void test_stacks_with_other_attributes_stay_apart(void **state) {
    (void)state;
    assert_script_logs(
        "Action Self.Store('Egg', 2, Map('Age', 1)) Action Self.Store('Egg', 3)"
        "Action Self.Store('Egg', 4, Map('Age', 1)) Action Self.Store('Pick')" COUNTS
        "Action Log(Self.StackAttr(2, 'Wear')) Action Self.SetStackAttr(2, 'Wear', 9)"
        "Action Self.MoveStack(2, Self, 0) Action Log(Self.StackAttr(0, 'Wear'))"
        "Action Log(Self.StackAttr(2, 'Age'))"
        "Decorator(Invert()) Action Self.MoveStack(2, Self, 1, 1)" COUNTS,
        "6 3 1 0;0;9;1;1 3 6 0;");
}

static void test_a_broken_chest_spills_once_and_is_gathered(void **state) {
    (void)state;
    TestPlay *play = test_play(
        YARD " Handler Twice = On('Removed') For Voxel(Chest) Action Self.Spill()" STEPS
             "Let(c, (9, 0, 9)) Sequence(Action Level.SetVoxel(c, 'Chest')"
             " Action c.Store('Brick', 70) Action c.Store('Pick', 1, Map('Wear', 5))"
             " Action Wait(0.1) Action Level.SetVoxel(c, 'Air') Action Wait(2)"
             " Action Log(Self.Count('Stack', 99)) Action Log(Self.Stock('Brick'))"
             " Action Self.SetAttr('GatherRange', 5) Action Self.Teleport(c + (0, 1, 0))"
             " Action Wait(1) Action Log(Self.Count('Stack', 99)) Action Log(Self.Stock('Brick'))"
             " Action Log(Self.StackAttr(Self.SlotOf('Pick'), 'Wear')))");
    test_play_ticks(play, 200);
    assert_log(play, "3;0;0;70;5;");
    test_play_close(play);
}

static void test_a_voxel_is_drawn_in_the_hand_and_lying_loose(void **state) {
    (void)state;
    TestPlay *play =
        test_play(YARD STEPS "Sequence(Action Self.Store('Brick', 2) Action Self.Spill(0, 1))");
    test_play_ticks(play, 30);
    GameDrawList list;
    assert_true(game_draw_list(play->game, 0, 1, &list));
    assert_int_equal(list.count, 2);
    assert_true(list.instances[0].is_held);
    assert_false(list.instances[1].is_held);
    assert_true(list.instances[1].origin.z < -1);
    for (int i = 0; i < list.count; i++)
        assert_string_equal(game_voxel_name(play->game, list.instances[i].model->cells[0])->text,
                            "Brick");
    test_play_close(play);
}

static void test_a_stack_in_hand_shines_and_takes_the_pose_of_the_hand(void **state) {
    (void)state;
    TestPlay *play = test_play(
        TEST_FLAT
        "Item Lamp = (Appearance = ('Fill' = true) Attr = ('Light' = 9))"
        " Player = (Attr = ('Slots' = 1 'Hand' = 0) Parts = ('Hand' = ('Depth' = 3 'Fill' = true)))"
        " Handler Go = On('Spawned') Sequence(Action Wait(0.5) Action Self.Store('Lamp')"
        " Action Self.Pose('Hand', 90) Action Log(Level.Lamplight((2, 1, 0)) > 0.3))");
    for (int is_holding = 0; is_holding <= 1; is_holding++) {
        test_play_ticks(play, is_holding ? 90 : 10);
        GameDrawList list;
        assert_true(game_draw_list(play->game, 0, 1, &list));
        assert_int_equal(list.count, 1);
        assert_int_equal(list.instances[0].model->box.high.z, is_holding ? 1 : 3);
        assert_close(list.instances[0].axes[1].z, is_holding, 1e-3);
    }
    assert_log(play, "true;");
    test_play_close(play);
}

static void test_stacks_outlast_their_definition_and_their_slots(void **state) {
    (void)state;
    TestPlay *play = test_play(YARD STEPS "Action Self.Store('Egg', 50)");
    test_play_ticks(play, 2);
    test_play_reload(play, TEST_FLAT TEST_PLAYER(
                               "") " Rule R = For Player Sequence("
                                   "Action Self.SetAttr('Slots', 1) Action Self.TakeFrom(0, 16)"
                                   " Action Self.MoveStack(3, Self))");
    test_play_ticks(play, 1);
    test_play_reload(play, YARD " Rule R = For Player Sequence(" COUNTS ")");
    test_play_log(play);
    test_play_ticks(play, 1);
    assert_log(play, "2 16 16 0;");
    test_play_close(play);
}

static void test_a_misspelt_kind_is_named(void **state) {
    (void)state;
    assert_gdl_messages("Voxel Brick = \"#B43\" Player = ()\n"
                        "Rule R = For Player Action Self.Store(\"Brik\")",
                        "2:39: error: no Voxel or Item is named 'Brik'; did you mean 'Brick'?\n");
}

static void test_random_moves_neither_lose_nor_double(void **state) {
    (void)state;
    TestPlay *play = test_play(
        YARD STEPS
        "Let(c, (9, 0, 9)) Sequence(Action Level.SetVoxel(c, 'Chest')"
        " Action c.Store('Brick', 100) Action Self.Store('Egg', 20) Action Self.Store('Pick'))"
        " Rule Shuffle = For Player Let(holders, List(Self, (9, 0, 9), (9.5, 0.5, 9), (1, 5, 1)))"
        " ForEach(i, Range(10)) Let(a, holders.At(Floor(Random(0, 4))))"
        " Let(b, holders.At(Floor(Random(0, 4)))) Selector("
        " Sequence(Condition(Random(0, 1) < 0.2) Action a.MoveStack(Random(-1, 5), b))"
        " Action a.MoveStack(Random(-1, 5), b, Random(-1, 5), Random(-5, 90)))");
    const GdlDatum holders[] = {game_datum_of(game_player_object(play->game, 0)),
                                gdl_position(core_vec3(9, 0, 9))};
    const struct {
        const char *kind;
        int count;
    } goods[] = {{"Brick", 100}, {"Egg", 20}, {"Pick", 1}};
    unsigned places_of_pick = 0;
    for (int tick = 0; tick < 500; tick++) {
        test_play_ticks(play, 1);
        for (size_t good = 0; good < CORE_COUNT(goods); good++) {
            int count = 0;
            for (int place = 0; place < 8; place++) {
                const GameStack stack = game_stack_at(play->game, holders[place / 4], place % 4);
                if (!stack.kind || strcmp(stack.kind->text, goods[good].kind) != 0) continue;
                assert_true(stack.count <= game_stack_size(play->game, stack.kind));
                count += stack.count;
                if (goods[good].count == 1) places_of_pick |= 1U << place;
            }
            assert_int_equal(count, goods[good].count);
        }
    }
    assert_int_equal(places_of_pick, 0x7f);
    test_play_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_storing_tops_up_and_is_all_or_nothing),
        test_in_folder(test_a_trade_happens_whole_or_not_at_all),
        test_in_folder(test_stacks_with_other_attributes_stay_apart),
        test_in_folder(test_a_broken_chest_spills_once_and_is_gathered),
        test_in_folder(test_a_voxel_is_drawn_in_the_hand_and_lying_loose),
        test_in_folder(test_a_stack_in_hand_shines_and_takes_the_pose_of_the_hand),
        test_in_folder(test_stacks_outlast_their_definition_and_their_slots),
        test_in_folder(test_a_misspelt_kind_is_named),
        test_in_folder(test_random_moves_neither_lose_nor_double),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
