// The whole of a test of one x86 code path. Define SIMD_TARGET (its instruction sets), SIMD_PATH
// (its CoreSimd) and the macros that core/simd/simd.h asks for.
#ifndef TESTS_CORE_SIMD_X86_CHECKS_H
#define TESTS_CORE_SIMD_X86_CHECKS_H
#include "core/simd/cpu.h"
#include "tests/support/testing.h"

#ifdef CORE_HAS_X86_PATHS
// Only the checks are compiled for the target, so that main can run anywhere.
#include <immintrin.h>
#include <math.h>
#include <string.h>

#define PRAGMA_OF_TEXT(...) _Pragma(#__VA_ARGS__)
#define PRAGMA(...) PRAGMA_OF_TEXT(__VA_ARGS__)
#ifdef __clang__
PRAGMA(clang attribute push(__attribute__((target(SIMD_TARGET))), apply_to = function))
#include "tests/core/simd_checks.h"
#pragma clang attribute pop
#else
#pragma GCC push_options
PRAGMA(GCC target(SIMD_TARGET))
#include "tests/core/simd_checks.h" // NOLINT(readability-duplicate-include)
#pragma GCC pop_options
#endif
#endif

int main(void) {
#ifdef CORE_HAS_X86_PATHS
    const struct CMUnitTest tests[] = {SIMD_CHECKS};
    if (core_simd_best() >= SIMD_PATH) return cmocka_run_group_tests(tests, NULL, NULL);
#endif
    print_message("Skipped: this processor lacks one of %s.\n", SIMD_TARGET);
    return 0;
}
#endif
