#include "core/simd/cpu.h"
#include "gdl/landscape/noise.h"
#include "tests/support/testing.h"

enum { SAMPLES = 40000 };

static GdlNoise round_noise(bool is_volume, double size, uint64_t seed) {
    return gdl_noise(is_volume, core_vec3(size, size, size), core_vec3(0, 0, 0), seed);
}

static CoreVec3 random_cell(TestRandom *random, double centre) {
    CoreVec3 cell;
    for (int axis = 0; axis < 3; axis++) cell.at[axis] = centre + test_random_int(random, 0, 9999);
    return cell;
}

// Of one noise with another, a step away.
static double correlation(const GdlNoise *first, const GdlNoise *second, CoreVec3 step,
                          double centre) {
    TestRandom random = {7};
    double product = 0, square = 0;
    for (int i = 0; i < SAMPLES / 4; i++) {
        CoreVec3 point = random_cell(&random, centre);
        double value = gdl_noise_at(first, point);
        product += value * gdl_noise_at(second, core_vec3_add(point, step));
        square += value * value;
    }
    return product / square;
}

static void every_code_path_gives_the_same_bits(void **state) {
    (void)state;
    TestRandom random = {1};
    for (uint64_t trial = 0; trial < 200; trial++) {
        CoreVec3 size;
        for (int axis = 0; axis < 3; axis++)
            size.at[axis] =
                ldexp(test_random_real(&random, -1, 1), test_random_int(&random, -9, 30));
        GdlNoise noise = gdl_noise(trial % 2, size, random_cell(&random, 0.25), trial);
        GdlPoints points = {.count = GDL_BATCH}; // Half the time, close enough to share a square.
        double expected[GDL_BATCH], best[GDL_BATCH], portable[GDL_BATCH];
        for (int i = 0; i < GDL_BATCH; i++) {
            CoreVec3 point = random_cell(&random, i % 2 || trial % 4 < 2 ? -5000 : -0x1p30);
            points.x[i] = point.x;
            points.y[i] = point.y;
            points.z[i] = point.z;
            expected[i] = gdl_noise_at(&noise, point);
        }
        gdl_noise_values_portable(&noise, &points, portable);
        CORE_SIMD_PICK(core_simd_best(), gdl_noise_values)(&noise, &points, best);
        assert_memory_equal(portable, expected, sizeof expected);
        assert_memory_equal(best, expected, sizeof expected);
    }
}

static void values_are_signed_and_use_their_range(void **state) {
    (void)state;
    const double sizes[] = {1e-30, 0.5, 1, 17};
    for (size_t trial = 0; trial < 2 * CORE_COUNT(sizes); trial++) {
        GdlNoise noise = round_noise(trial % 2, sizes[trial / 2], 1);
        TestRandom random = {trial};
        double sum = 0, low = 0, high = 0;
        for (int i = 0; i < SAMPLES; i++) {
            double value = gdl_noise_at(&noise, random_cell(&random, 0x1p30 - 10000));
            sum += value;
            low = fmin(low, value);
            high = fmax(high, value);
        }
        assert_close(sum / SAMPLES, 0, 0.01);
        assert_close(low, -0.98, 0.02);
        assert_close(high, 0.98, 0.02);
    }
}

static void noise_is_alike_in_every_direction_and_place(void **state) {
    (void)state;
    const CoreVec3 steps[] = {{{5, 0, 0}}, {{0, 0, 5}}, {{3, 0, 4}}, {{-4, 0, 3}}, {{0, 5, 0}}};
    for (int is_volume = 0; is_volume < 2; is_volume++) {
        GdlNoise noise = round_noise(is_volume, 25, 2);
        double usual = correlation(&noise, &noise, steps[0], 0);
        assert_close(usual, 0.7, 0.15);
        for (int i = 0; i < 4 + is_volume; i++)
            assert_close(correlation(&noise, &noise, steps[i], -0x1p30), usual, 0.04);
    }
}

static void noise_does_not_repeat(void **state) {
    (void)state;
    const CoreVec3 none = {0};
    for (int is_volume = 0; is_volume < 2; is_volume++) {
        GdlNoise white = round_noise(is_volume, 1, 3), other_seed = round_noise(is_volume, 1, 4);
        GdlNoise other_size = round_noise(is_volume, 1.000001, 3);
        assert_close(correlation(&white, &other_seed, none, 0), 0, 0.05);
        assert_close(correlation(&white, &other_size, none, 0), 0, 0.05);
        for (int power = 0; power <= 30; power += 2)
            assert_close(correlation(&white, &white, core_vec3(ldexp(1, power), 0, 0), 0), 0, 0.05);
    }
}

// Interpolating between two points errs most in the middle, by an eighth of the curvature.
static void the_margin_allows_for_the_curvature(void **state) {
    (void)state;
    for (int is_volume = 0; is_volume < 2; is_volume++) {
        TestRandom random = {5};
        GdlNoise noise;
        double worst = 0;
        for (int i = 0; i < 3 * SAMPLES; i++) {
            if (i % 1000 == 0) noise = round_noise(is_volume, 50, (uint64_t)i);
            CoreVec3 middle = random_cell(&random, 0), half = {0};
            half.at[i % 3] = 1;
            double ends = gdl_noise_at(&noise, core_vec3_add(middle, half)) +
                          gdl_noise_at(&noise, core_vec3_subtract(middle, half));
            worst = fmax(worst, fabs(ends / 2 - gdl_noise_at(&noise, middle)) /
                                    gdl_noise_margin(&noise, core_vec3_scale(half, 2)));
        }
        assert_close(worst, 0.85, 0.13);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_code_path_gives_the_same_bits),
        cmocka_unit_test(values_are_signed_and_use_their_range),
        cmocka_unit_test(noise_is_alike_in_every_direction_and_place),
        cmocka_unit_test(noise_does_not_repeat),
        cmocka_unit_test(the_margin_allows_for_the_curvature),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
