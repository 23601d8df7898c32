// Static objects are solid where they are drawn, however they turn and move.
#include "game/systems/matter.h"
#include "tests/support/playing.h"

#define AT_START(tree) " Handler Start = On('Entered') Sequence(Condition(Self == Level) " tree ") "
#define SOLID(size)                                                                                \
    " Item Solid = (Attr = ('Static' = true 'S' = true) Appearance = ('Fill' = true " size ")) "
#define AS_SPAWNED(tree) " Handler Go = On('Spawned') With('S') " tree " "
#define ALWAYS(action)                                                                             \
    AS_SPAWNED("Sequence(Action Wait(0.1) Decorator(InfiniteLoop()) Action " action ")")
#define WORLD TEST_FLAT TEST_PLAYER("")
#define WALL SOLID("'Height' = 4 'Depth' = 15")

static CoreVec3 place_of(const TestPlay *play, const char *kind) {
    return test_play_object(play, kind).position;
}

static void test_a_turned_wall_stops_bodies_and_rays(void **state) {
    (void)state;
    TestPlay *play = test_play(
        WORLD WALL AT_START(
            "Action Level.Spawn('Solid', (4.5, 2, -12)) Action Wait(0.1)"
            " Action Log(Player.CanSee((0.5, 1.5, -30)))"
            " Action Log(Player.AimObject(30) == None)"
            " Action Log(Level.IsFree((-1, 1, -12))) Action Log(Level.IsFree((4, 1, -17)))")
            AS_SPAWNED("Action Self.Turn(90, 0)") " Rule Walk = For Player Action Self.MoveZ(5)");
    test_play_ticks(play, 200);
    assert_log(play, "false;false;false;true;");
    assert_close(place_of(play, "Player").z, -11.25, 0);
    test_play_close(play);
}

static void test_it_turns_about_the_centre_of_its_model(void **state) {
    (void)state;
    TestPlay *play = test_play(
        WORLD SOLID("'Width' = 8 'Height' = 4 'Center' = (0, 2, 0.5)")
            AT_START("Action Level.Spawn('Solid', (4, 2, -12))") AS_SPAWNED(
                "Action Self.Turn(180, 0)") " Rule Walk = For Player Action Self.MoveZ(5)");
    test_play_ticks(play, 200);
    assert_close(place_of(play, "Player").z, -11.25, 0);
    test_play_close(play);
}

static void test_a_body_slides_along_a_wall_aslant_and_touches_only_that(void **state) {
    (void)state;
    TestPlay *play = test_play(
        WORLD WALL AT_START("Action Level.Spawn('Solid', (0.5, 2, -12))")
            AS_SPAWNED("Action Self.Turn(45, 0)") " Rule Walk = For Player Action Self.MoveZ(6)"
                                                  " Handler T = On('Touched') With('S') Action "
                                                  "Log(Floor(Player.Position().Z()))");
    test_play_ticks(play, 160);
    CoreVec3 player = place_of(play, "Player");
    assert_true(player.x > 1.5);
    assert_close(player.x - 0.5 + player.z + 12, sqrt(0.5) + 0.5, 1e-4);
    assert_log(play, "-11;");
    test_play_close(play);
}

static void test_routes_go_round_a_turned_wall(void **state) {
    (void)state;
    for (int yaw = 60; yaw <= 120; yaw += 30) {
        TestPlay *play = test_play(
            WORLD WALL AT_START("Action Level.Spawn('Solid', (0.5, 2, -6))"
                                " Action Player.WalkTo((0.5, 1, -9.5), 8) Action Log('there')")
                AS_SPAWNED("Action Self.Turn(%d, 0)"),
            yaw);
        double widest = 0;
        for (int tick = 0; tick < 400; tick++) {
            test_play_ticks(play, 1);
            widest = fmax(widest, fabs(place_of(play, "Player").x - 0.5));
        }
        assert_log(play, "there;");
        assert_true(widest > 6);
        test_play_close(play);
    }
}

