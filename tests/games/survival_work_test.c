// Digging, building, crafting and farming in the library's `survival`, played by input.
#include "tests/support/camp.h"

static void ore_needs_its_pick_and_wears_it_out(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){
        .setup = PUT("IronOre", 0, 1, -2) PUT("IronOre", 0, 1, -3)
            GIVE("WoodPick", 1) "Action Self.Store('StonePick', 1, Map('Wear', 128))",
        .report = "List(Self.Stock('IronOre'), Self.StackAttr(1, 'Wear'), " AT(0, 1, -2) ")"});
    test_camp_hold(play, "Fire", 5);
    assert_report(play, "List(0, 128, IronOre)");
    test_play_tap(play, "2");
    test_camp_hold(play, "Fire", 1.5);
    assert_report(play, "List(1, 129, Air)");
    test_camp_hold(play, "Fire", 1.5);
    assert_report(play, "List(2, None, Air)");
    test_play_close(play);
}

static void bare_hands_get_through_stone_but_keep_none(void **state) {
    (void)state;
    TestPlay *play =
        test_camp((TestCamp){.setup = PUT("Stone", 0, 1, -2) GIVE("Cobble", 1),
                             .report = "List(Self.Stock('Cobble'), " AT(0, 1, -2) ")"});
    test_camp_hold(play, "Fire", 3);
    assert_report(play, "List(1, Stone)");
    test_camp_hold(play, "Fire", 3);
    assert_report(play, "List(1, Air)");
    test_play_close(play);
}

static void a_sapling_grows_and_the_tree_comes_down_whole(void **state) {
    (void)state;
    TestPlay *play = test_camp(
        (TestCamp){.setup = GIVE("Sapling", 1),
                   .report = "List(Self.Stock('Log'), " AT(0, 4, -2) ", " AT(2, 5, -2) ")"});
    test_camp_aim(play, 0.5, 0, -1.5);
    test_camp_apply(play, 0);
    test_camp_wait(play, 301);
    assert_report(play, "List(0, OakTrunk, OakLeaves)");
    test_camp_aim(play, 0.5, 0.5, -1);
    test_camp_hold(play, "Fire", 2.6);
    test_camp_wait(play, 5);
    assert_report(play, "List(6, Air, Air)");
    test_play_close(play);
}

static void tools_are_made_only_at_a_workbench(void **state) {
    (void)state;
    TestPlay *play = test_camp(
        (TestCamp){.setup = "Link Gain('Log', 3)",
                   .report = "List('Planks', 'Stick', 'WoodPick').Each(kind, Self.Stock(kind))"});
    test_play_tap(play, "Inventory");
    test_camp_click(play, "Craft 5");
    test_camp_click(play, "Choose Stick");
    test_camp_click(play, "Craft");
    test_camp_click(play, "Choose Workbench");
    test_camp_click(play, "Craft");
    test_camp_click(play, "Choose WoodPick");
    assert_int_equal(core_widgets_find(game_screen(play->game, 0), "Craft"), -1);
    test_play_tap(play, "Inventory");
    test_camp_aim(play, 0.5, 0, -1.5);
    test_camp_apply(play, 2);
    test_camp_apply(play, 2);
    test_camp_click(play, "Craft");
    assert_report(play, "List(3, 2, 1)");
    test_play_close(play);
}

static void any_workbench_will_do_and_a_second_press_crafts(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){
        .setup = PUT("Workbench", 3, 0, 4) "Link Gain('Planks', 20) Link Gain('Stick', 9)",
        .report = "Self.Stock('WoodPick')"});
    test_play_tap(play, "Inventory");
    test_camp_click(play, "Choose WoodPick");
    assert_report(play, "0");
    test_camp_click(play, "Choose WoodPick");
    assert_report(play, "1");
    for (int i = 0; i < 2; i++) test_camp_hold(play, "Inventory", 0.1);
    const CoreWidgets *screen = game_screen(play->game, 0);
    assert_true(screen->at[core_widgets_find(screen, "Choose WoodPick")].flags &
                CORE_WIDGET_FOCUSED);
    test_camp_click(play, "Choose WoodPick");
    assert_report(play, "1");
    test_play_close(play);
}

