#include "core/simd/cpu.h"
#include "tests/support/testing.h"

#ifdef CORE_HAS_X86_PATHS
// Only the checks are compiled for AVX2, so that main can run anywhere.
#define SIMD_AVX2
#include <immintrin.h>
#include <math.h>
#include <string.h>
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,fma"))), apply_to = function)
#include "tests/core/simd_checks.h"
#pragma clang attribute pop
#else
#pragma GCC push_options
#pragma GCC target("avx2,fma")
#include "tests/core/simd_checks.h" // NOLINT(readability-duplicate-include)
#pragma GCC pop_options
#endif
#endif

int main(void) {
#ifdef CORE_HAS_X86_PATHS
    const struct CMUnitTest tests[] = {SIMD_CHECKS};
    if (core_simd_best() >= CORE_SIMD_AVX2) return cmocka_run_group_tests(tests, NULL, NULL);
#endif
    print_message("Skipped: this processor has no AVX2.\n");
    return 0;
}