static void test_ejection_passes_no_wall_that_is_an_object(void **state) {
    (void)state;
    for (int yaw = 0; yaw <= 4; yaw += 4) {
        TestPlay *play = test_play(
            WORLD SOLID("'Height' = 40 'Depth' = 100 'Scale' = 0.2") AT_START(
                "Action Player.Teleport((1.3, 1, 4.5)) Action Level.Spawn('Solid', (0.9, 4, 4.5))")
                AS_SPAWNED("Action Self.Turn(%d, 0)"),
            yaw);
        test_play_ticks(play, 5);
        test_play_send(play, GAME_INPUT_EDIT, "box 1 0 3 2 2 5 #f00", 0);
        test_play_ticks(play, 10);
        CoreVec3 player = place_of(play, "Player");
        assert_true(player.x > 1 &&
                    core_vec3_length(core_vec3_subtract(player, core_vec3(1.3, 1, 4.5))) > 1);
        test_play_close(play);
    }
}

static void test_a_moving_wall_pushes_at_any_speed(void **state) {
    (void)state;
    const double steps[] = {0.05, 0.8, 1.5, 3.9};
    for (size_t i = 0; i < 2 * CORE_COUNT(steps); i++) {
        TestPlay *play = test_play(
            WORLD SOLID("'Height' = 4 'Depth' = 63") AT_START(
                "Action Level.Spawn('Solid', (-1, 2, 0.5))") " Handler Turn = On('Spawned') "
                                                             "With('S') Action Self.Turn(%d, "
                                                             "0)" ALWAYS("Self.Teleport(Self."
                                                                         "Position() + (%g, 0, "
                                                                         "0))"),
            i % 2 ? 3 : 0, steps[i / 2]);
        test_play_ticks(play, 60);
        assert_true(place_of(play, "Solid").x > 1);
        assert_close(place_of(play, "Player").x, place_of(play, "Solid").x + 0.75,
                     i % 2 ? 0.7 : 1e-5);
        test_play_close(play);
    }
}

static void test_a_turning_wall_pushes(void **state) {
    (void)state;
    TestPlay *play = test_play(WORLD WALL AT_START("Action Level.Spawn('Solid', (-2, 2, 3))")
                                   ALWAYS("Self.Turn(15, 0)"));
    for (int tick = 0; tick < 14; tick++) {
        test_play_ticks(play, 1);
        GameObjectInfo wall = test_play_object(play, "Solid");
        CoreVec3 offset = core_vec3_subtract(place_of(play, "Player"), wall.position);
        assert_true(core_vec3_turn(offset, -wall.yaw).x > 0.7);
    }
    assert_true(test_play_object(play, "Solid").yaw > 90);
    test_play_close(play);
}

#define SLAB                                                                                       \
    SOLID("'Width' = 9 'Depth' = 9")                                                               \
    AT_START("Action Level.Spawn('Solid', (0.5, 4, 0.5))")                                         \
    ALWAYS("Self.Teleport(Self.Position() - (0, %g, 0))")

static void test_a_sinking_slab_pushes_aside_or_is_held(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        bool is_in_shaft = i & 1;
        TestPlay *play = test_play(WORLD SLAB, i & 2 ? 0.9 : 0.02);
        if (is_in_shaft) {
            test_play_send(play, GAME_INPUT_EDIT, "box -5 0 -5 5 5 5 #f00", 0);
            test_play_send(play, GAME_INPUT_EDIT, "box -4 0 -4 4 5 4 air", 0);
        }
        test_play_ticks(play, 150);
        CoreVec3 player = place_of(play, "Player");
        assert_close(player.y, 1, 0);
        assert_close(fmax(fabs(player.x - 0.5), fabs(player.z - 0.5)), is_in_shaft ? 0 : 4.75, 0);
        if (is_in_shaft) assert_close(place_of(play, "Solid").y, 2.5, 1e-5);
        test_play_close(play);
    }
}

