// Objects that are cells, through the standard library's door and through games of their own.
#include "game/game.h"
#include "game/state/state.h"
#include "tests/support/playing.h"

#include <stdlib.h>

// A wall at z = -3, with a door at x = 0, straight ahead of the player.
#define HOUSE_WITH(door)                                                                           \
    "Include door Voxel Rock = '#888' Voxel Brick = '#B43' " door TEST_PLAYER(                     \
        "") "Landscape House = Box((0, 0, -3) (0, 0, -3) Item(Way) Box((0, 1, -3) (0, 1, -3) "     \
            "AirVoxel "                                                                            \
            "  Box((-200, 0, -3) (200, 3, -3) Voxel(Brick) Heightmap(Plane 0 Voxel(Rock) "         \
            "AirVoxel)))) "                                                                        \
            "Level Home = (Landscape = House PlayerSpawnPoint = (0.5, 1, 0.5) "                    \
            "  Attr = ('WakeDistance' = 16)) "
#define HOUSE HOUSE_WITH("Item Way = (Extends = Door) ")
#define WHEN(button, tree)                                                                         \
    "Rule On" button " = For Player Sequence(Condition(Player.Input.ButtonDown('" button           \
    "')) " tree ") "
#define GUARD(attributes)                                                                          \
    "NPC Guard = (Appearance = ('Fill' = true 'Height' = 3 'Scale' = 0.6) "                        \
    "  Attr = (" attributes ") BehaviorTree = Visit) "                                             \
    "BehaviorTree Visit = Sequence(Action Log(Self.CanReach((6.5, 1, -6.5))) "                     \
    "  Action Self.WalkTo((6.5, 1, -6.5), 4) Action Log('there')) "

enum { SWING_TICKS = 30 };

static bool is_solid(const TestPlay *play, int32_t x, int32_t y, int32_t z) {
    return game_terrain_material(play->game->terrain, core_cell(x, y, z)) != CORE_AIR;
}

static void assert_shut(const TestPlay *play, bool is_shut) {
    assert_int_equal(is_solid(play, 0, 0, -3), is_shut);
    assert_int_equal(is_solid(play, 0, 1, -3), is_shut);
}

static void press(TestPlay *play, const char *button, int ticks) {
    test_play_tap(play, button);
    test_play_ticks(play, ticks);
}

static void test_use_opens_and_shuts_it(void **state) {
    (void)state;
    TestPlay *play = test_play(HOUSE WHEN(
        "Look", "Action Log(Self.CanSee((0.5, 1.5, -9))) Action Log(Self.AimObject(9).Kind()) "
                "Action Log(Level.OwnerOf((0, 1, -3)).Kind())"));
    assert_shut(play, true);
    press(play, "Look", 1);
    assert_log(play, "false;Way;Way;");
    press(play, "Use", 1);
    assert_shut(play, false);
    press(play, "Look", SWING_TICKS);
    assert_log(play, "true;None;None;");
    assert_close(test_play_number(play, "Way", "DoorAngle"), 90, 0);
    press(play, "Use", 10);
    assert_shut(play, false);
    test_play_ticks(play, SWING_TICKS);
    assert_shut(play, true);
    test_play_close(play);
}

static void test_it_can_start_open(void **state) {
    (void)state;
    TestPlay *play = test_play(HOUSE_WITH("Item Way = (Extends = Door Attr = ('IsOpen' = true)) ")
                                   WHEN("Look", "Action Log(Self.AimObject(9))"));
    press(play, "Look", SWING_TICKS);
    assert_shut(play, false);
    assert_log(play, "None;");
    press(play, "Use", SWING_TICKS);
    assert_shut(play, true);
    test_play_close(play);
}

