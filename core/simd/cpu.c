#include "core/simd/cpu.h"

CoreSimd core_simd_best(void) {
#ifdef CORE_HAS_X86_PATHS
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        !__builtin_cpu_supports("bmi2"))
        return CORE_SIMD_PORTABLE;
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512cd") || !__builtin_cpu_supports("avx512dq") ||
        !__builtin_cpu_supports("avx512vl"))
        return CORE_SIMD_AVX2;
    return CORE_SIMD_AVX512;
#else
    return CORE_SIMD_PORTABLE;
#endif
}

const char *core_simd_name(CoreSimd simd) {
    static const char *const names[] = {[CORE_SIMD_PORTABLE] = "portable",
                                        [CORE_SIMD_AVX2] = "avx2",
                                        [CORE_SIMD_AVX512] = "avx512"};
    return names[simd];
}
