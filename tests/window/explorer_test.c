#include "app/options/view.h"
#include "app/window/explorer.h"
#include "tests/support/testing.h"

static AppFlight facing_north(CoreVec3 eye) {
    return app_flight_start(eye, core_vec3_add(eye, core_vec3(0, 0, -1)), CORE_DEFAULT_FOV, 10);
}

static AppExplorer new_explorer(void) {
    AppOutlook outlook = {facing_north(core_vec3(1, 2, 3)), .options.scene.sun_azimuth = 10};
    return (AppExplorer){.first = outlook, .outlook = outlook, .coarseness = 1};
}

static AppInput only(AppControl control, double value) {
    AppInput input = {0};
    input.values[control] = value;
    return input;
}

// Holds the input for a second, then coasts to a stop.
static void fly(AppFlight *flight, AppInput input, int frames_a_second) {
    for (int i = 0; i < frames_a_second; i++)
        app_flight_step(flight, &input, 1.0 / frames_a_second);
    for (int i = 0; app_flight_step(flight, &(AppInput){0}, 1.0 / frames_a_second); i++)
        assert_true(i < frames_a_second);
}

static void the_frame_rate_does_not_change_the_path(void **state) {
    (void)state;
    for (int rate = 4; rate <= 1000; rate *= 3) {
        AppFlight flight = facing_north(core_vec3(0, 0, 0));
        fly(&flight, only(APP_AXIS_FORWARD, 1), rate);
        assert_close(flight.eye.z, -10, 0.01);
        fly(&flight, only(APP_AXIS_TURN, 1), rate);
        assert_close(app_flight_camera(&flight).forward.x, 1, 1e-9);
        fly(&flight, only(APP_AXIS_RIGHT, 1), rate);
        fly(&flight, only(APP_AXIS_UP, -1), rate);
        assert_close(core_vec3_length(flight.eye), 10, 0.02);
        assert_close(flight.eye.y, -10, 0.01);
    }
}

static void diagonals_are_no_faster_but_boost_and_notches_are(void **state) {
    (void)state;
    AppFlight flight = facing_north(core_vec3(0, 0, 0));
    app_flight_step(&flight, &(AppInput){.values[APP_AXIS_SPEED] = 3}, 0);
    fly(&flight,
        (AppInput){.values = {[APP_AXIS_FORWARD] = 1, [APP_AXIS_RIGHT] = 1, [APP_AXIS_BOOST] = 1}},
        60);
    assert_close(core_vec3_length(flight.eye), 20 * APP_FLIGHT_BOOST, 0.05);
    fly(&flight, only(APP_AXIS_SPEED, -1e4), 2);
    assert_close(flight.speed, APP_FLIGHT_MIN_SPEED, 0);
    fly(&flight, only(APP_AXIS_SPEED, 1e4), 2);
    assert_close(flight.speed, APP_FLIGHT_MAX_SPEED, 0);
}

static void the_speed_suits_the_model(void **state) {
    (void)state;
    assert_close(app_flight_model_speed((CoreBox){0}), 1, 0);
    assert_close(app_flight_model_speed(core_box_cube(core_cell(-8, 0, 8), 8)), 64, 0);
    assert_close(app_flight_model_speed(core_box_world()), APP_FLIGHT_MAX_SPEED, 0);
}

static void any_flight_stays_in_the_world_and_upright(void **state) {
    (void)state;
    TestRandom random = {1};
    AppFlight flight = facing_north(core_vec3(CORE_WORLD_MAX, CORE_WORLD_MIN, 0));
    for (int i = 0; i < 20000; i++) {
        AppInput input = only(APP_AXIS_SPEED, test_random_int(&random, -1, 2));
        for (int axis = APP_AXIS_FORWARD; axis <= APP_AXIS_TILT; axis++)
            input.values[axis] = test_random_int(&random, -1, 1);
        input.values[APP_AXIS_MOUSE_Y] = test_random_int(&random, -900, 900);
        app_flight_step(&flight, &input, test_random_real(&random, 0, 0.25));
        for (int axis = 0; axis < 3; axis++) {
            assert_close(flight.eye.at[axis], -0.5, CORE_WORLD_MAX + 0.5);
            assert_close(flight.target.at[axis], -0.5, CORE_WORLD_MAX + 0.5);
        }
        assert_true(app_flight_camera(&flight).up.y > 0);
    }
}

