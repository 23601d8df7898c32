// Moving, sensing and finding the way, as a script does them.
#include "tests/support/playing.h"

#define MIND                                                                                       \
    "Player = (Appearance = ('Height' = 4 'Scale' = 0.5) Camera = ('Center' = (0, -0.5, 0))"       \
    " BehaviorTree = T) BehaviorTree T = "
#define OVER_FLAT(shapes)                                                                          \
    "Landscape L = Over(" shapes " Landscape(Plain))"                                              \
    " Level Built = (Landscape = L PlayerSpawnPoint = (0.5, 1, 0.5)) " TEST_FLAT

static void assert_at(const TestPlay *play, const char *kind, CoreVec3 expected, double tolerance) {
    CoreVec3 position = test_play_object(play, kind).position;
    for (int axis = 0; axis < 3; axis++)
        assert_close(position.at[axis], expected.at[axis], tolerance);
}

static void test_walking_goes_by_the_yaw(void **state) {
    (void)state;
    TestPlay *play = test_play(
        TEST_FLAT MIND "Sequence(ForEach(turn, Range(2)) Sequence("
                       " Decorator(Timeout(59 / 60)) Decorator(InfiniteLoop())"
                       "  Sequence(Action Self.MoveZ(3) Action Self.MoveX(1)))"
                       " Action Wait(99))"
                       " Rule R = For Player Action Self.Turn(Player.Input.Axis('Yaw'), 50)");
    test_play_ticks(play, 59);
    assert_at(play, "Player", core_vec3(0.5 + 59.0 / 60, 1, 0.5 - 59.0 / 20), 1e-3);
    test_play_send(play, GAME_INPUT_AXIS, "Yaw", 90);
    test_play_ticks(play, 1);
    test_play_send(play, GAME_INPUT_AXIS, "Yaw", 0);
    test_play_ticks(play, 99);
    assert_at(play, "Player", core_vec3(0.5 + 59.0 / 60 + 3, 1, 0.5 - 59.0 / 20 + 1), 0.06);
    assert_close(test_play_object(play, "Player").pitch, 90, 0);
    test_play_close(play);
}

static void test_a_thousand_cells_a_second_stop_at_a_thin_wall(void **state) {
    (void)state;
    TestPlay *play = test_play(OVER_FLAT("Box((-9, 0, -100) (9, 9, -100) Voxel(Rock) AirVoxel)")
                                   MIND "Decorator(InfiniteLoop()) Action Self.MoveZ(1000)");
    test_play_ticks(play, 30);
    assert_at(play, "Player", core_vec3(0.5, 1, -98.75), 0);
    test_play_close(play);
}

static void test_a_player_who_is_built_in_moves_to_a_free_place(void **state) {
    (void)state;
    TestPlay *play =
        test_play(TEST_FLAT MIND "Sequence(ForEach(y, Range(2))"
                                 " Action Level.SetVoxel((0, y, 0), 'Brick') Action Wait(9))");
    test_play_ticks(play, 30);
    CoreVec3 at = test_play_object(play, "Player").position;
    assert_close(at.y, 1, 0);
    assert_close(fabs(at.x - 0.5) + fabs(at.z - 0.5), 0.75, 1e-6);
    test_play_close(play);
}

static void test_senses(void **state) {
    (void)state;
    TestPlay *play = test_play(OVER_FLAT(
        "Box((-2, 0, -6) (2, 3, -6) Voxel(Brick) Box((0, 1, -3) (0, 1, -3) Voxel(Weed) "
        "AirVoxel))") "Voxel Weed = ('Passable' = true) Item Ball = (Attr = ('Static' = true "
                      "'Ghost' = false))" MIND
                      "Sequence(Action Wait(0.1) Action Log(List(Self.AimVoxel(9), "
                      "Self.AimAir(9), Self.AimVoxel(2)))"
                      " Action Level.Spawn('Ball', (0.5, 1.5, -9)) Action Level.Spawn('Ball', "
                      "(1.5, 1.5, -4))"
                      " Action Log(List(Self.AimObject(20), Self.AimObject(20, 0.6), "
                      "Self.AimObject(2, 0.6)))"
                      " Action Log(List(Self.CanSee((0.5, 1.5, -9)), Self.CanSee((0.5, 1.5, "
                      "-4))))"
                      " Action Log(List(Level.IsVoxel((0, -0.5, 0), 'Rock'), Level.IsVoxel((0, "
                      "0, 0), 'Air'),"
                      "  Level.IsVoxel((0, 0, -5.5), '#B43'), Level.IsVoxel((0, 0, -5), "
                      "'Brick')))"
                      " Action Log(List(Level.IsFree((0, 1, 0)), Level.IsFree((0, 2, 0)), "
                      "Level.IsFree((0, 0, -6))))"
                      " Action Log(List(Level.Ground((1, 50, -6)), Level.Ground((9, -9, 9))))"
                      " Action Log(Self.Character.IsGrounded()) Action Self.Face((9.5, 1.5, "
                      "0.5))"
                      " Action Log(Round(Self.Facing())) Action Self.MoveY(6) Action Wait(0.1)"
                      " Action Log(List(Self.Character.IsGrounded(), "
                      "Round(Self.Velocity()))))");
    test_play_ticks(play, 20);
    assert_log(play,
               "List((0, 1, -3), (0, 1, -2), None);List(None, Ball#3, None);List(false, true);"
               "List(true, true, true, false);List(false, true, false);"
               "List((1, 4, -6), (9, 0, 9));true;(1, 0, 0);List(false, (0, 4, 0));");
    test_play_close(play);
}

