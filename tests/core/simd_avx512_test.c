#define SIMD_AVX512
#define SIMD_LANES 16
#define SIMD_PATH CORE_SIMD_AVX512
#define SIMD_TARGET "avx2,fma,avx512f,avx512bw,avx512cd,avx512dq,avx512vl"
#include "tests/core/simd_x86_checks.h"
