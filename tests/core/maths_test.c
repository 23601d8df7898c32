#include "core/math/camera.h"
#include "core/math/cell.h"
#include "tests/support/testing.h"

enum { TRIALS = 20000 };

static void functions_agree_with_libm(void **state) {
    (void)state;
    TestRandom random = {1};
    for (int i = 0; i < TRIALS; i++) {
        double x = test_random_real(&random, -720, 720), y = test_random_real(&random, -720, 720);
        assert_close(core_sin_degrees(x), sin(x * CORE_PI / 180), 1e-14);
        assert_close(core_cos_degrees(x), cos(x * CORE_PI / 180), 1e-14);
        assert_close(core_atan2_degrees(y, x), atan2(y, x) * 180 / CORE_PI, 1e-12);
        assert_close(core_exp2(x) / exp2(x), 1, 1e-14);
        assert_close(core_log2(exp2(x)), x, 1e-12);
        assert_close(core_power(fabs(x), y / 100) / pow(fabs(x), y / 100), 1, 1e-12);
    }
}

static void special_values_are_exact(void **state) {
    (void)state;
    const double sines[] = {0, 1, 0, -1};
    for (int quarter = -9; quarter <= 9; quarter++) {
        assert_close(core_sin_degrees(90.0 * quarter), sines[quarter & 3], 0);
        assert_close(core_cos_degrees(90.0 * quarter), sines[(quarter + 1) & 3], 0);
        assert_close(core_exp2(quarter), ldexp(1, quarter), 0);
        assert_close(core_log2(ldexp(1, quarter)), quarter, 0);
    }
    assert_close(core_sin_degrees(360e12 + 90), 1, 0);
    assert_true(isnan(core_sin_degrees(HUGE_VAL)));
    assert_close(core_atan2_degrees(0, 0), 0, 0);
    assert_close(core_atan2_degrees(0, -1), 180, 0);
    assert_close(core_exp2(-1e300), 0, 0);
    assert_close(core_power(-2, 2), 0, 0);
    assert_close(core_clamp_real(NAN, 1, 2), 1, 0);
}

static void assert_vector(CoreVec3 actual, double x, double y, double z) {
    assert_close(core_vec3_length(core_vec3_subtract(actual, core_vec3(x, y, z))), 0, 1e-14);
}

static void directions_follow_the_conventions(void **state) {
    (void)state;
    assert_vector(core_vec3_from_angles(0, 0), 0, 0, -1);
    assert_vector(core_vec3_from_angles(90, 0), 1, 0, 0);
    assert_vector(core_vec3_from_angles(12, 90), 0, 1, 0);
    assert_vector(core_vec3_normalize(core_vec3(3e-300, 0, 4e-300)), 0.6, 0, 0.8);
    assert_vector(core_vec3_normalize(core_vec3(3e300, 0, 4e300)), 0.6, 0, 0.8);
    assert_vector(core_vec3_normalize(core_vec3(0, 0, 0)), 0, 0, 0);
}

static void cameras_are_right_handed(void **state) {
    (void)state;
    CoreVec3 origin = core_vec3(0, 0, 0);
    CoreCamera level = core_camera_towards(origin, core_vec3(0, 0, -5), 90);
    assert_vector(level.right, 1, 0, 0);
    assert_vector(level.up, 0, 1, 0);
    assert_close(core_camera_pixel_size(&level, 100), 0.02, 1e-15);
    level.ortho_height = 50;
    assert_close(core_camera_pixel_size(&level, 100), 0.5, 0);
    CoreCamera down = core_camera_towards(origin, core_vec3(0, -1, 0), 90);
    assert_vector(down.right, 1, 0, 0);
    assert_vector(down.up, 0, 0, -1);
}

static void boxes_round_outward_below_zero(void **state) {
    (void)state;
    CoreBox box = {core_cell(-1, -16, 1), core_cell(1, -15, 16)};
    CoreBox aligned = {core_cell(-16, -16, 0), core_cell(16, 0, 16)};
    assert_true(core_box_equal(core_box_align(box, 4), aligned));
    assert_true(core_box_equal(core_box_join((CoreBox){0}, box), box));
    assert_true(core_box_contains(box, box.low));
    assert_false(core_box_contains(box, box.high));
    assert_close(core_box_volume(box), 30, 0);
    assert_close(core_box_volume(core_box_world()), 0x1p93, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_agree_with_libm),
        cmocka_unit_test(special_values_are_exact),
        cmocka_unit_test(directions_follow_the_conventions),
        cmocka_unit_test(cameras_are_right_handed),
        cmocka_unit_test(boxes_round_outward_below_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