static void test_a_turning_platform_carries_and_turns_its_rider(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        TestPlay *play = test_play(
            WORLD SOLID("'Width' = 11 'Depth' = 11")
                AT_START("Action Level.Spawn('Solid', (0.5, 5, 0.5)) Action Player.Teleport((4.5, "
                         "6.5, 0.5))")
                    ALWAYS("Self.Turn(1, 0)") " Handler Fly = On('Spawned') With('S') "
                                              "Sequence(Action Wait(0.2) Decorator(InfiniteLoop()) "
                                              "Action Self.Teleport(Self.Position() + (%g, 0, 0)))",
            i * 0.1);
        test_play_ticks(play, 130);
        GameObjectInfo lift = test_play_object(play, "Solid"),
                       player = test_play_object(play, "Player");
        assert_true(lift.yaw > 100);
        assert_close(player.yaw, lift.yaw, 1e-9);
        CoreVec3 own =
            core_vec3_turn(core_vec3_subtract(player.position, lift.position), -lift.yaw);
        assert_close(core_vec3_length(core_vec3_subtract(own, core_vec3(4, 1.5, 0))), 0, 1e-3);
        test_play_close(play);
    }
}

#define RUBBLE(leaving)                                                                            \
    WORLD SOLID("'Width' = 5 'Height' = 6 'Depth' = 21")                                           \
        AS_SPAWNED("Sequence(Action Self.Turn(%d, 0) Action Wait(8) Action " leaving ")")          \
            AT_START("Action Level.Spawn('Solid', (20, 3, 20))")

static int count_rubble(const TestPlay *play, int32_t low, int32_t high) {
    int count = 0;
    for (int32_t y = low; y < high; y++)
        for (int32_t z = 0; z < 40; z++)
            for (int32_t x = 5; x < 45; x++)
                count += game_terrain_material(play->game->terrain, core_cell(x, y, z)) != CORE_AIR;
    return count;
}

static void drop_rubble(TestPlay *play, CoreVec3 at) {
    char edit[64];
    (void)snprintf(edit, sizeof edit, "box %d 9 %d %d 9 %d #f00", (int)at.x - 1, (int)at.z - 1,
                   (int)at.x + 1, (int)at.z + 1);
    test_play_send(play, GAME_INPUT_EDIT, edit, 0);
    test_play_ticks(play, 1);
    for (int i = 0; i < 9; i++)
        game_disturb(play->game, core_cell((int)at.x - 1 + i % 3, 9, (int)at.z - 1 + i / 3));
    test_play_ticks(play, 200);
}

static void test_rubble_rests_on_a_turned_object_until_that_leaves(void **state) {
    (void)state;
    const char *const leavings[] = {"Self.Remove()", "Self.Turn(90, 0)",
                                    "Self.Teleport((20, 3, 60))"};
    for (int i = 0; i < 3; i++) {
        const int yaw = i == 0 ? 90 : 50;
        char text[1024];
        (void)snprintf(text, sizeof text, RUBBLE("%s"), yaw, leavings[i]);
        TestPlay *play = test_play("%s", text);
        CoreVec3 above =
            core_vec3_add(core_vec3(20, 0, 20), core_vec3_turn(core_vec3(0, 0, -7), yaw));
        drop_rubble(play, above);
        drop_rubble(play, above);
        assert_int_equal(count_rubble(play, 6, 12), 18);
        const uint64_t hash = test_play_hash(play);
        test_play_reload(play, text);
        assert_int_equal(test_play_hash(play), hash);
        test_play_ticks(play, 400);
        assert_int_equal(count_rubble(play, 0, 4), 18);
        assert_int_equal(game_current(play->game)->rubble.perched.count, 0);
        test_play_close(play);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_a_turned_wall_stops_bodies_and_rays),
        test_in_folder(test_it_turns_about_the_centre_of_its_model),
        test_in_folder(test_a_body_slides_along_a_wall_aslant_and_touches_only_that),
        test_in_folder(test_routes_go_round_a_turned_wall),
        test_in_folder(test_ejection_passes_no_wall_that_is_an_object),
        test_in_folder(test_a_moving_wall_pushes_at_any_speed),
        test_in_folder(test_a_turning_wall_pushes),
        test_in_folder(test_a_sinking_slab_pushes_aside_or_is_held),
        test_in_folder(test_a_turning_platform_carries_and_turns_its_rider),
        test_in_folder(test_rubble_rests_on_a_turned_object_until_that_leaves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
