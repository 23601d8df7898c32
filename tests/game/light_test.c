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

static RenderOptions shown(TestPlay *play, RenderOptions options) {
    CoreError error;
    CoreCamera camera = game_camera(play->game, 0, 1, CORE_DEFAULT_FOV);
    assert_true(engine_game_show(play->session, 0, &camera, 1, &options, &error));
    return options;
}

static void the_clock_turns_and_scripts_may_set_it(void **state) {
    (void)state;
    TestPlay *play = test_play(NIGHT("'Hour' = 18 'DayLength' = 4") METER SCRIPT(
        "Action Wait(3.5) Action Level.SetAttr('Hour', 2) Action Level.SetAttr('DayLength', 0)"));
    double midnight = seen_after(play, 60);
    assert_close(remainder(shown(play, render_default_options()).scene.hours, 24), 0, 1e-6);
    assert_true(midnight > 0.1 && midnight < 0.4);
    assert_true(seen_after(play, 120) > 0.8);
    test_play_ticks(play, 60);
    RenderOptions options = render_default_options();
    assert_close(shown(play, options).scene.hours, 2, 1e-9);
    options.scene.keeps_sun = true;
    assert_true(shown(play, options).scene.sun_elevation == options.scene.sun_elevation);
    test_play_close(play);
}

static void lanterns_and_torches_light_a_place_unless_a_wall_is_in_the_way(void **state) {
    (void)state;
    TestPlay *play = test_play(NIGHT("'Hour' = 0") METER SCRIPT(
        "Action Wait(1) Action Self.SetAttr('Light', 12) "
        "Action Wait(1) Action Level.SetVoxel((2, 0, 0), 'Rock') "
        "Action Wait(1) Action Level.SetVoxel((5, 0, 0), 'Torch')"));
    double dark = seen_after(play, 30);
    assert_int_equal(shown(play, render_default_options()).scene.light_count, 0);
    assert_true(seen_after(play, 60) > dark + 0.3);
    assert_int_equal(shown(play, render_default_options()).scene.light_count, 1);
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
    assert_int_equal(shown(play, render_default_options()).scene.light_count, 0);
    test_play_ticks(play, 60);
    RenderOptions options = shown(play, render_default_options());
    assert_int_equal(options.scene.light_count, 1);
    assert_true(options.scene.lights[0].range == 9 && options.scene.lights[0].color[1] == 0);
    test_play_close(play);
}

#define ROOF                                                                                       \
    "Item Roof = (Attr = ('Static' = true) Appearance = ('Width' = 40 'Depth' = 40 'Fill' = "      \
    "true)) "

static void an_object_shades_from_the_sun_while_it_shows(void **state) {
    (void)state;
    TestPlay *play = test_play(NIGHT("'Hour' = 12") METER ROOF SCRIPT(
        "Action Wait(1) Action Level.Spawn('Roof', (0, 4, 0)) "
        "Action Wait(1) Action Self.Nearest('Roof', 99).SetAttr('Hidden', true)"));
    const double open = seen_after(play, 30);
    assert_true(seen_after(play, 60) < open - 0.25);
    assert_close(seen_after(play, 60), open, 0);
    test_play_close(play);
}

static void an_object_blocks_a_lantern_but_not_its_own_or_from_itself(void **state) {
    (void)state;
    TestPlay *play =
        test_play(NIGHT("'Hour' = 0 'Ambient' = 0") METER
                  "Item Lamp = (Attr = ('Static' = true 'Light' = 12 'LightOffset' = (-1, 0, 0)) "
                  "Appearance = ('Fill' = true)) "
                  "Item Crate = (Attr = ('Static' = true) Appearance = ('Fill' = true)) " SCRIPT(
                      "Action Wait(1) Action Level.Spawn('Lamp', (-2, 0.5, 0.5)) "
                      "Action Wait(1) Action Level.Spawn('Crate', (3.6, 0.5, 0.5)) "
                      "Action Wait(1) Action Level.Spawn('Crate', (2, 0.5, 0.5))"));
    const double dark = seen_after(play, 30), lit = seen_after(play, 60);
    assert_true(lit > dark + 0.1);
    assert_close(seen_after(play, 60), lit, 0);
    assert_close(seen_after(play, 60), dark, 0);
    test_play_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(the_clock_turns_and_scripts_may_set_it),
        test_in_folder(lanterns_and_torches_light_a_place_unless_a_wall_is_in_the_way),
        test_in_folder(an_item_shines_only_in_the_hand),
        test_in_folder(an_object_shades_from_the_sun_while_it_shows),
        test_in_folder(an_object_blocks_a_lantern_but_not_its_own_or_from_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
