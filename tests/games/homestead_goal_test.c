// Homestead's land, and the way to its win.
#include "tests/support/camp.h"
#include "tests/support/shipped.h"

#include <stdlib.h>

#define HOMESTEAD "Include 'homestead.gdl'"
#define BEACON_LIT                                                                                 \
    "Let(beacon, Action Level.Spawn('Beacon', (0.5, 0.5, -2.5))) Action beacon.Send('Kindle') "

// Goes for the nearest monster, until there is none or the time is up. It never dodges.
#define FIGHTER                                                                                    \
    "Rule Fight = For Player Let(foe, Self.Nearest('Monster', 20)) Sequence("                      \
    " Action Self.Face(foe) Condition(Self.GapTo(foe) > 2) Action Self.MoveZ(4.4))"

static TestPlay *open_game(uint64_t seed) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = "game.gdl";
    options.seed = seed;
    options.use = ENGINE_PLAY_UNSAVED;
    return test_play_open(&options);
}

static void the_start_is_an_open_meadow_whatever_the_seed(void **state) {
    (void)state;
    test_write_game("game.gdl",
                    HOMESTEAD " Rule Look = For Player Sequence(Action Wait(1)"
                              " Action Log((Self.Position() - (0, 1.4, 0)).Kind())"
                              " Action Log(Self.CanSee(Self.Eye() + Self.Facing() * 6)))");
    for (uint64_t seed = 0; seed < 8; seed++) {
        TestPlay *play = open_game(seed);
        test_camp_wait(play, 1.5);
        assert_log(play, "Meadow;true;");
        test_play_close(play);
    }
}

// What is in the land, drops from a creature or can be made of such things.
static void every_recipe_can_be_reached(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){
        .game = HOMESTEAD,
        .setup =
            "Action Self.SetAttr('Got', List())"
            " ForEach(source, List('OakTrunk', 'OakLeaves', 'Stone', 'Meadow', 'Sand', 'Poppy',"
            " 'BerryBush', 'RipeWheat', 'Obsidian') + Definitions('NPC')"
            " + Definitions('Voxel').Where(ore, AttrOf(ore, 'Vein', 'Voxel')))"
            " Action Self.SetAttr('Got', Self.Attr('Got')"
            " + Otherwise(AttrOf(source, 'Drops').Keys(), List(source)))"
            " Decorator(Repeat(4)) Let(got, Self.Attr('Got')) Action Self.SetAttr('Got', got"
            " + Definitions('Recipe').Where(recipe, Needs(recipe).All(kind, got.Contains(kind)))"
            ".Each(recipe, Product(recipe)))",
        .report = "Definitions('Recipe').Where(name, !Self.Attr('Got').Contains(Product(name)))"});
    assert_report(play, "List()");
    test_play_close(play);
}

static void a_warden_needs_armour_and_gives_up_its_stone(void **state) {
    (void)state;
    for (int is_armed = 0; is_armed <= 1; is_armed++) {
        TestPlay *play = test_camp((TestCamp){
            .game = HOMESTEAD,
            .more = FIGHTER " Handler Fall = On('Died') Action Log(Self.Kind())",
            .setup = is_armed
                         ? "Action Level.Spawn('SunWarden', (0, 2, -9))"
                           " Action Self.Store('IronSword', 1) Action Self.SetAttr('Armor', 0.45)"
                         : "Action Level.Spawn('SunWarden', (0, 2, -9))"
                           " Action Self.Store('WoodSword', 1)",
            .report = "List(Self.Stock('Sunstone') + Self.Count('Stack', 9) > 0)"});
        test_camp_hold(play, "Fire", 20);
        if (is_armed)
            assert_report(play, "SunWarden;List(true)");
        else
            assert_log(play, "Player;");
        test_play_close(play);
    }
}

