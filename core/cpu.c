#include "core/cpu.h"

CoreSimd core_simd_best(void) {
#ifdef CORE_HAS_AVX2_PATH
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        __builtin_cpu_supports("bmi2"))
        return CORE_SIMD_AVX2;
#endif
    return CORE_SIMD_PORTABLE;
}

const char *core_simd_name(CoreSimd simd) { return simd == CORE_SIMD_AVX2 ? "avx2" : "portable"; }
