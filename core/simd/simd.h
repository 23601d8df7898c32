// The vocabulary of *_simd.c files, which are compiled once for each code path.
//
// A vector has SIMD_LANES lanes: eight, unless the build asks for 4 or 16. The raycaster's kernels
// work at any of those widths, and are built with 4 for the portable path and 16 for AVX-512. What
// always comes in eights has core/simd/simd_eight.h.
//
// Arithmetic, logic and shifts by a constant use C's operators, and a cast between vector types
// keeps the bits. Compare through the functions: GCC turns a comparison operator into scalar code
// when the vector is wider than the machine's. A true lane is all ones.
//
// Every function gives the same bits on every path, unless its name says `roughly`.
#ifndef CORE_SIMD_SIMD_H
#define CORE_SIMD_SIMD_H
#include <stdint.h>
#include <string.h>

#ifndef SIMD_LANES
#define SIMD_LANES 8
#endif
enum { SIMD_BYTES = 4 * SIMD_LANES };
#define SIMD_ALL_LANES ((1U << SIMD_LANES) - 1)

typedef float Floats __attribute__((vector_size(SIMD_BYTES), aligned(SIMD_BYTES)));
typedef int32_t Ints __attribute__((vector_size(SIMD_BYTES), aligned(SIMD_BYTES)));
// For wrapping arithmetic.
typedef uint32_t Uints __attribute__((vector_size(SIMD_BYTES), aligned(SIMD_BYTES)));

#ifdef SIMD_MAY_CALL // Under the sanitizers, inlining it all makes a build several times as long.
#define SIMD_INLINE static inline
#else
#define SIMD_INLINE static inline __attribute__((always_inline))
#endif
#define SIMD_UNROLL _Pragma("GCC unroll 16")

#if SIMD_LANES == 16
typedef uint16_t SimdLaneBits;
#define SIMD_LANE_INDEX ((Ints){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})
#elif SIMD_LANES == 8
typedef uint8_t SimdLaneBits;
#define SIMD_LANE_INDEX ((Ints){0, 1, 2, 3, 4, 5, 6, 7})
#else
typedef uint8_t SimdLaneBits;
#define SIMD_LANE_INDEX ((Ints){0, 1, 2, 3})
#endif

// Sixteen plain lanes take the name of the AVX-512 path, so that tests can link them in its place.
#if SIMD_LANES == 16
#define SIMD_NAME(name) name##_avx512
#elif defined(SIMD_AVX2)
#define SIMD_NAME(name) name##_avx2
#else
#define SIMD_NAME(name) name##_portable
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

// These headers all define the same functions; simd_avx2.h says what they mean.
#if defined(SIMD_AVX512)
#include "core/simd/simd_avx512.h"
#elif defined(SIMD_AVX2)
#include "core/simd/simd_avx2.h"
#else
#include "core/simd/simd_portable.h"
#endif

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
#endif
