// Holds core/simd/simd.h to scalar code. Included once for each body of that header.
#ifndef TESTS_CORE_SIMD_CHECKS_H
#define TESTS_CORE_SIMD_CHECKS_H
#include "core/math/maths.h"
#include "core/simd/simd_eight.h"
#include "tests/support/testing.h"

enum { TRIALS = 5000 };

#define assert_lanes(vector, scalar)                                                               \
    for (int i = 0; i < SIMD_LANES; i++) assert_int_equal(((Uints)(vector))[i], (uint32_t)(scalar))
#define assert_float_lanes(vector, scalar) assert_lanes(vector, core_float_bits(scalar))

static void fill_ints(TestRandom *random, Ints *v) {
    static const int32_t edges[] = {0, 1, -1, INT32_MIN, INT32_MAX, 0x7fff, 0x8000, 0xffff};
    for (int i = 0; i < SIMD_LANES; i++) {
        uint64_t bits = test_random_bits(random);
        (*v)[i] = bits & 8 ? edges[bits & 7] : (int32_t)(bits >> 32);
    }
}

// Within the range of the conversions, and rich in ties.
static void fill_floats(TestRandom *random, Floats *v) {
    static const float edges[] = {0,      -0.0F,       0.5F,           -0.5F,
                                  1e-40F, 0.49999997F, 0x1.fffffep30F, -8388609};
    for (int i = 0; i < SIMD_LANES; i++) {
        uint64_t bits = test_random_bits(random);
        float halves = (float)test_random_int(random, -9, 9) / 2;
        float any = (float)test_random_real(random, -1e6, 1e6);
        (*v)[i] = bits & 8 ? edges[bits & 7] : bits & 16 ? halves : any;
    }
}

static void check_float_arithmetic(void **state) {
    (void)state;
    TestRandom random = {1};
    for (int trial = 0; trial < TRIALS; trial++) {
        Floats a, b;
        fill_floats(&random, &a);
        fill_floats(&random, &b);
        assert_float_lanes(floats(a[0]), a[0]);
        assert_lanes(ints_truncate(a), (int32_t)a[i]);
        assert_lanes(ints_round(a), (int32_t)rintf(a[i]));
        assert_lanes(ints_floor(a), (int32_t)floorf(a[i]));
        assert_float_lanes(floats_sqrt(floats_abs(a)), sqrtf(fabsf(a[i])));
        assert_float_lanes(floats_mix(a, b, a), a[i] + (b[i] - a[i]) * a[i]);
        Floats rough = floats_roughly_subtract_product(b, a, b);
        for (int i = 0; i < SIMD_LANES; i++)
            assert_true(rough[i] == b[i] - a[i] * b[i] || rough[i] == fmaf(-a[i], b[i], b[i]));
        a[trial % SIMD_LANES] = NAN;
        b[trial / SIMD_LANES % SIMD_LANES] = NAN;
        assert_float_lanes(floats_min(a, b), a[i] < b[i] ? a[i] : b[i]);
        assert_float_lanes(floats_max(a, b), a[i] > b[i] ? a[i] : b[i]);
        assert_float_lanes(floats_clamp(a, 1, 2), (float)core_clamp_real(a[i], 1, 2));
        assert_lanes(floats_less(a, b), -(a[i] < b[i]));
        assert_lanes(floats_less_equal(a, b), -(a[i] <= b[i]));
    }
}

static void check_integer_arithmetic(void **state) {
    (void)state;
    TestRandom random = {2};
    for (int trial = 0; trial < TRIALS; trial++) {
        Ints a, b;
        fill_ints(&random, &a);
        fill_ints(&random, &b);
        Uints ua = (Uints)a, ub = (Uints)b;
        uint8_t bytes[SIMD_LANES];
        memcpy(bytes, &a, sizeof bytes);
        assert_lanes(ints(a[0]), a[0]);
        assert_lanes(ints_load_bytes(bytes), bytes[i]);
        assert_float_lanes(floats_from_ints(a), (float)a[i]);
        assert_lanes(ints_less(a, b), -(a[i] < b[i]));
        assert_lanes(ints_equal(a, b), -(a[i] == b[i]));
        assert_lanes(ints_min(a, b), core_min(a[i], b[i]));
        assert_lanes(ints_max(a, b), core_max(a[i], b[i]));
        assert_lanes(ints_min_unsigned(a, b), ua[i] < ub[i] ? ua[i] : ub[i]);
        assert_lanes(ints_multiply(a, b), ua[i] * ub[i]);
        assert_lanes(ints_select(a, b, ~b), a[i] < 0 ? b[i] : ~b[i]);
        assert_lanes(ints_from_lane_bits(ints_sign_bits(a)), -(a[i] < 0));
        assert_lanes(ints_from_lane_bits(ua[0] & SIMD_ALL_LANES), 0 - (ua[0] >> i & 1));
        Ints count = ints_min(a & 31, ints(30)), index = a & 63;
        assert_lanes(ints_low_bits(count), (1U << count[i]) - 1);
        assert_lanes((Uints)ints_bit_from_top(ub[0], index) >> 31,
                     index[i] < 32 && ub[0] >> (31 - index[i]) & 1);
    }
}

