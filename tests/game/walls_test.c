// Walls, of cells or of objects, stop blows, sight and bodies.
#include "tests/support/playing.h"

#define AT_START(tree) " Handler Start = On('Entered') Sequence(Condition(Self == Level) " tree ") "
#define TARGET " NPC T = (Appearance = ('Fill' = true 'Height' = 3 'Scale' = 0.6)) "
#define WALL(attributes)                                                                           \
    " Item Wall = (Appearance = ('Fill' = true 'Width' = 60 'Height' = 30 'Scale' = 0.25)"         \
    " Attr = (" attributes ")) "
#define ASK(question)                                                                              \
    " Rule Ask = For Player Sequence(Action Wait(0.1) Action Log(" question ") Action Wait(99)) "

static void assert_answer(TestPlay *play, const char *expected) {
    test_play_ticks(play, 10);
    assert_log(play, expected);
    test_play_close(play);
}

static void test_a_thick_ray_needs_a_clear_way(void **state) {
    (void)state;
    const char *const walls_and_answers[][2] = {
        {"box -50 0 -1 50 9 -1 Brick", "false false;"},
        {"box -50 0 -1 50 0 -1 Brick", "true true;"}, // Low enough to strike over.
        {"box 5 0 -1 50 9 -1 Brick", "true true;"}};
    for (size_t i = 0; i < CORE_COUNT(walls_and_answers); i++) {
        TestPlay *play = test_play(
            TEST_FLAT TEST_PLAYER("") TARGET AT_START("Action Level.Spawn('T', (0.5, 0.9, -1.3))")
                ASK("(Self.AimObject(3, 1.1) != None) + ' ' + (Self.AimObject(3, 8) != None)"));
        test_play_send(play, GAME_INPUT_EDIT, walls_and_answers[i][0], 0);
        assert_answer(play, walls_and_answers[i][1]);
    }
}

static void test_a_thick_ray_does_not_reach_through_a_wall_beside_it(void **state) {
    (void)state;
    TestPlay *play = test_play(TEST_FLAT TEST_PLAYER("") TARGET AT_START(
        "Action Level.Spawn('T', (2.3, 0.9, -5))") ASK("Self.AimObject(9, 2) != None"));
    test_play_send(play, GAME_INPUT_EDIT, "box 1 0 -50 1 9 50 Brick", 0);
    assert_answer(play, "false;");
}

static void test_a_solid_object_hides_and_shields(void **state) {
    (void)state;
    // Whether the player sees the target, sees a point, strikes the target, and aims at a cell.
    const char *const walls_and_answers[][2] = {
        {WALL("'Static' = true"), "false false false false;"},
        {WALL("'Static' = true 'Aimable' = false"), "false false false false;"},
        {WALL("'Aimable' = false"), "false false true true;"},
        {WALL("'Static' = true 'Aimable' = false 'Ghost' = true"), "true true true true;"},
        {WALL("'Static' = true 'Aimable' = false 'Hidden' = true"), "true true true true;"}};
    for (size_t i = 0; i < CORE_COUNT(walls_and_answers); i++) {
        TestPlay *play = test_play(
            TEST_FLAT TEST_PLAYER("") TARGET
            "%s" AT_START("Action Level.Spawn('T', (0.5, 0.9, -1)) Action Level.Spawn('Wall', "
                          "(0.5, 3.75, -0.3))")
                ASK("Self.CanSee(Self.Nearest('T', 9)) + ' ' + Self.CanSee((0.5, 1, -0.9)) + ' ' + "
                    "(Self.AimObject(3, 1.5) == Self.Nearest('T', 9)) + ' ' + "
                    "(Self.AimVoxel(9) != None)"),
            walls_and_answers[i][0]);
        test_play_send(play, GAME_INPUT_EDIT, "box -9 0 -4 9 9 -4 Brick", 0);
        assert_answer(play, walls_and_answers[i][1]);
    }
}

static void test_a_filled_in_player_stays_in_the_room(void **state) {
    (void)state;
    const char *const fillings[] = {"box 1 0 3 2 2 5 Brick", "box 1 0 3 2 2 5 Rock",
                                    "box 1 0 1 7 2 8 Rock", "sphere 1 1 4 2.2 Brick",
                                    "box -1 0 3 3 2 5 Rock"};
    for (size_t i = 0; i < 2 * CORE_COUNT(fillings); i++) {
        TestPlay *play = test_play(
            "Landscape Room = Box((1, 0, 1) (8, 2, 8) AirVoxel Box((0, 0, 0) (9, 3, 9) Voxel(Rock)"
            " Landscape(Plain))) Level Room = (Landscape = Room PlayerSpawnPoint = (1.3, 1, "
            "4.5)) " TEST_FLAT TEST_PLAYER(""));
        if (i % 2) test_play_send(play, GAME_INPUT_EDIT, "box 1 0 0 1 1 0 Air", 0); // A door.
        test_play_ticks(play, 1);
        test_play_send(play, GAME_INPUT_EDIT, fillings[i / 2], 0);
        test_play_ticks(play, 30);
        CoreVec3 at = test_play_object(play, "Player").position;
        assert_true(at.x > 1 && at.x < 9 && at.y == 1 && at.z > 0 && at.z < 9);
        test_play_close(play);
    }
}

static void test_a_door_of_a_missing_voxel_is_shut(void **state) {
    (void)state;
    TestPlay *play = test_play(
        "Include door " TEST_FLAT
            TEST_PLAYER("") "Item Gate = (Extends = Door Attr = ('Voxel' = 'Gone'))" AT_START(
                "Action Level.Spawn('Gate', (3.5, 0.5, 0.5))") ASK("Level.VoxelAt((3, 1, 0))"));
    assert_answer(play, "DoorWood;");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_a_thick_ray_needs_a_clear_way),
        test_in_folder(test_a_thick_ray_does_not_reach_through_a_wall_beside_it),
        test_in_folder(test_a_solid_object_hides_and_shields),
        test_in_folder(test_a_filled_in_player_stays_in_the_room),
        test_in_folder(test_a_door_of_a_missing_voxel_is_shut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
