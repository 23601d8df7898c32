#define SIMD_AVX2
#define SIMD_PATH CORE_SIMD_AVX2
#define SIMD_TARGET "avx2,fma"
#include "tests/core/simd_x86_checks.h"