static void an_unguarded_beacon_is_put_out_through_its_walls(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){
        .game = HOMESTEAD,
        .level = "'Hour' = 12",
        .setup = "ForEach(i, Range(75)) Let(at, (i % 5 - 2, Floor(i / 25), Floor(i / 5) % 5 - 2))"
                 " Sequence(Condition(Max(Abs(at.X()), Abs(at.Z())) == 2)"
                 " Action Level.SetVoxel(at - (0, 0, 3), 'Cobble'))" BEACON_LIT
                 "Action Self.SetAttr('Weight', 0) Action Self.Teleport((0, 30, 0))",
        .report =
            "List(Level.Attr('TimeStopped'), Level.Attr('Peaceful'), Self.Count('Sapper', 99))"});
    test_camp_wait(play, 22);
    assert_report(play, "List(true, None, 8)");
    test_camp_wait(play, 70);
    assert_report(play, "List(false, None, 0)");
    assert_int_equal(game_outcome(play->game), GAME_UNDECIDED);
    test_play_close(play);
}

static void the_beacon_is_made_and_lit_and_the_kings_death_wins(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){
        .game = HOMESTEAD,
        .level = "'Hour' = 12",
        .more = "Rule Slay = For Player Action Self.Nearest('Monster', 20).Hurt(999)",
        .setup = "Action Self.Store('Stick') Action Level.SetVoxel((0, 1, 2), 'Workbench')"
                 " ForEach(kind, Needs('BeaconKit')) Link Gain(kind, Needs('BeaconKit').At(kind))",
        .report = "List(Level.Attr('Peaceful'), Level.Attr('Known').Keys())"});
    test_camp_aim(play, 0.5, 1.5, 2);
    test_camp_apply(play, 0);
    test_camp_click(play, "Choose BeaconKit");
    test_camp_click(play, "Craft");
    test_play_tap(play, "Inventory");
    test_camp_aim(play, 0.5, 0, -1.5);
    test_camp_apply(play, 1);
    test_camp_apply(play, 0);
    test_camp_click(play, "Light it");
    for (int second = 0; second < 400 && !game_screen(play->game, 0); second++)
        test_camp_wait(play, 1);
    test_camp_click(play, "Keep building");
    assert_report(play, "List(true, List(Sunstone, Froststone, Emberstone, Built Beacon, Won))");
    test_play_close(play);
}

static void each_ore_lies_at_its_depth(void **state) {
    (void)state;
    test_write_game(
        "game.gdl", HOMESTEAD
        " Handler Survey = On('Entered') With('Survivor') ForEach(y, List(-5, -28, -45, -54))"
        " Let(cells, Range(40000).Each(i, Level.VoxelAt((400 + i % 200, y, Floor(i / 200) - 400))))"
        " Sequence(Action Log(List('IronOre', 'GoldOre', 'CrystalVein', 'EmberOre')"
        ".Where(ore, cells.Contains(ore))) Action Wait(0.1))");
    TestPlay *play = open_game(0);
    test_camp_wait(play, 1);
    assert_log(play, "List(IronOre);List(IronOre, GoldOre);List(GoldOre, CrystalVein);"
                     "List(GoldOre, CrystalVein, EmberOre);");
    test_play_close(play);
}

static void the_deep_caves_are_haunted_by_day(void **state) {
    (void)state;
    test_write_game(
        "game.gdl", HOMESTEAD
        " Rule Dive = For Player Sequence(Action Wait(1) Action Self.SetAttr('Armor', 1)"
        " Let(cell, Range(999).Each(x, (x, -28, -240)).Find(at, Level.IsVoxel(at, 'Air')))"
        " Action Self.Teleport(cell) Action Wait(120)"
        " Action Log(List(IsNight(), Self.Count('Monster', 44) > 0)))");
    TestPlay *play = open_game(0);
    test_camp_wait(play, 122);
    assert_log(play, "List(false, true);");
    test_play_close(play);
}

static void a_deserted_beacon_goes_out(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){.game = HOMESTEAD,
                                          .setup = BEACON_LIT "Action Self.Teleport((500, 1, 0))",
                                          .report = "Level.Attr('TimeStopped')"});
    assert_report(play, "true");
    test_camp_wait(play, 5);
    assert_report(play, "false");
    test_play_close(play);
}