static void a_furnace_smelts_as_far_as_its_fuel_goes(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){
        .setup = PUT("Furnace", 0, 1, -2) GIVE("IronOre", 5) GIVE("Planks", 2) GIVE("Coal", 1),
        .report = "List('IronOre', 'IronBar').Each(kind, (0, 1, -2).Stock(kind))"});
    test_play_tap(play, "Use");
    test_play_ticks(play, 2);
    test_camp_drag(play, "Player:0", "cell:0");
    test_camp_drag(play, "Player:1", "cell:1");
    test_camp_wait(play, 30);
    assert_report(play, "List(2, 3)");
    test_camp_drag(play, "Player:2", "cell:1");
    test_camp_wait(play, 9);
    assert_report(play, "List(0, 5)");
    test_play_close(play);
}

static void a_chest_keeps_its_stacks_until_it_is_broken(void **state) {
    (void)state;
    TestPlay *play = test_camp(
        (TestCamp){.setup = PUT("Chest", 0, 1, -1) GIVE("Coal", 40),
                   .report = "List(Self.Stock('Coal'), Self.Stock('Chest'), Self.Screen.Name())"});
    test_camp_apply(play, 0);
    test_camp_drag(play, "Player:0", "cell:26");
    assert_report(play, "List(0, 0, Chest)");
    test_play_tap(play, "Inventory");
    test_camp_hold(play, "Fire", 1.6);
    test_camp_wait(play, 2);
    assert_report(play, "List(40, 1, None)");
    test_play_close(play);
}

static void shapes_are_built_from_the_hand(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){
        .setup = GIVE("PlankStair", 2) GIVE("Coal", 1),
        .report = "List(Self.Stock('PlankStair'), " AT(2, 0, 0) ", Level.PoseAt((2, 0, 0)))"});
    test_camp_aim(play, 2.5, 0, 0.5);
    test_camp_apply(play, 1);
    assert_report(play, "List(2, Air, north)");
    test_camp_apply(play, 0);
    assert_report(play, "List(1, PlankStair, east)");
    test_play_close(play);
}

static void two_slabs_in_a_cell_come_back_as_two(void **state) {
    (void)state;
    TestPlay *play =
        test_camp((TestCamp){.setup = GIVE("PlankSlab", 2), .report = "Self.Stock('PlankSlab')"});
    test_camp_aim(play, 1.9, 0, 0.5);
    test_camp_apply(play, 0);
    test_camp_apply(play, 0);
    assert_report(play, "0");
    test_camp_hold(play, "Fire", 1.3);
    assert_report(play, "2");
    test_play_close(play);
}

static void piled_rugs_all_come_back_when_dug_or_undermined(void **state) {
    (void)state;
    for (int is_dug = 0; is_dug < 2; is_dug++) {
        TestPlay *play = test_camp((TestCamp){
            .more = "Rule Sap = For Player Sequence(Condition(Self.Input.ButtonDown('Sap'))" PUT(
                "Air", 1, -1, 0) ")",
            .setup = GIVE("Rug", 5),
            .report = "Self.Stock('Rug') + Self.Nearby('Stack', 9).Sum(one, one.Stock('Rug'))"});
        test_camp_aim(play, 1.6, 0, 0.5);
        for (int i = 0; i < 3; i++) test_camp_apply(play, 0);
        assert_report(play, "2");
        test_play_tap(play, is_dug ? "Fire" : "Sap");
        test_camp_wait(play, 1);
        assert_report(play, "5");
        test_play_close(play);
    }
}