static void the_first_step_does_not_jolt_the_view(void **state) {
    (void)state;
    const CoreVec3 eye = core_vec3(1e9, 5, -1e9);
    const CoreVec3 ways[] = {{{3, -2, 5}}, {{-1, 0, 0}}, {{0, -7, 0}}, {{0, 1, 0}}};
    for (size_t i = 0; i < CORE_COUNT(ways); i++) {
        AppFlight flight = app_flight_start(eye, core_vec3_add(eye, ways[i]), 50, 10);
        CoreCamera before = app_flight_camera(&flight);
        assert_true(app_flight_step(&flight, &(AppInput){.values[APP_AXIS_UP] = 1}, 0.01));
        CoreCamera after = app_flight_camera(&flight);
        assert_close(core_vec3_dot(before.forward, after.forward), 1, 1e-5);
        assert_close(core_vec3_dot(before.right, after.right), 1, 1e-5);
    }
}

static bool ask(AppExplorer *explorer, AppControl control, double value) {
    explorer->is_picture_stale = explorer->is_overlay_stale = false;
    AppInput input = only(control, value);
    return app_explorer_step(explorer, &input, 1);
}

static void only_what_changed_goes_stale(void **state) {
    (void)state;
    AppExplorer explorer = new_explorer();
    assert_false(ask(&explorer, APP_AXIS_BOOST, 1));
    assert_false(explorer.is_picture_stale || explorer.is_overlay_stale);
    assert_false(ask(&explorer, APP_ACTION_HELP, 1));
    assert_true(explorer.shows_help && explorer.is_overlay_stale && !explorer.is_picture_stale);
    assert_true(ask(&explorer, APP_AXIS_MOUSE_X, 1));
    assert_true(explorer.is_picture_stale);

    ask(&explorer, APP_AXIS_SPEED, 3);
    assert_string_equal(explorer.notice, "Speed: 20 cells a second");
    explorer.is_overlay_stale = false;
    app_explorer_age_notice(&explorer, 1);
    assert_false(explorer.is_overlay_stale);
    app_explorer_age_notice(&explorer, 60);
    assert_true(explorer.is_overlay_stale && explorer.notice_seconds == 0);
}

static void passes_scales_and_the_sun_go_round(void **state) {
    (void)state;
    AppExplorer explorer = new_explorer();
    const RenderOptions *options = &explorer.outlook.options;
    const char *const passes[] = {"albedo", "normal", "cost", "level", "color"};
    const int sides[] = {51, 34, 26, 101, 51};
    for (size_t i = 0; i < CORE_COUNT(passes); i++) {
        ask(&explorer, APP_ACTION_NEXT_PASS, 1);
        assert_string_equal(app_pass_name(options->view.pass), passes[i]);
        ask(&explorer, APP_ACTION_NEXT_SCALE, 1);
        assert_int_equal(app_explorer_picture_side(&explorer, 101), sides[i]);
        assert_int_equal(app_explorer_picture_side(&explorer, 1), 1);
        assert_true(ask(&explorer, APP_AXIS_SUN_ELEVATION, 1));
    }
    ask(&explorer, APP_AXIS_SUN_AZIMUTH, -1);
    assert_close(options->scene.sun_azimuth, 330, 0);
    assert_close(options->scene.sun_elevation, 90, 0);
    ask(&explorer, APP_ACTION_RESET, 1);
    assert_close(options->scene.sun_azimuth, 10, 0);
}

static void editing_aims_finely_at_any_frame_rate(void **state) {
    (void)state;
    const AppInput input = {.values = {[APP_AXIS_EDITING] = 1, [APP_AXIS_TURN] = 1}};
    for (int frames = 1; frames <= 100; frames *= 10) {
        AppFlight flight = facing_north(core_vec3(0, 0, 0));
        for (int i = 0; i < frames; i++) app_flight_step(&flight, &input, 1.0 / frames);
        assert_close(flight.azimuth, 69.75, 1e-9);
        app_flight_step(&flight, &(AppInput){0}, 0);
        app_flight_step(&flight, &input, 1.0 / 30); // A tap.
        assert_close(flight.azimuth, 69.75 + 0.8125, 1e-9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frame_rate_does_not_change_the_path),
        cmocka_unit_test(diagonals_are_no_faster_but_boost_and_notches_are),
        cmocka_unit_test(the_speed_suits_the_model),
        cmocka_unit_test(any_flight_stays_in_the_world_and_upright),
        cmocka_unit_test(the_first_step_does_not_jolt_the_view),
        cmocka_unit_test(only_what_changed_goes_stale),
        cmocka_unit_test(passes_scales_and_the_sun_go_round),
        cmocka_unit_test(editing_aims_finely_at_any_frame_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
