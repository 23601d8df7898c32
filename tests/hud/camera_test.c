// The camera that scripts direct, and the pointer.
#include "engine/hud/view.h"
#include "tests/support/playing.h"

#define WALKER                                                                                     \
    TEST_FLAT " Item Glove = (Appearance = ('Fill' = true 'Scale' = 0.1))"                         \
              " Player = (Appearance = ('Height' = 2 'Fill' = true) Camera = ('Center' = (0, "     \
              "-0.5, 0)) Attr = ('Hand' = 'Left') Inventory = ('Left' = Glove)) "
#define ON(button, tree)                                                                           \
    " Rule " button " = For Player Sequence(Condition(Self.Input.ButtonDown('" button "')) " tree  \
    ")"

static CoreCamera camera_of(const TestPlay *play, double blend) {
    return game_camera(play->game, 0, blend, 90);
}

static void assert_point(CoreVec3 point, double x, double y, double z) {
    assert_close(core_vec3_length(core_vec3_subtract(point, core_vec3(x, y, z))), 0, 1e-6);
}

static void a_camera_is_cut_to_and_given_back(void **state) {
    (void)state;
    TestPlay *play = test_play(WALKER ON(
        "Cut", "Action Self.Camera.Place((0, 30, 0)) Action Self.Camera.LookAt((0, 0, 0))"
               " Action Self.Camera.Parallel(12)") ON("Back", "Action Self.Camera.Release()"));
    test_play_tap(play, "Cut");
    const CoreCamera camera = camera_of(play, 0);
    assert_point(camera.position, 0, 30, 0);
    assert_point(camera.forward, 0, -1, 0);
    assert_point(camera.up, 0, 0, -1);
    assert_close(camera.ortho_height, 12, 0);
    GameDrawList list;
    assert_true(game_draw_list(play->game, 0, 1, &list));
    assert_int_equal(list.count, 2); // The player is seen, with the glove beside it.
    assert_false(list.instances[0].is_held);
    test_play_tap(play, "Back");
    assert_point(camera_of(play, 0).position, 0.5, 1.5, 0.5);
    assert_close(camera_of(play, 0).fov, 90, 0);
    assert_close(camera_of(play, 0).ortho_height, 0, 0);
    assert_true(game_draw_list(play->game, 0, 1, &list));
    assert_true(list.count == 1 && list.instances[0].is_held);
    test_play_close(play);
}

static void a_camera_that_is_moved_each_tick_moves_evenly_between_them(void **state) {
    (void)state;
    TestPlay *play = test_play(
        WALKER
        "Rule Pan = For Player Action Self.Camera.Place(Self.Camera.Position() + (0.25, 0, 0))");
    test_play_ticks(play, 4);
    const double start = camera_of(play, 1).position.x;
    for (int tick = 0; tick < 5; tick++) {
        test_play_ticks(play, 1);
        for (int step = 0; step <= 4; step++)
            assert_close(camera_of(play, step / 4.0).position.x, start + 0.25 * (tick + step / 4.0),
                         1e-9);
    }
    test_play_close(play);
}

// Each order comes while the last is still under way, and the game is saved and loaded in between.
static void glides_never_jump(void **state) {
    (void)state;
    const char *text =
        WALKER ON("A", "Action Self.Camera.Place((9, 9, 9), 0.5) Action Self.Camera.Lens(30, 0.5)")
            ON("B", "Action Self.Camera.LookAt((20, 0, 30), 0.5) Action Self.Camera.Lens(110, 0.5)")
                ON("C", "Action Self.Camera.Follow(Self, (-4, 6, 0), 0.5)")
                    ON("D", "Action Self.Camera.Release(0.5)");
    TestPlay *play = test_play("%s", text);
    TestRandom random = {3};
    test_play_ticks(play, 5);
    CoreCamera last = camera_of(play, 1);
    double farthest = 0;
    for (int tick = 0; tick < 600; tick++) {
        if (tick % 100 == 50) test_play_reload(play, text);
        if (tick < 560 && (tick == 559 || test_random_int(&random, 0, 15) == 0))
            test_play_tap(
                play, (char[]){(char)(tick == 559 ? 'D' : test_random_int(&random, 'A', 'D')), 0});
        else
            test_play_ticks(play, 1);
        const CoreCamera first = camera_of(play, 0);
        assert_point(first.position, last.position.x, last.position.y, last.position.z);
        assert_point(first.forward, last.forward.x, last.forward.y, last.forward.z);
        assert_close(first.fov, last.fov, 1e-9);
        last = camera_of(play, 1);
        assert_true(core_vec3_length(core_vec3_subtract(last.position, first.position)) < 1);
        farthest = fmax(farthest, last.position.y);
    }
    assert_true(farthest > 8);
    assert_point(last.position, 0.5, 1.5, 0.5);
    assert_close(last.fov, 90, 0);
    test_play_close(play);
}

