#include "tests/support/testing.h"

#include "core/math/maths.h"

#include <stdio.h>
#include <stdlib.h>

uint64_t test_random_bits(TestRandom *random) {
    random->state += 0x9e3779b97f4a7c15U;
    return core_mix64(random->state);
}

int32_t test_random_int(TestRandom *random, int32_t low, int32_t high) {
    uint64_t count = (uint64_t)((int64_t)high - low) + 1;
    return (int32_t)(low + (int64_t)(test_random_bits(random) % count));
}

double test_random_real(TestRandom *random, double low, double high) {
    return low + (high - low) * (double)(test_random_bits(random) >> 11) * 0x1p-53;
}

int test_trials(int count) { return getenv("VOXKILN_FEWER_TRIALS") ? (count + 4) / 5 : count; }

void test_format_list(char *text, size_t size, const char *format, va_list arguments) {
    assert_in_range(vsnprintf(text, size, format, arguments), 1, size - 1);
}

void test_check_close(double actual, double expected, double tolerance, const char *file,
                      int line) {
    if (actual == expected || fabs(actual - expected) <= tolerance) return;
    print_error("%.9g is not within %g of %.9g\n", actual, tolerance, expected);
    _fail(file, line);
}