static void test_it_fits_walls_of_every_direction(void **state) {
    (void)state;
    TestPlay *play = test_play("Include door " TEST_FLAT TEST_PLAYER(
        "") "Rule Build = For Level Sequence(ForEach(y, Range(2)) ForEach(side, List(-1, 1)) "
            "Sequence("
            "    Action Level.SetVoxel((10 + side, y, 0), 'Brick') "
            "    Action Level.SetVoxel((20, y, side), 'Brick')) "
            "  Action Level.Spawn('Door', (10.5, 0.5, 0.5)) Action Level.Spawn('Door', (20.5, 0.5, "
            "0.5)) "
            "  Action Level.Spawn('Door', (30.3, 0.7, 0.6), 180) "
            "  Action Level.Spawn('Door', (-40.5, 0.5, 0.5), -90) Action Wait(99))");
    test_play_ticks(play, 1);
    const double yaws[] = {0, 90, 180, -90}, places[] = {10.5, 20.5, 30.5, -40.5};
    for (int i = 0; i < 4; i++) {
        GameObjectInfo door;
        assert_true(game_object_info(play->game, game_object_at(play->game, i + 1), &door));
        assert_close(door.yaw, yaws[i], 0);
        assert_close(door.position.x, places[i], 0);
        for (int y = 0; y < 3; y++)
            assert_int_equal(is_solid(play, (int32_t)floor(places[i]), y, 0), y < 2);
    }
    test_play_close(play);
}

static void test_it_does_not_shut_on_anyone(void **state) {
    (void)state;
    TestPlay *play = test_play(HOUSE WHEN("In", "Action Self.Teleport((0.5, 1, -1.9))")
                                   WHEN("Out", "Action Self.Teleport((0.5, 1, 0.5))"));
    press(play, "Use", SWING_TICKS);
    press(play, "Use", 5);
    press(play, "In", 3 * SWING_TICKS);
    assert_shut(play, false);
    assert_close(test_play_object(play, "Player").position.z, -1.9, 1e-3);
    assert_close(test_play_number(play, "Way", "DoorAngle"), 90, 0);
    press(play, "Out", 1);
    press(play, "Use", SWING_TICKS);
    assert_shut(play, true);
    test_play_close(play);
}

static void test_a_key_opens_it_and_it_shuts_by_itself(void **state) {
    (void)state;
    TestPlay *play = test_play(
        HOUSE_WITH("Item Way = (Extends = Door Attr = ('Key' = 'Brass' 'ShutAfter' = 1)) ")
            WHEN("Find", "Action Self.SetAttr('Brass', true)") "Handler Tell(door, key) = "
                                                               "On('DoorLocked') Action Log(key)");
    press(play, "Use", 5);
    assert_shut(play, true);
    assert_log(play, "Brass;");
    press(play, "Find", 1);
    press(play, "Use", 60);
    assert_shut(play, false);
    test_play_ticks(play, 60);
    assert_shut(play, true);
    test_play_close(play);
}

static void test_creatures_plan_through_it_if_they_can_open_it(void **state) {
    (void)state;
    TestPlay *play = test_play(HOUSE GUARD("'OpensDoors' = true")
                                   WHEN("Go", "Action Level.Spawn('Guard', (6.5, 0.9, 2.5)) Action "
                                              "Level.Spawn('Guard', (-4.5, 0.9, 2.5)) "
                                              "Action Self.Teleport((0.5, 1, 5))"));
    press(play, "Go", 500);
    assert_log(play, "true;true;there;there;");
    assert_shut(play, false);
    test_play_close(play);

    const char *const barred[] = {
        HOUSE GUARD(""), HOUSE_WITH("Item Way = (Extends = Door Attr = ('Key' = 'Brass')) ")
                             GUARD("'OpensDoors' = true")};
    for (size_t i = 0; i < CORE_COUNT(barred); i++) {
        play =
            test_play("%s" WHEN("Go", "Action Level.Spawn('Guard', (6.5, 0.9, 2.5))"), barred[i]);
        press(play, "Go", 300);
        assert_log(play, "false;");
        assert_shut(play, true);
        test_play_close(play);
    }
}

static void test_a_wide_walker_needs_every_cell_of_its_way_to_open(void **state) {
    (void)state;
    for (int barred = 0; barred < 4; barred++) {
        TestPlay *play = test_play(
            HOUSE
            "NPC Ox = (Appearance = ('Width' = 3 'Height' = 2) Attr = ('OpensDoors' = true)) "
            "Rule Build = For Level Sequence(ForEach(x, Range(3)) Sequence(Condition(x != %d) "
            "    ForEach(y, Range(2)) Action Level.SetVoxel((5 + x, y, -3), 'Air') "
            "    Action Level.Spawn('Door', (5.5 + x, 0.5, -2.5), 0)) "
            "  Action Level.Spawn('Ox', (6.5, 1, 2.5)) Action Wait(0.1) "
            "  Action Log(Player.Nearest('Ox', 20).CanReach((6.5, 1, -7.5))) Action Wait(99))",
            barred);
        test_play_ticks(play, 10);
        assert_log(play, barred < 3 ? "false;" : "true;");
        test_play_close(play);
    }
}

