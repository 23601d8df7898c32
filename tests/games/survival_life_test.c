// Hunger, creatures, sleep and death in the library's `survival`, played by input.
#include "tests/support/camp.h"

#define SPAWN(kind, x, z) "Action Level.Spawn('" kind "', (" #x ", 1, " #z ")) "
#define CALM_NIGHT "'Hour' = 22 'Peaceful' = true"

static void join(TestPlay *play, int player) {
    CoreError error;
    assert_true(engine_game_send(
        play->session, &(GameInputEvent){0, GAME_INPUT_JOIN, "", .player = player}, &error));
    test_play_ticks(play, 2);
}

static void the_starving_are_hurt_and_the_fed_heal(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){
        .setup = GIVE("Roast", 5) "Action Self.SetAttr('Food', 0)",
        .report = "List(Self.Attr('Health') < 18, Self.Attr('Food') > 15, Self.Stock('Roast'))"});
    test_camp_wait(play, 20);
    assert_report(play, "List(true, false, 5)");
    for (int i = 0; i < 4; i++) test_camp_apply(play, 0); // The last is one too many.
    test_camp_wait(play, 15);
    assert_report(play, "List(false, true, 2)");
    test_play_close(play);
}

static void a_slain_sheep_leaves_wool(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){.setup = GIVE("CrystalSword", 1) SPAWN("Sheep", 0.5, -1),
                                          .report = "List(Self.Stock('Wool'), HeldAttr('Wear'))"});
    test_camp_aim(play, 0.5, 0.6, -1);
    test_camp_hold(play, "Fire", 0.1);
    test_camp_wait(play, 1);
    assert_report(play, "List(3, 1)");
    test_play_close(play);
}

static void two_fed_pigs_have_a_piglet_that_grows_up(void **state) {
    (void)state;
    TestPlay *play = test_camp(
        (TestCamp){.more = "Handler Mark = On('Spawned') With('Adult') Action Log('born')",
                   .setup = GIVE("Carrot", 3) SPAWN("Pig", 0.5, -8) SPAWN("Pig", 8, 0.5),
                   .report = "List(Self.Stock('Carrot'), Self.Count('Piglet', 999))"});
    test_camp_wait(play, 8);
    for (int turn = 0; turn < 2; turn++) {
        GameObjectInfo pig;
        assert_true(game_object_info(play->game, game_object_at(play->game, 1 + turn), &pig));
        test_camp_aim(play, pig.position.x, pig.position.y, pig.position.z);
        test_camp_apply(play, 0);
    }
    assert_report(play, "born;List(1, 1)");
    test_camp_wait(play, 241);
    assert_report(play, "List(1, 0)");
    test_play_close(play);
}

static void monsters_come_by_night_and_burn_by_day(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){.level = "'Hour' = 17.5 'NightSeconds' = 60",
                                          .setup = "Action Self.SetAttr('Armor', 1)",
                                          .report = "Self.Count('Monster', 99)"});
    test_camp_wait(play, 35);
    assert_report(play, "0");
    test_camp_wait(play, 50);
    assert_report(play, "3");
    test_camp_wait(play, 100);
    assert_report(play, "0");
    test_play_close(play);
}

static void no_monster_appears_by_torchlight(void **state) {
    (void)state;
    TestPlay *play =
        test_camp((TestCamp){.level = "'Hour' = 20",
                             .setup = "ForEach(i, Range(64)) Action Level.SetVoxel("
                                      "(i % 8 * 9 - 32, 0, Floor(i / 8) * 9 - 32), 'Torch')",
                             .report = "Self.Count('Monster', 99)"});
    test_camp_wait(play, 90);
    assert_report(play, "0");
    test_play_close(play);
}

static void armour_softens_a_ghoul_and_arrows_kill_it(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){
        .level = CALM_NIGHT,
        .more = "Handler Ouch = On('Damaged') With('Survivor') Action Log(Self.Attr('Health'))",
        .setup = GIVE("LeatherCoat", 1) GIVE("Bow", 1) GIVE("Arrow", 9) SPAWN("Ghoul", 0.5, -6),
        .report = "List(Self.Count('Ghoul', 99), HeldAttr('Wear'))"});
    test_camp_apply(play, 0);
    test_camp_wait(play, 1.3);
    assert_log(play, "17.75;");
    test_play_tap(play, "2");
    test_camp_hold(play, "Build", 1);
    assert_contains(test_camp_report(play), "List(0, 2);");
    test_play_close(play);
}

static void a_skeleton_shoots(void **state) {
    (void)state;
    TestPlay *play =
        test_camp((TestCamp){.level = CALM_NIGHT,
                             .more = "Handler Ouch(by) = On('Damaged') With('Survivor') Action "
                                     "Log(Self.Count('Skeleton', 4))",
                             .setup = SPAWN("Skeleton", 0.5, -11),
                             .report = "Self.Attr('Health') < 20"});
    test_camp_wait(play, 4);
    assert_contains(test_camp_report(play), "0;true;");
    test_play_close(play);
}

