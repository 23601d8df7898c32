// The eight-lane vocabulary of *_simd.c files, which are compiled once for each code path.
//
// Arithmetic, logic and shifts by a constant use C's operators, and a cast between vector types
// keeps the bits. Compare through the functions: GCC turns a comparison operator into scalar code
// when the vector is wider than the machine's. A true lane is all ones.
//
// Every function gives the same bits on every path, unless its name says `roughly`.
#ifndef CORE_SIMD_H
#define CORE_SIMD_H
#include <stdint.h>
#include <string.h>

enum { SIMD_LANES = 8 };
typedef float Floats __attribute__((vector_size(32), aligned(32)));
typedef int32_t Ints __attribute__((vector_size(32), aligned(32)));
typedef uint32_t Uints __attribute__((vector_size(32), aligned(32))); // For wrapping arithmetic.

#define SIMD_INLINE static inline __attribute__((always_inline))
#define SIMD_UNROLL _Pragma("GCC unroll 9")
#define SIMD_LANE_INDEX ((Ints){0, 1, 2, 3, 4, 5, 6, 7})

// Both headers define the same functions; simd_avx2.h says what they mean.
#ifdef SIMD_AVX2
#define SIMD_NAME(name) name##_avx2
#include "core/simd_avx2.h"
#else
#define SIMD_NAME(name) name##_portable
#include "core/simd_portable.h"
#endif

// Loads and stores need no alignment.
SIMD_INLINE Floats floats_load(const float *from) {
    Floats v;
    memcpy(&v, from, sizeof v);
    return v;
}
SIMD_INLINE Ints ints_load(const void *from) {
    Ints v;
    memcpy(&v, from, sizeof v);
    return v;
}
SIMD_INLINE void floats_store(float *to, Floats v) { memcpy(to, &v, sizeof v); }
SIMD_INLINE void ints_store(void *to, Ints v) { memcpy(to, &v, sizeof v); }

SIMD_INLINE Ints ints_gather_halves(const uint16_t *table, Ints at) {
    return (Ints){table[at[0]], table[at[1]], table[at[2]], table[at[3]],
                  table[at[4]], table[at[5]], table[at[6]], table[at[7]]};
}

SIMD_INLINE Floats floats_abs(Floats v) { return (Floats)((Ints)v & INT32_MAX); }
SIMD_INLINE Floats floats_clamp(Floats v, float low, float high) {
    return floats_min(floats_max(v, floats(low)), floats(high));
}
SIMD_INLINE Floats floats_select(Ints test, Floats then, Floats otherwise) {
    return (Floats)ints_select(test, (Ints)then, (Ints)otherwise);
}
SIMD_INLINE Floats floats_mix(Floats from, Floats to, Floats amount) {
    return from + (to - from) * amount;
}
SIMD_INLINE float floats_least(Floats v) {
    float least[4];
    for (int lane = 0; lane < 4; lane++)
        least[lane] = v[lane] < v[lane + 4] ? v[lane] : v[lane + 4];
    float even = least[0] < least[2] ? least[0] : least[2];
    float odd = least[1] < least[3] ? least[1] : least[3];
    return even < odd ? even : odd;
}
// The inverse of ints_sign_bits.
SIMD_INLINE Ints ints_from_lane_bits(unsigned bits) {
    const Ints lane_bit = {1, 2, 4, 8, 16, 32, 64, 128};
    return ints_equal(ints((int32_t)bits) & lane_bit, lane_bit);
}
#endif