static void a_door_opens_shuts_and_is_taken_back(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){
        .setup = GIVE("WoodDoor", 1), .report = "List(Self.Stock('WoodDoor'), " AT(0, 1, -2) ")"});
    test_camp_aim(play, 0.5, 0, -1.5);
    test_camp_apply(play, 0);
    assert_report(play, "List(0, HouseDoor)");
    test_camp_aim(play, 0.5, 1.5, -1);
    test_camp_apply(play, 0);
    assert_report(play, "List(0, Air)");
    test_camp_apply(play, 0);
    assert_report(play, "List(0, HouseDoor)");
    test_camp_hold(play, "Fire", 1.8);
    test_camp_wait(play, 1);
    assert_report(play, "List(1, Air)");
    test_play_close(play);
}

static void a_torch_fits_where_the_builder_stands_but_a_block_does_not(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){
        .setup = PUT("Stone", 0, 1, -1) GIVE("Cobble", 1) GIVE("Torch", 1), .report = AT(0, 1, 0)});
    test_camp_apply(play, 0);
    assert_report(play, "Air");
    test_camp_apply(play, 1);
    assert_report(play, "Torch");
    test_play_close(play);
}

static void a_ladder_is_climbed(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){
        .setup = "ForEach(y, Range(4)) Sequence(Action Level.SetVoxel((0, y, -1), 'Ladder:wall')"
                 " ForEach(z, Range(30)) Action Level.SetVoxel((0, y, -2 - z), 'Stone'))",
        .report = "Round(Self.Position().Y())"});
    test_play_send(play, GAME_INPUT_AXIS, "Vertical", 1);
    test_camp_wait(play, 3);
    assert_report(play, "5");
    test_play_close(play);
}

static void a_bucket_carries_water_onto_magma(void **state) {
    (void)state;
    TestPlay *play = test_camp(
        (TestCamp){.setup = PUT("Water", 0, -1, -2) PUT("Magma", 3, -1, 0) GIVE("Bucket", 1),
                   .report = "List(Held(), " AT(0, -1, -2) ", " AT(3, -1, 0) ")"});
    for (int height = -1; height <= 9; height += 10) { // At the ground, and at nothing.
        test_camp_aim(play, -1.5, height, 0.5);
        test_camp_apply(play, 0);
        assert_report(play, "List(Bucket, Water, Magma)");
    }
    test_camp_aim(play, 0.5, -0.1, -1.5);
    test_camp_apply(play, 0);
    assert_report(play, "List(WaterBucket, Air, Magma)");
    test_camp_aim(play, 2.5, 0, 0.5);
    test_camp_apply(play, 0);
    assert_report(play, "List(Bucket, Water, Obsidian)");
    test_play_close(play);
}

static void water_poured_on_a_deep_lake_sets_its_surface(void **state) {
    (void)state;
    TestPlay *play = test_camp(
        (TestCamp){.setup = GIVE("WaterBucket", 1) "ForEach(i, Range(48)) Action Level.SetVoxel("
                                                   "(0, -1 - i % 6, -1 - Floor(i / 6)), 'Magma')",
                   .report = "List(Self.Stock('Bucket'), " AT(0, -1, -2) ", " AT(0, -2, -3) ")"});
    test_camp_aim(play, 0.5, 0, -1.5);
    test_camp_apply(play, 0);
    test_camp_wait(play, 2);
    assert_report(play, "List(1, Obsidian, Magma)");
    test_play_close(play);
}

static void wheat_ripens_sooner_by_water(void **state) {
    (void)state;
    TestPlay *play =
        test_camp((TestCamp){.level = "'Peaceful' = true 'CropSeconds' = 10",
                             .setup = PUT("Water", 6, -1, 0) GIVE("Hoe", 1) GIVE("Seeds", 2),
                             .report = "List(" AT(2, 0, 0) ", " AT(
                                 -2, 0, 0) " == 'RipeWheat', Self.Stock('Grain') > 0)"});
    for (int side = -1; side <= 1; side += 2) {
        test_camp_aim(play, 0.5 + 2 * side, 0, 0.5);
        test_camp_apply(play, 0);
        test_camp_apply(play, 1);
    }
    assert_report(play, "List(Sprout, false, false)");
    test_camp_wait(play, 12);
    assert_report(play, "List(RipeWheat, false, false)");
    test_play_tap(play, "Fire");
    test_camp_wait(play, 12);
    assert_report(play, "List(Air, true, true)");
    test_play_close(play);
}