static void test_losing_a_cell_breaks_it(void **state) {
    (void)state;
    const char *const harms[] = {"Level.SetVoxel((0, 1, -3), 'Air')",
                                 "Level.Damage((0, 0, -3), 60)"};
    for (size_t i = 0; i < CORE_COUNT(harms); i++) {
        TestPlay *play = test_play(HOUSE WHEN("Hit", "Action %s"), harms[i]);
        press(play, "Hit", 1);
        assert_int_equal(test_play_count(play, "Way"), 0);
        assert_shut(play, false);
        assert_true(is_solid(play, 0, 2, -3) && is_solid(play, 1, 0, -3));
        test_play_close(play);
    }
    TestPlay *play = test_play(HOUSE);
    test_play_send(play, GAME_INPUT_EDIT, "set 0 0 -3 air", 0);
    test_play_ticks(play, 1);
    assert_int_equal(test_play_count(play, "Way"), 0);
    test_play_close(play);
}

static void test_what_it_holds_falls_only_when_it_breaks(void **state) {
    (void)state;
    TestPlay *play = test_play("Include door " TEST_FLAT TEST_PLAYER("") WHEN(
        "Make",
        "Action Level.Spawn('Door', (0.5, 0.5, -2.5)) Action Level.SetVoxel((0, 2, -3), 'Brick')")
                                   WHEN("Hit", "Action Level.SetVoxel((0, 1, -3), 'Air')"));
    press(play, "Make", 1);
    press(play, "Use", 60);
    assert_shut(play, false);
    assert_true(is_solid(play, 0, 2, -3));
    press(play, "Use", SWING_TICKS);
    press(play, "Hit", 2);
    assert_false(is_solid(play, 0, 2, -3));
    test_play_close(play);
}

static void test_it_sleeps_reloads_and_restarts(void **state) {
    (void)state;
    static const char game[] = HOUSE WHEN("Far", "Action Self.Teleport((0.5, 1, 90))")
        WHEN("Near", "Action Self.Teleport((0.5, 1, 0.5))");
    TestPlay *play = test_play("%s", game);
    press(play, "Far", 20);
    assert_false(test_play_object(play, "Way").is_awake);
    assert_shut(play, true);
    press(play, "Near", 20);
    press(play, "Use", 8);
    uint64_t hash = test_play_hash(play);
    test_play_reload(play, game);
    assert_int_equal(test_play_hash(play), hash);
    test_play_ticks(play, SWING_TICKS);
    press(play, "Use", SWING_TICKS);
    assert_shut(play, true);

    CoreError error;
    assert_true(engine_game_restart(play->session, &error));
    play->game = engine_game(play->session);
    press(play, "Use", 1);
    assert_shut(play, false);
    test_play_close(play);
}

static const char restless[] =
    "Rule Go = For Level Sequence(Action Level.Spawn('Guard', (1.5, 0.9, -0.5)) Action Wait(1.5) "
    "  Action Level.Explode((0, 1, -3), 2, 200) Action Wait(9)) " // A guard, and then a bomb.
    HOUSE_WITH("Item Way = (Extends = Door Attr = ('ShutAfter' = 0.2)) ")
        GUARD("'OpensDoors' = true");

static char *hash_after(TestProcess run) {
    assert_int_equal(run.status, 0);
    const char *found = strstr(run.out, "\"state_hash\"");
    assert_non_null(found);
    char *hash = strndup(found, strcspn(found, ",\n"));
    test_process_free(&run);
    return hash;
}

