// Light as a game sets it and reads it.
#include "tests/support/playing.h"

#define NIGHT(attributes)                                                                          \
    "Voxel Rock = '#888' Voxel Torch = ('Color' = '#FA5' 'Glow' = 4) "                             \
    "Landscape Plain = Heightmap(Plane 0 Voxel(Rock) AirVoxel) "                                   \
    "Level Night = (Landscape = Plain PlayerSpawnPoint = (0.5, 1, 0.5) Attr = (" attributes ")) "
#define METER                                                                                      \
    "NPC Meter = (Attr = ('Static' = true) BehaviorTree = Reads) "                                 \
    "BehaviorTree Reads = Decorator(InfiniteLoop()) "                                              \
    "  Action Self.SetAttr('Seen', Level.Light((3.5, 0.5, 0.5))) "
#define SCRIPT(steps)                                                                              \
    "BehaviorTree Script = Sequence(Action Level.Spawn('Meter', (9, 9, 9)) " steps                 \
    " Action Wait(1000)) Player = (BehaviorTree = Script) "

static double seen_after(TestPlay *play, int ticks) {
    test_play_ticks(play, ticks);
    return test_play_number(play, "Meter", "Seen");
}

static RaycastOptions shown(TestPlay *play, RaycastOptions options) {
    CoreError error;
    CoreCamera camera = game_camera(play->game, 1, CORE_DEFAULT_FOV);
    assert_true(app_game_show(play->session, &camera, 1, true, &options, &error));
    return options;
}

static void the_clock_turns_and_scripts_may_set_it(void **state) {
    (void)state;
    TestPlay *play = test_play(NIGHT("'Hour' = 18 'DayLength' = 4") METER SCRIPT(
        "Action Wait(3.5) Action Level.SetAttr('Hour', 2) Action Level.SetAttr('DayLength', 0)"));
    double midnight = seen_after(play, 60);
    assert_close(remainder(shown(play, raycast_default_options()).hours, 24), 0, 1e-6);
    assert_true(midnight > 0.1 && midnight < 0.4);
    assert_true(seen_after(play, 120) > 0.8);
    test_play_ticks(play, 60);
    RaycastOptions options = raycast_default_options();
    assert_close(shown(play, options).hours, 2, 1e-9);
    options.keeps_sun = true;
    assert_true(shown(play, options).sun_elevation == options.sun_elevation);
    test_play_close(play);
}

static void lanterns_and_torches_light_a_place_unless_a_wall_is_in_the_way(void **state) {
    (void)state;
    TestPlay *play = test_play(NIGHT("'Hour' = 0") METER SCRIPT(
        "Action Wait(1) Action Self.SetAttr('Light', 12) "
        "Action Wait(1) Action Level.SetVoxel((2, 0, 0), 'Rock') "
        "Action Wait(1) Action Level.SetVoxel((5, 0, 0), 'Torch')"));
    double dark = seen_after(play, 30);
    assert_int_equal(shown(play, raycast_default_options()).light_count, 0);
    assert_true(seen_after(play, 60) > dark + 0.3);
    assert_int_equal(shown(play, raycast_default_options()).light_count, 1);
    assert_close(seen_after(play, 60), dark, 1e-6);
    assert_true(seen_after(play, 60) > dark + 0.3);
    test_play_close(play);
}

static void an_item_shines_only_in_the_hand(void **state) {
    (void)state;
    TestPlay *play = test_play(NIGHT("'Hour' = 0") METER
                               "Item Lamp = (Attr = ('Light' = 9 'LightColor' = '#F00')) " SCRIPT(
                                   "Action Player.Give('Left', 'Lamp') Action Wait(1) Action "
                                   "Self.SetAttr('Hand', 'Left')"));
    test_play_ticks(play, 30);
    assert_int_equal(shown(play, raycast_default_options()).light_count, 0);
    test_play_ticks(play, 60);
    RaycastOptions options = shown(play, raycast_default_options());
    assert_int_equal(options.light_count, 1);
    assert_true(options.lights[0].range == 9 && options.lights[0].color[1] == 0);
    test_play_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(the_clock_turns_and_scripts_may_set_it),
        test_in_folder(lanterns_and_torches_light_a_place_unless_a_wall_is_in_the_way),
        test_in_folder(an_item_shines_only_in_the_hand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