// A pen, open only at the side away from the goal, and a cell that is shut.
#define PEN                                                                                        \
    OVER_FLAT(                                                                                     \
        "Box((-3, 0, -3) (3, 9, 4) AirVoxel Box((-4, 0, -4) (4, 3, 4) Voxel(Rock) AirVoxel))"      \
        "Box((19, 0, -1) (21, 9, 1) AirVoxel Box((18, 0, -2) (22, 3, 2) Voxel(Rock) AirVoxel))")

static void test_walkers_find_the_way_round_walls(void **state) {
    (void)state;
    TestPlay *play = test_play(
        PEN MIND
        "Sequence(Action Log(List(Self.CanReach((0, 1, -12)), Self.CanReach((20, 1, 0))))"
        " Action Self.WalkTo((0.5, 1, -12), 6) Action Log(Self.DistanceTo((0.5, 1, -12)) <= 1)"
        " Action Self.WalkTo((20.5, 1, 0.5), 6))");
    test_play_ticks(play, 1200);
    assert_log(play, "List(true, false);true;");
    assert_int_equal(game_outcome(play->game), GAME_LOST);
    test_play_close(play);

    play =
        test_play(PEN MIND "Decorator(InfiniteLoop()) Action Self.MoveTowards((0.5, 1, -12), 6)");
    test_play_ticks(play, 400);
    assert_at(play, "Player", core_vec3(0.5, 1, -12), 0.01);
    test_play_close(play);
}

static void test_fleeing_flying_and_riding(void **state) {
    (void)state;
    TestPlay *play = test_play(
        TEST_FLAT
        "NPC Hare = (BehaviorTree = Flee) Item Hat = ()"
        " NPC Bird = (Attr = ('Weight' = 0) BehaviorTree = Fly)"
        " BehaviorTree Flee = Decorator(InfiniteLoop()) Action Self.MoveTowards(Player, -2)"
        " BehaviorTree Fly = Decorator(InfiniteLoop()) Action Self.MoveTowards((0, 9, 9), 30)" MIND
        "Sequence(Action Level.Spawn('Hare', (3.5, 0.5, 0.5)) Action Level.Spawn('Hat', (0, 5, 0))"
        " Action Level.Spawn('Bird', (-9, 1, 0))"
        " Action Self.Nearest('Hat', 9).Attach(Self.Nearest('Hare', 9), (0, 1, -1))"
        " Action Wait(9))");
    test_play_ticks(play, 61);
    assert_at(play, "Hare", core_vec3(5.5, 0.5, 0.5), 1e-3);
    assert_at(play, "Hat", core_vec3(6.5, 1.5, 0.5), 1e-3);
    assert_at(play, "Bird", core_vec3(0, 9, 9), 0.01);
    test_play_close(play);
}

static void test_with_no_spawn_point_the_player_finds_ground_at_any_height(void **state) {
    (void)state;
    static const int32_t heights[] = {7, 2000, -600, 1000000001, -1000000001};
    for (size_t i = 0; i < CORE_COUNT(heights); i++) {
        TestPlay *play = test_play(
            "Landscape L = Heightmap(Plane %d '#888' AirVoxel) " MIND "Action Wait(9)", heights[i]);
        assert_at(play, "Player", core_vec3(0.5, heights[i] + 1, 0.5), 0);
        test_play_close(play);
    }
}

static void test_a_large_walker_arrives_when_it_touches(void **state) {
    (void)state;
    TestPlay *play = test_play(
        TEST_FLAT MIND
        "Sequence(Action Level.Spawn('Ox', (0.5, 2, -9.5)) Action Wait(99))"
        " NPC Ox = (Appearance = ('Scale' = 4) BehaviorTree = Come)"
        " BehaviorTree Come = Sequence(Action Log(Self.GapTo(Player)) Action Log(Self.GapTo((5.5, "
        "8, -9)))"
        " Action Self.WalkTo(Player, 4) Action Log(Self.GapTo(Player) < 0.1) Action Wait(99))");
    test_play_ticks(play, 300);
    assert_log(play, "7.75;5;true;");
    assert_at(play, "Player", core_vec3(0.5, 1, 0.5), 0.1);
    test_play_close(play);
}

static void test_teleporting_frees_a_rider_and_leaves_cells_alone(void **state) {
    (void)state;
    TestPlay *play = test_play(
        TEST_FLAT
        "Item Hat = (Appearance = ('Fill' = true) Attr = ('Static' = true)) " MIND
        "Sequence(Action Level.Spawn('Hat', (5, 5, 5)) Action Wait(0.1) Let(hat, "
        "Self.Nearest('Hat', 99)) Sequence("
        " Action hat.Attach(Self, (0, 2, 0)) Action hat.Teleport((3.5, 0.5, 3.5)) Action Wait(0.1)"
        " Action hat.BecomeCells() Selector(Action hat.Teleport((9, 9, 9)) Action Log('fixed'))))");
    test_play_ticks(play, 30);
    assert_log(play, "fixed;");
    assert_at(play, "Hat", core_vec3(3.5, 0.5, 3.5), 0);
    test_play_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_walking_goes_by_the_yaw),
        test_in_folder(test_a_thousand_cells_a_second_stop_at_a_thin_wall),
        test_in_folder(test_a_player_who_is_built_in_moves_to_a_free_place),
        test_in_folder(test_senses),
        test_in_folder(test_walkers_find_the_way_round_walls),
        test_in_folder(test_fleeing_flying_and_riding),
        test_in_folder(test_with_no_spawn_point_the_player_finds_ground_at_any_height),
        test_in_folder(test_a_large_walker_arrives_when_it_touches),
        test_in_folder(test_teleporting_frees_a_rider_and_leaves_cells_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
