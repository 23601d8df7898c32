// What every test needs: cmocka, a seeded generator, and a closeness check that fails on NaN.
#ifndef TESTS_SUPPORT_TESTING_H
#define TESTS_SUPPORT_TESTING_H
#include "core/base/error.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

typedef struct {
    uint64_t state; // Any value is a seed.
} TestRandom;

uint64_t test_random_bits(TestRandom *random);
int32_t test_random_int(TestRandom *random, int32_t low, int32_t high); // Both ends included.
double test_random_real(TestRandom *random, double low, double high);
// How many of so many seeded trials to run, or how much to expect of them in all: the whole count,
// or with VOXKILN_FEWER_TRIALS set, as it is under the sanitizers, a fifth, rounded up.
int test_trials(int count);

// The test fails if the text is empty or does not fit.
void test_format_list(char *text, size_t size, const char *format, va_list arguments)
    CORE_PRINTF(3, 0);

void test_check_close(double actual, double expected, double tolerance, const char *file, int line);
#define assert_close(actual, expected, tolerance)                                                  \
    test_check_close(actual, expected, tolerance, __FILE__, __LINE__)
#endif
