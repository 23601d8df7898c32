// The camera, the models to draw, and what an author is shown of an object.
#include "tests/support/playing.h"

#define BOXER(camera)                                                                              \
    TEST_FLAT                                                                                      \
    "Item Glove = (Appearance = ('Fill' = true 'Scale' = 0.1) Attr = ('Grip' = (1, 0, -2)))"       \
    " Player = (Appearance = ('Height' = 2 'Fill' = true) Camera = (" camera ")"                   \
    " Attr = ('Hand' = 'Left') Inventory = ('Left' = Glove)) "

static void assert_point(CoreVec3 point, double x, double y, double z) {
    assert_close(core_vec3_length(core_vec3_subtract(point, core_vec3(x, y, z))), 0, 1e-4);
}

static GameDrawList drawn(const TestPlay *play, double blend, bool is_players_view) {
    GameDrawList list;
    assert_true(game_draw_list(play->game, is_players_view ? 0 : GAME_NO_PLAYER, blend, &list));
    return list;
}

static void test_first_person_hides_the_player_and_holds_the_item(void **state) {
    (void)state;
    TestPlay *play =
        test_play(BOXER("'Center' = (0, -0.5, 0)") "Rule R = For Player Sequence("
                                                   " Action Self.Turn(90, 0) Action Wait(9))");
    test_play_ticks(play, 1);
    CoreCamera camera = game_camera(play->game, 0, 1, 70);
    assert_point(camera.position, 0.5, 1.5, 0.5);
    assert_point(camera.forward, 1, 0, 0);
    GameDrawList list = drawn(play, 1, true);
    assert_int_equal(list.count, 1);
    assert_true(list.instances[0].is_held);
    assert_point(list.instances[0].origin, 2.55, 1.45, 1.45);
    list = drawn(play, 1, false);
    assert_int_equal(list.count, 2);
    assert_false(list.instances[0].is_held);
    test_play_close(play);
}

static void test_third_person_stays_in_front_of_walls(void **state) {
    (void)state;
    TestPlay *play = test_play(BOXER("'Center' = (0, 0, -6) 'Facing' = 'Player'"));
    assert_point(game_camera(play->game, 0, 1, 70).position, 0.5, 1, 6.5);
    assert_point(game_camera(play->game, 0, 1, 70).forward, 0, 0, -1);
    assert_int_equal(drawn(play, 1, true).count, 2);
    test_play_send(play, GAME_INPUT_EDIT, "box -3 0 4 3 3 4 Brick", 0);
    assert_point(game_camera(play->game, 0, 1, 70).position, 0.5, 1, 3.8);
    assert_int_equal(drawn(play, 1, true).count, 2);
    test_play_close(play);
}

static void test_third_person_hides_a_player_that_a_wall_pushes_it_against(void **state) {
    (void)state;
    TestPlay *play = test_play(BOXER("'Center' = (0, 0, -1.5) 'Facing' = 'Player'"));
    assert_int_equal(drawn(play, 1, true).count, 2); // As close as the game asked for.
    test_play_send(play, GAME_INPUT_EDIT, "box -3 0 1 3 3 1 Brick", 0);
    assert_int_equal(drawn(play, 1, true).count, 0);
    assert_int_equal(drawn(play, 1, false).count, 2);
    test_play_close(play);
}

static void test_third_person_looks_at_the_player_and_neither_rolls_nor_swings(void **state) {
    (void)state;
    static const char *const centers[] = {"0, -2, -5", "-3, -1, -5", "2, 0, 0", "0, -4, 0"};
    for (size_t i = 0; i < CORE_COUNT(centers); i++) {
        TestPlay *play =
            test_play(BOXER("'Center' = (%s) 'Facing' = 'Player'") "Rule R = For Player Action "
                                                                   "Self.Turn(7, -5)",
                      centers[i]);
        CoreVec3 first = game_camera(play->game, 0, 1, 70).right;
        for (int tick = 0; tick < 18; tick++) {
            CoreCamera camera = game_camera(play->game, 0, 1, 70);
            CoreVec3 ahead =
                core_vec3_normalize(core_vec3_subtract(core_vec3(0.5, 1, 0.5), camera.position));
            assert_point(camera.forward, ahead.x, ahead.y, ahead.z);
            assert_true(camera.right.y == 0 && camera.up.y >= 0);
            assert_point(core_vec3_turn(camera.right, -7 * tick), first.x, 0, first.z);
            assert_point(core_vec3_cross(camera.up, camera.right), ahead.x, ahead.y, ahead.z);
            test_play_ticks(play, 1);
        }
        test_play_close(play);
    }
}