static int32_t lower(int32_t pair) { return pair & 0xffff; }
static int32_t upper(int32_t pair) { return (int32_t)((uint32_t)pair >> 16); }
static uint32_t pair_of(int32_t low, int32_t high) {
    return (uint32_t)lower(low) | (uint32_t)high << 16;
}

static void check_halves(void **state) {
    (void)state;
    TestRandom random = {3};
    for (int trial = 0; trial < TRIALS; trial++) {
        Ints a, b;
        fill_ints(&random, &a);
        fill_ints(&random, &b);
        assert_lanes(halves_min(a, b), pair_of(core_min(lower(a[i]), lower(b[i])),
                                               core_min(upper(a[i]), upper(b[i]))));
        assert_lanes(halves_subtract(a, b),
                     pair_of(lower(a[i]) - lower(b[i]), upper(a[i]) - upper(b[i])));
        assert_lanes(halves_join_upper(a, b), pair_of(upper(a[i]), upper(b[i])));
        a &= 0x7fff7fff;
        b &= 0x7fff7fff;
        assert_lanes(halves_dot(a, b), lower(a[i]) * lower(b[i]) + upper(a[i]) * upper(b[i]));
    }
}

static void check_rows(void **state) {
    (void)state;
    TestRandom random = {4};
    for (int trial = 0; trial < TRIALS; trial++) {
        Ints rows[8];
        for (int row = 0; row < 8; row++) fill_ints(&random, &rows[row]);
        uint16_t chosen[SIMD_LANES];
        for (int i = 0; i < SIMD_LANES; i++)
            chosen[i] = (uint16_t)test_random_int(&random, 0, 2 * SIMD_LANES - 1);
        const Ints reversed = SIMD_LANES - 1 - SIMD_LANE_INDEX;
        assert_lanes(ints_gather_halves(chosen, &reversed), chosen[SIMD_LANES - 1 - i]);
        Ints columns[2];
        const int32_t *words = (const int32_t *)rows;
        const Ints at = ints_min_unsigned(rows[2] & (8 * SIMD_LANES - 1), ints(8 * SIMD_LANES - 2));
        assert_lanes(ints_gather(words, &at), words[at[i]]);
        ints_gather_pairs(words, &at, &columns[0], &columns[1]);
        assert_lanes(columns[0], words[at[i]]);
        assert_lanes(columns[1], words[at[i] + 1]);
        uint64_t pairs[SIMD_LANES];
        ints_store_pairs(pairs, rows[0], rows[1]);
        assert_lanes(rows[0], pairs[i]);
        assert_lanes(rows[1], pairs[i] >> 32);
    }
}

#define assert_eight(vector, scalar)                                                               \
    for (int i = 0; i < 8; i++) assert_int_equal(((Uints8)(vector))[i], (uint32_t)(scalar))
#define assert_eight_floats(vector, scalar) assert_eight(vector, core_float_bits(scalar))

