// Objects that meet, carry each other, and come in thousands.
#include "tests/support/playing.h"

#define AT_START(tree)                                                                             \
    " Handler Start = On('Entered') Sequence(Condition(Self == Level && Level.Name() == "          \
    "'Flat') " tree ") "

static void test_every_shot_hits_at_any_speed(void **state) {
    (void)state;
    for (int speed = 100; speed < 4096; speed *= 6)
        for (int variant = 0; variant < 4; variant++) {
            TestPlay *play = test_play(
                TEST_FLAT TEST_PLAYER(
                    "'Hits' = 0 'Mass' = 1000") "Item Shot = (Appearance = ('Fill' = true 'Scale' "
                                                "= 0.2)"
                                                " Attr = ('Weight' = 0 'Ghost' = %s 'S' = true))"
                                                " Handler Go = On('Spawned') With('S') "
                                                "Decorator(InfiniteLoop()) Action Self.MoveZ(%d)"
                                                " Handler Hit(o) = On('Touched') With('S') "
                                                "Sequence(Condition(o == Player)"
                                                "  Action Player.AddAttr('Hits', 1) Action "
                                                "Self.Remove())"
                                                " Rule Charge = For Player Action "
                                                "Self.MoveZ(%d)" AT_START(
                                                    "ForEach(i, Range(100)) Action "
                                                    "Level.Spawn('Shot', (0.5, 1, 20 + i * 0.37))"),
                variant & 1 ? "true" : "false", speed, variant & 2 ? -speed : 0);
            test_play_ticks(play, 60);
            assert_close(test_play_number(play, "Player", "Hits"), 100, 0);
            test_play_close(play);
        }
}

static void test_a_platform_carries_in_every_direction(void **state) {
    (void)state;
    const char *const ways[][2] = {
        {"'Static' = true", "Self.Teleport(Self.Position() + Self.Attr('Way') / 60)"},
        {"'Weight' = 0", "Self.Teleport(Self.Position() + Self.Attr('Way') / 60)"},
        {"'Weight' = 0",
         "Self.MoveTowards(Self.Position() + Self.Attr('Way'), Self.Attr('Way').Length())"},
        {"'Weight' = 0", "Self.Push(Self.Attr('Way') - Self.Velocity())"}};
    const CoreVec3 velocities[] = {{{1.2, 0, 0}}, {{-3, 2, 4}}, {{0, -9, -1}}, {{90, 70, 0}}};
    for (size_t i = 0; i < CORE_COUNT(ways) * CORE_COUNT(velocities); i++) {
        CoreVec3 way = velocities[i % CORE_COUNT(velocities)];
        TestPlay *play = test_play(
            TEST_FLAT TEST_PLAYER("") "Item Lift = (Appearance = ('Width' = 3 'Depth' = 3 'Fill' = "
                                      "true) Attr = (%s 'Way' = (%g, %g, %g)))"
                                      " Item Crate = (Appearance = ('Fill' = true))"
                                      " Handler Go = On('Spawned') With('Way') Sequence(Action "
                                      "Wait(1) Decorator(InfiniteLoop()) Action %s)" AT_START(
                                          "Action Level.Spawn('Lift', (0.5, 20, 0.5)) Action "
                                          "Level.Spawn('Crate', (0.5, 21.2, 0.5))"
                                          " Action Player.Teleport((0.5, 23, 0.5))"),
            ways[i / CORE_COUNT(velocities)][0], way.x, way.y, way.z,
            ways[i / CORE_COUNT(velocities)][1]);
        test_play_ticks(play, 120);
        CoreVec3 lift = test_play_object(play, "Lift").position;
        CoreVec3 player = test_play_object(play, "Player").position;
        for (int axis = 0; axis < 3; axis++) {
            assert_close(lift.at[axis], (axis == 1 ? 20 : 0.5) + way.at[axis],
                         fabs(way.at[axis]) / 20 + 1e-3);
            assert_close(player.at[axis], lift.at[axis] + (axis == 1 ? 2.5 : 0), 1e-3);
        }
        test_play_close(play);
    }
}

#define HATS(then)                                                                                 \
    TEST_FLAT TEST_PLAYER(                                                                         \
        "") "Level Far = (Landscape = Plain PlayerSpawnPoint = (900, 1, 0))"                       \
            " Item Hat = (Appearance = ('Fill' = true)) Item Plume = (Appearance = ('Fill' = "     \
            "true))" AT_START(                                                                     \
                "Action Level.Spawn('Plume', (0, 9, 0)) Action Level.Spawn('Hat', (0, 5, 0))"      \
                " Action Player.Nearest('Hat', 9).Attach(Player, (0, 1, 0))"                       \
                " Action Player.Nearest('Plume', 19).Attach(Player.Nearest('Hat', 9), (0, 1, 0))"  \
                " Action Wait(0.2) " then)

static void test_riders_and_theirs_go_with_the_player(void **state) {
    (void)state;
    const char *const games[] = {HATS("Action Level.Load('Far')"),
                                 HATS("Action Player.Teleport((900, 1, 0))")};
    for (size_t i = 0; i < CORE_COUNT(games); i++) {
        TestPlay *play = test_play("%s", games[i]);
        for (int tick = 0; tick < 30; tick++) {
            test_play_ticks(play, 1);
            CoreVec3 player = test_play_object(play, "Player").position;
            assert_close(test_play_object(play, "Plume").position.x, player.x, 0);
            assert_close(test_play_object(play, "Plume").position.y, player.y + 2, 0);
        }
        assert_close(test_play_object(play, "Hat").position.x, 900, 0);
        test_play_close(play);
    }
}

// Each would run out of its tick's budget, if it took a look at all the others.
static void test_thousands_become_cells_or_teleport_in_one_tick(void **state) {
    (void)state;
    const char *const actions[] = {
        "Action Self.BecomeCells() Condition(Level.OwnerOf(Self.Position()) == Self)",
        "Action Self.Teleport(Self.Position() + (1, 0, 0)) Condition(Self.Count('O', 0.5) == 0)"
        " Condition(Self.CanSee(Self.Position() + (0, 30, 0)))"};
    for (size_t i = 0; i < CORE_COUNT(actions); i++) {
        TestPlay *play =
            test_play(TEST_FLAT TEST_PLAYER(
                          "'Done' = 0") "NPC O = (Appearance = ('Fill' = true) Attr = ('C' = true))"
                                        " Item Hall = (Appearance = ('Fill' = true 'Width' = 8 "
                                        "'Height' = 8 'Depth' = 8 'Scale' = 8))"
                                        " Handler C = On('Spawned') With('C') Sequence(%s Action "
                                        "Player.AddAttr('Done', 1))" AT_START(
                                            "ForEach(i, Range(12000)) Action Level.Spawn('O', (4 + "
                                            "i %% 110 * 2, 0.5, Floor(i / 110) * 2))"),
                      actions[i]);
        test_play_ticks(play, 1);
        assert_close(test_play_number(play, "Player", "Done"), 12000, 0);
        test_play_close(play);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_every_shot_hits_at_any_speed),
        test_in_folder(test_a_platform_carries_in_every_direction),
        test_in_folder(test_riders_and_theirs_go_with_the_player),
        test_in_folder(test_thousands_become_cells_or_teleport_in_one_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