static void a_mod_adds_a_recipe_an_ore_or_a_crop_with_one_definition(void **state) {
    (void)state;
    test_write_game("mod.gdl",
                    "Data Recipe Marble = ('Needs' = Map('Tin', 1) 'Count' = 3)"
                    " Voxel Tin = ('Color' = '#CCD' Attr = ('Tool' = 'Pick' 'Vein' = 1))"
                    " Voxel Beet = ('Color' = '#A25' 'Shape' = 'Cross' 'Strength' = 1"
                    " Attr = ('Grows' = 'Beet' 'Drops' = Map('Beet', 3) 'Feeds' = 2 'Wild' = 1))");
    TestPlay *play = test_camp((TestCamp){
        .more = "Include 'mod.gdl'",
        .level = "'Peaceful' = true 'CropSeconds' = 1",
        .setup = GIVE("CrystalPick", 1) PUT("TallGrass", 2, 0, 0) PUT("Farmland", -2, -1, 0),
        .report = "List(Self.Stock('Beet'), Self.Stock('Marble'))"});
    test_camp_aim(play, 2.5, 0.3, 0.5);
    test_camp_hold(play, "Fire", 0.1);
    assert_report(play, "List(1, 0)");
    test_camp_aim(play, -1.5, 0, 0.5);
    for (int slot = 3; slot > 0; slot--) test_camp_apply(play, slot); // Seeds may have come too.
    test_camp_wait(play, 3);
    test_play_tap(play, "1");
    test_camp_hold(play, "Fire", 0.1);
    test_camp_aim(play, 0.5, -9, 0.5);
    test_camp_hold(play, "Fire", 8);
    test_play_tap(play, "Inventory");
    test_camp_click(play, "Choose Marble");
    test_camp_click(play, "Craft");
    assert_report(play, "List(3, 3)");
    test_play_close(play);
}

static void all_that_is_needed_or_dropped_can_be_held(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){
        .report = "Let(kinds, Definitions('Item') + Definitions('Voxel'), List("
                  "Definitions('Recipe').Where(recipe, !Needs(recipe).With(Product(recipe), 1)"
                  ".All(kind, kinds.Contains(kind))),"
                  "(Definitions('NPC') + kinds).Where(name, AttrOf(name, 'Drops')"
                  ".Any(kind, !kinds.Contains(kind)))))"});
    assert_report(play, "List(List(), List())");
    test_play_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(ore_needs_its_pick_and_wears_it_out),
        test_in_folder(bare_hands_get_through_stone_but_keep_none),
        test_in_folder(a_sapling_grows_and_the_tree_comes_down_whole),
        test_in_folder(tools_are_made_only_at_a_workbench),
        test_in_folder(any_workbench_will_do_and_a_second_press_crafts),
        test_in_folder(a_furnace_smelts_as_far_as_its_fuel_goes),
        test_in_folder(a_chest_keeps_its_stacks_until_it_is_broken),
        test_in_folder(shapes_are_built_from_the_hand),
        test_in_folder(two_slabs_in_a_cell_come_back_as_two),
        test_in_folder(piled_rugs_all_come_back_when_dug_or_undermined),
        test_in_folder(a_door_opens_shuts_and_is_taken_back),
        test_in_folder(a_torch_fits_where_the_builder_stands_but_a_block_does_not),
        test_in_folder(a_ladder_is_climbed),
        test_in_folder(a_bucket_carries_water_onto_magma),
        test_in_folder(water_poured_on_a_deep_lake_sets_its_surface),
        test_in_folder(wheat_ripens_sooner_by_water),
        test_in_folder(a_mod_adds_a_recipe_an_ore_or_a_crop_with_one_definition),
        test_in_folder(all_that_is_needed_or_dropped_can_be_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