static void check_least(void **state) {
    (void)state;
    TestRandom random = {5};
    for (int trial = 0; trial < TRIALS; trial++) {
        Floats reals;
        fill_floats(&random, &reals);
        Floats8 eight;
        float least = INFINITY;
        for (int i = 0; i < SIMD_LANES; i++) least = fminf(least, reals[i]);
        assert_true(floats_least(reals) == least);
        for (int i = 0; i < 8; i++) eight[i] = i == trial % 8 ? least : reals[i % SIMD_LANES];
        assert_true(floats8_least(eight) == least);

        Ints8 rows[8], lowers = ints8(0xffff), uppers = ints8(0xffff);
        for (int row = 0; row < 8; row++) {
            Ints v;
            for (int i = 0; i < SIMD_LANES; i++) {
                v[i] = (int32_t)(uint32_t)test_random_bits(&random);
                lowers[row] = core_min(lowers[row], lower(v[i]));
                uppers[row] = core_min(uppers[row], upper(v[i]));
            }
            rows[row] = halves8_lesser_lanes(v);
        }
        assert_eight(halves8_least_of_each(rows), pair_of(lowers[i], uppers[i]));
    }
}

static void check_eights(void **state) {
    (void)state;
    TestRandom random = {6};
    for (int trial = 0; trial < TRIALS; trial++) {
        Floats8 x, y;
        Ints8 a, b;
        uint8_t bytes[8];
        unsigned signs = 0;
        for (int i = 0; i < 8; i++) {
            Floats reals;
            Ints wholes;
            fill_floats(&random, &reals);
            fill_ints(&random, &wholes);
            x[i] = reals[0], y[i] = reals[1], a[i] = wholes[0], b[i] = wholes[1];
            bytes[i] = (uint8_t)wholes[2];
            signs |= (unsigned)(a[i] < 0) << i;
        }
        assert_int_equal(ints8_sign_bits(a), signs);
        Doubles4 thirds[2], rounded[2];
        for (int i = 0; i < 8; i++) {
            thirds[i / 4][i % 4] = a[i] / 3.0;
            rounded[i / 4][i % 4] = a[i] + 0x1.8p52;
        }
        assert_eight_floats(floats8_from_doubles(thirds[0], thirds[1]), (float)(a[i] / 3.0));
        assert_eight(ints8_low_words(rounded[0], rounded[1]), a[i]);
        assert_eight(ints8(a[0]), a[0]);
        assert_eight(ints8_load_bytes(bytes), bytes[i]);
        assert_eight(ints8_truncate(x), (int32_t)x[i]);
        assert_eight(ints8_less(a, b), -(a[i] < b[i]));
        assert_eight(ints8_equal(a, b), -(a[i] == b[i]));
        uint64_t pairs[4];
        memcpy(pairs, &a, sizeof pairs);
        unsigned alike = 0;
        for (int i = 0; i < 4; i++) alike |= (unsigned)(pairs[i] == pairs[trial % 4]) << i;
        assert_int_equal(ints8_equal_pairs(a, pairs[trial % 4]), alike);
        assert_eight(ints8_min(a, b), core_min(a[i], b[i]));
        assert_eight(ints8_max(a, b), core_max(a[i], b[i]));
        assert_eight(ints8_select(a, b, ~b), a[i] < 0 ? b[i] : ~b[i]);
        assert_eight(ints8_low_bits(a & 63), (a[i] & 63) < 32 ? (1U << (a[i] & 63)) - 1 : ~0U);
        assert_eight((Uints8)ints8_bit_of(a, b) >> 31, a[b[i] >> 5 & 7] >> (b[i] & 31) & 1);
        for (int half = 0; half < 32; half++)
            assert_int_equal(ints8_zero_halves(a, b) >> half & 1,
                             !(half % 2 ? upper : lower)((half < 16 ? a : b)[half / 2 % 8]));
        assert_eight_floats(floats8_from_ints(a), (float)a[i]);
        assert_eight_floats(floats8_abs(x), fabsf(x[i]));
        x[trial % 8] = y[trial / 8 % 8] = NAN;
        assert_eight_floats(floats8_min(x, y), x[i] < y[i] ? x[i] : y[i]);
        assert_eight_floats(floats8_max(x, y), x[i] > y[i] ? x[i] : y[i]);
        assert_eight(floats8_less(x, y), -(x[i] < y[i]));
        assert_eight(floats8_less_equal(x, y), -(x[i] <= y[i]));
    }
}

#define SIMD_CHECKS                                                                                \
    cmocka_unit_test(check_float_arithmetic), cmocka_unit_test(check_integer_arithmetic),          \
        cmocka_unit_test(check_halves), cmocka_unit_test(check_rows),                              \
        cmocka_unit_test(check_least), cmocka_unit_test(check_eights)
#endif
