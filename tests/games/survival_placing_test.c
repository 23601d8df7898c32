// Nothing that is built in `survival` is lost, left floating, or made a trap.
#include "tests/support/camp.h"

// All that the player has, and all that lies about.
#define OWNED                                                                                      \
    "Function Owned(kind) = Self.Stock(kind)"                                                      \
    " + Self.Nearby('Stack', 50).Where(stack, stack.Stock(kind)).Length()\n"
#define ON(button, tree)                                                                           \
    "Rule " button " = For Player Sequence(Condition(Self.Input.ButtonDown('" button "')) " tree ")"

static void nothing_is_built_or_poured_over_a_torch_or_a_ladder(void **state) {
    (void)state;
    const char *const setups[] = {PUT("Torch", 2, 0, 0), PUT("Ladder:south:wall", 2, 0, 0)};
    for (size_t i = 0; i < CORE_COUNT(setups); i++) {
        char setup[400];
        (void)snprintf(setup, sizeof setup, "%s %s", setups[i],
                       GIVE("Planks", 1) GIVE("Rug", 1) GIVE("WoodDoor", 1) GIVE("Bed", 1)
                           GIVE("WaterBucket", 1));
        TestPlay *play = test_camp(
            (TestCamp){.setup = setup,
                       .report = "List(Self.Attr('Stacks').Where(stack, stack).Length(), Held(), "
                                 "List('Torch', 'Ladder').Contains(" AT(2, 0, 0) "))"});
        test_camp_aim(play, 2.2, 0, 0.15);
        for (int slot = 0; slot < 5; slot++) test_camp_apply(play, slot);
        assert_report(play, "List(5, WaterBucket, true)");
        test_play_close(play);
    }
}

static void the_second_cell_of_a_bed_or_a_door_must_be_vacant(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){
        .setup = PUT("Torch", 4, 0, 0) PUT("Ladder:north:wall", 0, 1, -2) GIVE("Bed", 1)
            GIVE("WoodDoor", 1),
        .report = "List(Range(3).Each(i, (2 + i, 0, 0).Kind()), " AT(0, 1, -2) ", Held())"});
    test_camp_aim(play, 3.5, 0, 0.5);
    test_camp_apply(play, 0);
    test_camp_aim(play, 0.5, 0, -1.5);
    test_camp_apply(play, 1);
    assert_report(play, "List(List(BedFoot, Bed, Torch), Ladder, WoodDoor)");
    test_play_close(play);
}

static void a_plant_that_is_built_over_is_harvested(void **state) {
    (void)state;
    TestPlay *play =
        test_camp((TestCamp){.setup = PUT("Sapling", 2, 0, 0) GIVE("Planks", 1),
                             .report = "List(Self.Stock('Sapling'), " AT(2, 0, 0) ")"});
    test_camp_aim(play, 2.5, 0.3, 0.5);
    test_camp_apply(play, 0);
    assert_report(play, "List(1, Planks)");
    test_play_close(play);
}

static void an_open_door_keeps_its_place_and_can_be_dug(void **state) {
    (void)state;
    TestPlay *play =
        test_camp((TestCamp){.more = OWNED,
                             .setup = GIVE("WoodDoor", 2) GIVE("Planks", 1),
                             .report = "List(Owned('WoodDoor'), Self.Count('Door', 9), " AT(
                                 0, 0, -2) ", " AT(0, -1, -2) ")"});
    test_camp_aim(play, 0.5, 0, -1.5);
    test_camp_apply(play, 0);
    test_camp_apply(play, 0);
    test_play_send(play, GAME_INPUT_PRESS, "Run", 0);
    test_camp_apply(play, 0);
    test_camp_apply(play, 1);
    assert_report(play, "List(1, 1, Air, Grass)");
    test_camp_hold(play, "Fire", 2.2);
    assert_report(play, "List(2, 0, Air, Grass)");
    test_play_close(play);
}

static void what_loses_its_hold_is_dropped_once(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){
        .more = OWNED ON("Wall", PUT("Air", 9, 0, 0) PUT("Air", 6, -1, 6) PUT("Air", 6, -1, 0)
                                     PUT("Air", 6, -1, 1))
            ON("Floor",
               "ForEach(i, Range(25)) Action Level.SetVoxel((5 + i % 5, -1, Floor(i / 5) - 8),"
               " 'Air')" PUT("Air", 6, -1, 5)),
        .setup = PUT("Stone", 9, 0, 0) PUT("Torch:east:wall", 8, 0, 0)
            PUT("Ladder:north:wall", 9, 0, 1) PUT("Torch", 6, 0, -8) PUT("Rug", 7, 0, -8)
                PUT("Bed", 6, 0, 1) PUT("BedFoot", 6, 0, 0) PUT("Bed", 6, 0, -5)
                    PUT("BedFoot", 6, 0, -6) "Action Level.Spawn('HouseDoor', (6.5, 0.5, 5.5))",
        .report = "List('Torch', 'Ladder', 'Rug', 'Bed', 'WoodDoor').Each(kind, Owned(kind))"
                  " + List(Self.Count('Door', 20), " AT(6, 0, 0) ", " AT(6, 0, 1) ")"});
    test_camp_hold(play, "Wall", 0.1);
    assert_report(play, "List(1, 1, 0, 1, 0, 1, Air, Air)");
    test_camp_hold(play, "Floor", 0.1);
    assert_report(play, "List(2, 1, 1, 2, 1, 0, Air, Air)");
    test_play_close(play);
}

static void nobody_wakes_in_magma_or_over_it(void **state) {
    (void)state;
    const char *const dooms[] = {
        ON("Doom", "ForEach(i, Range(50)) Action Level.SetVoxel("
                   "(i % 5 - 2, Floor(i / 25), Floor(i / 5) % 5 - 2), 'Magma')"),
        ON("Doom", "ForEach(y, Range(30)) Action Level.SetVoxel((0, -1 - y, 0),"
                   " If(y > 27, 'Magma', 'Air'))")};
    for (size_t i = 0; i < CORE_COUNT(dooms); i++) {
        TestPlay *play = test_camp((TestCamp){
            .more = dooms[i], .report = "List(Self.Attr('Health'), Self.Screen.Name())"});
        test_camp_wait(play, 2);
        test_camp_hold(play, "Doom", 6);
        test_camp_click(play, "Wake up");
        test_camp_wait(play, 6);
        assert_report(play, "List(20, None)");
        test_play_close(play);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(nothing_is_built_or_poured_over_a_torch_or_a_ladder),
        test_in_folder(the_second_cell_of_a_bed_or_a_door_must_be_vacant),
        test_in_folder(a_plant_that_is_built_over_is_harvested),
        test_in_folder(an_open_door_keeps_its_place_and_can_be_dug),
        test_in_folder(what_loses_its_hold_is_dropped_once),
        test_in_folder(nobody_wakes_in_magma_or_over_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