static void an_old_chest_fills_once_and_its_fruit_adds_a_heart(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){
        .game = HOMESTEAD,
        .setup = "Action Level.SetVoxel((0, 1, -2), 'OldChest') Action Self.Store('LifeFruit')",
        .report = "List((0, 1, -2).Stock('Bread') > 0, Self.Attr('MaxHealth'))"});
    test_camp_apply(play, 0);
    assert_report(play, "List(true, 20)");
    test_camp_drag(play, "cell:0", "Player:1");
    test_play_tap(play, "Inventory");
    test_camp_apply(play, 0);
    test_play_tap(play, "Inventory");
    test_camp_aim(play, 0.5, 9, 0);
    test_camp_apply(play, 0);
    assert_report(play, "List(false, 22)");
    test_play_close(play);
}

static void an_old_chest_that_is_broken_spills_its_loot_once(void **state) {
    (void)state;
    for (int is_opened = 0; is_opened <= 1; is_opened++) {
        TestPlay *play =
            test_camp((TestCamp){.game = HOMESTEAD,
                                 .setup = "Action Level.SetVoxel((0, 1, -1), 'OldChest') Action "
                                          "(0, 1, -1).SetAttr('Loot', Map('Bread', 100))",
                                 .report = "Self.Stock('Bread')"});
        if (is_opened) test_camp_apply(play, 0);
        if (is_opened) test_play_tap(play, "Inventory");
        test_camp_hold(play, "Fire", 1.6);
        test_camp_wait(play, 2);
        assert_in_range(strtol(test_camp_report(play), NULL, 10), 60, 140);
        test_play_close(play);
    }
}

static void a_stone_outlasts_a_full_bag(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){
        .game = HOMESTEAD,
        .setup =
            "Action Self.Store('Hoe', Self.Attr('Slots')) Action Self.SetAttr('Armor', 1)"
            " Let(warden, Action Level.Spawn('SunWarden', (0, 2, -2))) Action warden.Hurt(999)",
        .report = "Self.Nearby('Stack', 9).Each(stack, stack.StackAttr(0, 'Kind'))"});
    test_camp_wait(play, 610);
    assert_report(play, "List(Sunstone)");
    test_play_close(play);
}

static void a_third_death_puts_the_beacon_out(void **state) {
    (void)state;
    TestPlay *play = test_camp(
        (TestCamp){.game = HOMESTEAD,
                   .more = "Rule Die = For Player Sequence(Condition(Self.Input.ButtonDown('Die')) "
                           "Action Self.Hurt(99))",
                   .setup = BEACON_LIT,
                   .report = "Level.Attr('TimeStopped')"});
    for (int deaths = 1; deaths <= 3; deaths++) {
        test_play_tap(play, "Die");
        test_play_ticks(play, 2);
        test_camp_click(play, "Wake up");
        assert_string_equal(test_camp_report(play), deaths < 3 ? "true;" : "false;");
    }
    test_play_close(play);
}

static void the_winner_may_end_the_game(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){
        .game = HOMESTEAD,
        .setup = "Let(king, Action Level.Spawn('NightKing', (0, 2, -9))) Action king.Hurt(999)",
        .report = "0"});
    test_camp_wait(play, 9);
    test_camp_click(play, "End the game");
    assert_int_equal(game_outcome(play->game), GAME_WON);
    test_play_close(play);
}

static int enter(void **state) { return test_enter_copy_of(state, "homestead"); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_start_is_an_open_meadow_whatever_the_seed),
        cmocka_unit_test(every_recipe_can_be_reached),
        cmocka_unit_test(a_warden_needs_armour_and_gives_up_its_stone),
        cmocka_unit_test(an_unguarded_beacon_is_put_out_through_its_walls),
        cmocka_unit_test(the_beacon_is_made_and_lit_and_the_kings_death_wins),
        cmocka_unit_test(each_ore_lies_at_its_depth),
        cmocka_unit_test(the_deep_caves_are_haunted_by_day),
        cmocka_unit_test(a_deserted_beacon_goes_out),
        cmocka_unit_test(an_old_chest_fills_once_and_its_fruit_adds_a_heart),
        cmocka_unit_test(an_old_chest_that_is_broken_spills_its_loot_once),
        cmocka_unit_test(a_stone_outlasts_a_full_bag),
        cmocka_unit_test(a_third_death_puts_the_beacon_out),
        cmocka_unit_test(the_winner_may_end_the_game),
    };
    return cmocka_run_group_tests(tests, enter, test_leave_folder);
}