static void test_a_save_at_any_moment_goes_on_the_same(void **state) {
    (void)state;
    test_write_game("game.gdl", restless);
    TestProcess whole = test_voxkiln("run", "game.gdl", "--ticks", "110", "--json");
    char *expected = hash_after(whole), *actual = NULL;
    for (int i = 0; i < 10; i++) {
        free(actual);
        TestProcess part =
            test_voxkiln("run", "game.gdl", "--ticks", "11", "--world", "w", "--json");
        actual = hash_after(part);
    }
    assert_string_equal(actual, expected);
    free(actual);
    free(expected);
}

static void test_a_model_becomes_cells_as_it_is_turned(void **state) {
    (void)state;
    TestPlay *play = test_play(TEST_FLAT TEST_PLAYER(
        "") "Item Ell = (Appearance = ('Width' = 3 'Height' = 2 'Chunk' = '12 10 10' 'Palette' = "
            "'#F00 #00F')) "
            "Item Huge = (Appearance = ('Width' = 9 'Height' = 9 'Depth' = 9 'Fill' = true)) "
            "Handler Set(maker, yaw) = On('Spawned') Sequence(Action Self.Turn(yaw, 0) "
            "  Decorator(Optional()) Action Self.BecomeCells() Action Log(Self.IsCells())) "
            "Handler Crack(nobody, cell) = On('Broken') Action Log(cell) " WHEN(
                "Make", "Action Level.Spawn('Ell', (10.5, 1, 0.5), 80) Action Wait(0.01) "
                        "Action Level.Spawn('Ell', (10.5, 1, 0.5), 0) "
                        "Action Level.Spawn('Ell', (20.5, 0, 0.5), 0) Action Level.Spawn('Huge', "
                        "(40, 9, 0), 0) "
                        "Action Wait(0.1) Action Log(Level.VoxelAt((10, 1, -1))) "
                        "Action Level.SetVoxel((10, 0, 1), 'Air') Action Wait(0.1) "
                        "Action Level.SetVoxel((10, 0, 1), 'Brick') "
                        "Action Level.OwnerOf((10, 0, 0)).BecomeObject()"));
    press(play, "Make", 2);
    assert_log(play, "true;false;false;false;");
    assert_true(is_solid(play, 10, 0, 1) && is_solid(play, 10, 1, -1) && !is_solid(play, 10, 1, 1));
    test_play_ticks(play, 20);
    assert_log(play, "#0000ff;(10, 0, 1);");
    assert_true(is_solid(play, 10, 0, 1) && !is_solid(play, 10, 0, 0));
    test_play_close(play);
}

static void test_water_closes_over_cells_that_are_taken_away(void **state) {
    (void)state;
    TestPlay *play = test_play(
        "Voxel Water = ('Liquid' = true) Landscape L = Sea(4 Voxel(Water) Heightmap(Plane 0 '#888' "
        "AirVoxel))"
        " Item Pile = (Appearance = ('Height' = 3 'Fill' = true) Attr = ('Static' = true))"
        " Handler Start = On('Entered') Action Level.Spawn('Pile', (0.5, 3.5, 0.5))"
        " Handler Drive = On('Spawned') Sequence(Action Self.BecomeCells() Action "
        "Self.BecomeObject() Action Wait(0.02)"
        " ForEach(y, List(2, 3, 4)) Action Log(Level.VoxelAt((0, y, 0))))");
    test_play_ticks(play, 3);
    assert_log(play, "Water;Water;Air;");
    test_play_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_use_opens_and_shuts_it),
        test_in_folder(test_it_can_start_open),
        test_in_folder(test_it_fits_walls_of_every_direction),
        test_in_folder(test_it_does_not_shut_on_anyone),
        test_in_folder(test_a_key_opens_it_and_it_shuts_by_itself),
        test_in_folder(test_creatures_plan_through_it_if_they_can_open_it),
        test_in_folder(test_a_wide_walker_needs_every_cell_of_its_way_to_open),
        test_in_folder(test_losing_a_cell_breaks_it),
        test_in_folder(test_what_it_holds_falls_only_when_it_breaks),
        test_in_folder(test_it_sleeps_reloads_and_restarts),
        test_in_folder(test_a_save_at_any_moment_goes_on_the_same),
        test_in_folder(test_a_model_becomes_cells_as_it_is_turned),
        test_in_folder(test_water_closes_over_cells_that_are_taken_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