static void the_night_passes_when_everyone_sleeps(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){.level = CALM_NIGHT,
                                          .setup = GIVE("Bed", 1),
                                          .report = "List(Level.Attr('Day'), Self.Screen.Name())"});
    test_camp_aim(play, 0.5, 0, -1.5);
    test_camp_apply(play, 0);
    join(play, 1);
    test_camp_apply(play, 0);
    test_camp_wait(play, 6);
    assert_report(play, "List(1, Asleep)");
    assert_true(engine_game_send(
        play->session, &(GameInputEvent){0, GAME_INPUT_AWAY, "", .player = 1}, &(CoreError){0}));
    test_camp_wait(play, 4);
    assert_report(play, "List(2, None)");
    test_play_close(play);
}

static void either_half_of_a_bed_gives_one_back(void **state) {
    (void)state;
    TestPlay *play = test_camp(
        (TestCamp){.setup = GIVE("Bed", 1),
                   .report = "List(Self.Stock('Bed'), (2, 0, 0).Kind(), (3, 0, 0).Kind())"});
    for (int x = 2; x <= 3; x++) {
        test_camp_aim(play, 2.5, 0, 0.5);
        test_camp_apply(play, 0);
        assert_report(play, "List(0, BedFoot, Bed)");
        test_camp_aim(play, x + 0.5, 0.37, 0.5);
        test_camp_hold(play, "Fire", 0.7);
        assert_report(play, "List(1, Air, Air)");
    }
    test_play_close(play);
}

static void the_dead_wake_in_bed_and_find_their_bag_in_a_grave(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){
        .more = "Rule Doom = For Player Sequence(Condition(Self.Input.ButtonDown('Doom'))"
                " Action Level.SetVoxel(Self.Position() - (0, 1, 0), 'Magma'))",
        .setup = GIVE("Bed", 1) GIVE("Bow", 1) "Action Self.Store('Coal', 7, Map(), 20)",
        .report = "List(Floor(Self.Position().X()), Self.Attr('Health'), Self.Stock('Bow'),"
                  " Self.Stock('Coal'), Self.Count('Grave', 99))"});
    test_camp_aim(play, 2.5, 0, 0.5);
    test_camp_apply(play, 0);
    test_camp_apply(play, 0);
    test_play_tap(play, "Doom");
    test_camp_wait(play, 3);
    assert_int_equal(game_outcome(play->game), GAME_UNDECIDED);
    test_camp_click(play, "Wake up");
    assert_report(play, "List(2, 20, 1, 0, 1)");
    const CoreVec3 grave = test_play_object(play, "Grave").position;
    test_camp_aim(play, grave.x, grave.y + 0.4, grave.z);
    test_camp_apply(play, 0);
    assert_report(play, "List(2, 20, 1, 7, 0)");
    test_play_close(play);
}

static void the_grave_of_one_who_falls_into_magma_is_on_the_shore(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){
        .more = "Rule Leap = For Player Sequence(Condition(Self.Input.ButtonDown('Leap'))"
                " Action Self.Teleport((12.5, 3, 0.5)))",
        .setup = "Action Self.Store('Coal', 7, Map(), 20)",
        .report = "0"});
    test_play_send(play, GAME_INPUT_EDIT, "box 4 -6 -8 20 -1 8 Magma", 0);
    test_camp_wait(play, 2);
    test_play_tap(play, "Leap");
    test_camp_wait(play, 4);
    test_camp_click(play, "Wake up");
    const CoreVec3 grave = test_play_object(play, "Grave").position;
    assert_close(core_vec3_length(core_vec3_subtract(grave, core_vec3(0.5, 0.5, 0.5))), 0, 0.1);
    test_play_close(play);
}

static void each_player_has_its_own_hints(void **state) {
    (void)state;
    TestPlay *play = test_camp((TestCamp){.setup = "Link Gain('Log', 1)",
                                          .report = "Players().Each(one, one.Attr('Hint'))"});
    join(play, 1);
    test_camp_wait(play, 2);
    assert_report(play, "List(Planks, Timber)");
    test_play_tap(play, "Journal");
    test_camp_click(play, "Follow Iron");
    assert_report(play, "List(Iron, Timber)");
    test_play_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(the_starving_are_hurt_and_the_fed_heal),
        test_in_folder(a_slain_sheep_leaves_wool),
        test_in_folder(two_fed_pigs_have_a_piglet_that_grows_up),
        test_in_folder(monsters_come_by_night_and_burn_by_day),
        test_in_folder(no_monster_appears_by_torchlight),
        test_in_folder(armour_softens_a_ghoul_and_arrows_kill_it),
        test_in_folder(a_skeleton_shoots),
        test_in_folder(the_night_passes_when_everyone_sleeps),
        test_in_folder(either_half_of_a_bed_gives_one_back),
        test_in_folder(the_grave_of_one_who_falls_into_magma_is_on_the_shore),
        test_in_folder(the_dead_wake_in_bed_and_find_their_bag_in_a_grave),
        test_in_folder(each_player_has_its_own_hints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