static void a_shake_dies_away_and_scripts_do_not_see_it(void **state) {
    (void)state;
    TestPlay *play = test_play(WALKER ON(
        "Boom", "Action Self.Camera.Shake(3, 1) Action Wait(0.1)"
                " Action Self.Camera.Shake(0.1, 0.1) Action Log(Self.Camera.Facing().Y())"));
    test_play_tap(play, "Boom");
    double early = 0, late = 0;
    for (int tick = 0; tick < 60; tick++) {
        double *most = tick < 30 ? &early : &late;
        *most = fmax(*most, fabs(camera_of(play, 0.5).forward.y));
        test_play_ticks(play, 1);
    }
    assert_true(early > core_sin_degrees(1) && early <= core_sin_degrees(3));
    assert_true(late > 0 && late < early / 2);
    assert_point(camera_of(play, 1).forward, 0, 0, -1);
    assert_log(play, "0;");
    test_play_close(play);
}

// As a window does, whatever its own lens.
static void point_at(TestPlay *play, CoreVec3 point, double fov) {
    const CoreCamera camera = game_camera(play->game, 0, 1, fov);
    const EngineCrosshair place = engine_crosshair_on(&camera, point);
    const double scale = 2 * game_pointer_scale(play->game, 0, &camera);
    test_play_send(play, GAME_INPUT_AXIS, GAME_POINTER_X, place.right * scale);
    test_play_send(play, GAME_INPUT_AXIS, GAME_POINTER_Y, place.up * scale);
    test_play_tap(play, "Ask");
}

static void the_pointer_finds_what_is_drawn_under_it_with_any_lens(void **state) {
    (void)state;
    const char *const lenses[] = {"", "Action Self.Camera.Lens(35)",
                                  "Action Self.Camera.Parallel(20)"};
    TestRandom random = {5};
    for (size_t i = 0; i < CORE_COUNT(lenses); i++) {
        TestPlay *play = test_play(
            WALKER
            "NPC Sheep = (Appearance = ('Fill' = true) Attr = ('Static' = true))"
            " Handler Begin = On('Entered') With('Hand') Sequence(%s"
            "  Action Self.Camera.Place((3, 14, 12)) Action Self.Camera.LookAt((0, 0, 0))"
            "  Action Level.SetVoxel((-9, 0, 2), 'Brick') Action Level.Spawn('Sheep', (9, 0.5, "
            "0)))" ON(
                "Ask",
                "Action Log(Self.Pointer.Cell()) Action Log(Self.Pointer.Air())"
                " Action Log(Self.Pointer.Face()) Action Log(Self.Pointer.Object().Kind())"
                " Action Log(Round(Self.Pointer.Point() * 4)) Action Log(Self.Pointer.Cell(3))"),
            lenses[i]);
        for (int round = 0; round < 20; round++) {
            const int x = test_random_int(&random, -6, 6), z = test_random_int(&random, 1, 6);
            char expected[128];
            (void)snprintf(expected, sizeof expected,
                           "(%d, -1, %d);(%d, 0, %d);(0, 1, 0);None;(%d, 0, %d);None;", x, z, x, z,
                           4 * x + 1, 4 * z + 3);
            point_at(play, core_vec3(x + 0.25, 0, z + 0.75), test_random_real(&random, 30, 120));
            assert_log(play, expected);
        }
        point_at(play, core_vec3(-8.5, 0.5, 3), 70);
        assert_log(play, "(-9, 0, 2);(-9, 0, 3);(0, 0, 1);None;(-34, 2, 12);None;");
        point_at(play, core_vec3(9, 0.5, 0), 70);
        assert_log(play, "None;None;None;Sheep;None;None;");
        test_play_close(play);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_camera_is_cut_to_and_given_back),
        test_in_folder(a_camera_that_is_moved_each_tick_moves_evenly_between_them),
        test_in_folder(glides_never_jump),
        test_in_folder(a_shake_dies_away_and_scripts_do_not_see_it),
        test_in_folder(the_pointer_finds_what_is_drawn_under_it_with_any_lens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