static void test_the_camera_stays_in_the_world(void **state) {
    (void)state;
    static const char *const facings[] = {"Forward", "Player"};
    for (size_t i = 0; i < CORE_COUNT(facings); i++) {
        TestPlay *play =
            test_play(BOXER("'Center' = (0, 0, -6) 'Facing' = '%s'") "Rule R = For Player Action "
                                                                     "Self.Teleport((0, 1, %d))",
                      facings[i], CORE_WORLD_MAX - 2);
        test_play_ticks(play, 2);
        assert_point(game_camera(play->game, 0, 1, 70).position, 0, 1, CORE_WORLD_MAX + 0.5);
        test_play_close(play);
    }
}

static const char strider[] = TEST_FLAT
    "NPC Emu = (Appearance = ('Chunk' = '1' 'Scale' = 2) Attr = ('Mood' = 'calm') BehaviorTree = "
    "Run\n"
    " Parts = ('Leg' = ('Fill' = true 'Scale' = 0.5 'At' = (0.5, 0, 0) 'Swing' = 40)))\n"
    "BehaviorTree Run = Decorator(InfiniteLoop()) Selector(Condition(Self.Attr('Hidden'))\n"
    " Action Self.MoveZ(6))\n"
    "Rule R = For Level Sequence(Action Level.Spawn('Emu', (0, 1, -10)) Action Wait(99))";

static void test_models_are_placed_between_ticks_and_parts_swing(void **state) {
    (void)state;
    TestPlay *play = test_play("%s", strider);
    test_play_ticks(play, 1);
    assert_point(drawn(play, 1, true).instances[1].origin, -0.25, -0.25, -11.25);
    test_play_ticks(play, 1);
    const CoreInstance *body = &drawn(play, 0.5, true).instances[0];
    assert_point(body->origin, -1, 0, -11.05);
    assert_point(body->axes[2], 0, 0, 2);
    double least = 0, most = 0;
    for (int tick = 0; tick < 120; tick++) {
        test_play_ticks(play, 1);
        CoreVec3 up = drawn(play, 1, true).instances[1].axes[1];
        least = fmin(least, core_atan2_degrees(up.z, up.y));
        most = fmax(most, core_atan2_degrees(up.z, up.y));
    }
    assert_close(least, -40, 1);
    assert_close(most, 40, 1);
    test_play_close(play);
}

static void test_a_picked_object_is_described_with_its_running_branch(void **state) {
    (void)state;
    TestPlay *play = test_play("%s", strider);
    test_play_ticks(play, 2);
    CoreVec3 eye = core_vec3(0, 1, 0), ahead = core_vec3(0, 0, -1);
    assert_int_equal(game_pick(play->game, 0, eye, ahead, 8).number, 0);
    char text[512];
    game_describe(play->game, game_pick(play->game, 0, eye, ahead, 20), text, sizeof text);
    assert_string_equal(text, "Emu#1 at (0.0, 1.0, -10.1)\n"
                              " Mood = calm\n"
                              "BehaviorTree Run\n"
                              " Decorator InfiniteLoop: Running (game.gdl:3)\n"
                              "  Selector: Success (game.gdl:3)\n"
                              "   Action MoveZ: Success (game.gdl:4)\n");
    game_describe(play->game, game_object_at(play->game, 0), text, 32);
    assert_string_equal(text, "Emu#1 at (0.0, 1.0, -10.1)\n");
    test_play_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_first_person_hides_the_player_and_holds_the_item),
        test_in_folder(test_third_person_stays_in_front_of_walls),
        test_in_folder(test_third_person_looks_at_the_player_and_neither_rolls_nor_swings),
        test_in_folder(test_third_person_hides_a_player_that_a_wall_pushes_it_against),
        test_in_folder(test_the_camera_stays_in_the_world),
        test_in_folder(test_models_are_placed_between_ticks_and_parts_swing),
        test_in_folder(test_a_picked_object_is_described_with_its_running_branch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
