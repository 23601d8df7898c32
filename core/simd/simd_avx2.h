// The AVX2 bodies of core/simd/simd.h, which is the header to include.
#ifndef CORE_SIMD_SIMD_AVX2_H
#define CORE_SIMD_SIMD_AVX2_H
#include "core/simd/simd_quads.h"

#include <immintrin.h>

#define AVX2_BINARY(name, a, b) ((Ints)_mm256_##name((__m256i)(a), (__m256i)(b)))

SIMD_INLINE Floats floats(float value) { return _mm256_set1_ps(value); }
SIMD_INLINE Ints ints(int32_t value) { return (Ints)_mm256_set1_epi32(value); }
SIMD_INLINE Ints ints_load_bytes(const uint8_t bytes[8]) {
    return (Ints)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)bytes));
}

// Word i is lane i of `low`, under lane i of `high`.
SIMD_INLINE void ints_store_pairs(uint64_t to[8], Ints low, Ints high) {
    __m256i even = (__m256i)AVX2_BINARY(unpacklo_epi32, low, high),
            odd = (__m256i)AVX2_BINARY(unpackhi_epi32, low, high);
    _mm256_storeu2_m128i((void *)(to + 4), (void *)to, even);
    _mm256_storeu2_m128i((void *)(to + 6), (void *)(to + 2), odd);
}

// Lane i of each vector in turn.
SIMD_INLINE Ints avx2_diagonal(__m256i rows[8]) {
    SIMD_UNROLL
    for (int lane = 0; lane < 8; lane += 4)
        rows[lane] =
            _mm256_blend_epi32(_mm256_blend_epi32(rows[lane], rows[lane + 1], 0x22),
                               _mm256_blend_epi32(rows[lane + 2], rows[lane + 3], 0x88), 0xcc);
    return (Ints)_mm256_blend_epi32(rows[0], rows[4], 0xf0);
}
// Lane i is word (*at)[i] of the table. The places are read from memory, which is fastest if an
// earlier loop left them there. Loads and blends beat the gather instruction on most processors.
SIMD_INLINE Ints ints_gather(const void *table, const Ints *at) {
    __m256i words[8];
    SIMD_UNROLL
    for (int lane = 0; lane < 8; lane++) {
        int32_t word; // Not _mm_loadu_si32, which GCC 10 lacks and GCC 11.2 gets wrong.
        __builtin_memcpy(&word, (const int32_t *)table + (*at)[lane], sizeof word);
        words[lane] = _mm256_set1_epi32(word);
    }
    return avx2_diagonal(words);
}
SIMD_INLINE Ints ints_gather_halves(const uint16_t *table, const Ints *at) {
    __m256i halves[8];
    SIMD_UNROLL
    for (int lane = 0; lane < 8; lane++)
        halves[lane] = _mm256_set1_epi16((int16_t)table[(*at)[lane]]);
    return (Ints)((Uints)avx2_diagonal(halves) >> 16);
}
// As ints_gather, with the word after each.
SIMD_INLINE void ints_gather_pairs(const void *table, const Ints *at, Ints *first, Ints *second) {
    __m256i pairs[8];
    SIMD_UNROLL
    for (int lane = 0; lane < 8; lane++)
        pairs[lane] = _mm256_broadcastq_epi64(_mm_loadu_si64((const int32_t *)table + (*at)[lane]));
    SIMD_UNROLL
    for (int lane = 0; lane < 4; lane += 2)
        pairs[lane] =
            _mm256_blend_epi32(_mm256_blend_epi32(pairs[lane], pairs[lane + 1], 0xcc),
                               _mm256_blend_epi32(pairs[lane + 4], pairs[lane + 5], 0xcc), 0xf0);
    *first = (Ints)_mm256_shuffle_ps((Floats)pairs[0], (Floats)pairs[2], 0x88);
    *second = (Ints)_mm256_shuffle_ps((Floats)pairs[0], (Floats)pairs[2], 0xdd);
}

SIMD_INLINE Floats floats_from_ints(Ints v) { return _mm256_cvtepi32_ps((__m256i)v); }
// These three are defined for |v| < 2^31. Rounding takes a tie to the even number.
SIMD_INLINE Ints ints_truncate(Floats v) { return (Ints)_mm256_cvttps_epi32(v); }
SIMD_INLINE Ints ints_round(Floats v) { return (Ints)_mm256_cvtps_epi32(v); }
SIMD_INLINE Ints ints_floor(Floats v) { return ints_truncate(_mm256_floor_ps(v)); }

// a < b ? a : b, and a > b ? a : b. So a NaN on either side gives b.
SIMD_INLINE Floats floats_min(Floats a, Floats b) { return _mm256_min_ps(a, b); }
SIMD_INLINE Floats floats_max(Floats a, Floats b) { return _mm256_max_ps(a, b); }
// No lane may be NaN.
SIMD_INLINE float floats_least(Floats v) {
    return quad_least((IntQuad)_mm_min_ps(_mm256_castps256_ps128(v), _mm256_extractf128_ps(v, 1)));
}
SIMD_INLINE Floats floats_sqrt(Floats v) { return _mm256_sqrt_ps(v); }
// c - a * b, rounded once or twice. Only for code that allows for either.
SIMD_INLINE Floats floats_roughly_subtract_product(Floats c, Floats a, Floats b) {
    return _mm256_fnmadd_ps(a, b, c);
}

SIMD_INLINE Ints floats_less(Floats a, Floats b) { return a < b; }
SIMD_INLINE Ints floats_less_equal(Floats a, Floats b) { return a <= b; }
SIMD_INLINE Ints ints_less(Ints a, Ints b) { return a < b; }
SIMD_INLINE Ints ints_equal(Ints a, Ints b) { return a == b; }

SIMD_INLINE Ints ints_min(Ints a, Ints b) { return AVX2_BINARY(min_epi32, a, b); }
SIMD_INLINE Ints ints_max(Ints a, Ints b) { return AVX2_BINARY(max_epi32, a, b); }
SIMD_INLINE Ints ints_min_unsigned(Ints a, Ints b) { return AVX2_BINARY(min_epu32, a, b); }
// The low 32 bits of the product.
SIMD_INLINE Ints ints_multiply(Ints a, Ints b) { return AVX2_BINARY(mullo_epi32, a, b); }

// Bit i of the result is the sign of lane i.
SIMD_INLINE unsigned ints_sign_bits(Ints v) { return (unsigned)_mm256_movemask_ps((Floats)v); }
SIMD_INLINE Ints ints_from_lane_bits(unsigned bits) { // The inverse.
    const Ints lane_bit = {1, 2, 4, 8, 16, 32, 64, 128};
    return ints_equal(ints((int32_t)bits) & lane_bit, lane_bit);
}
// Only the sign of each lane of `test` matters.
SIMD_INLINE Ints ints_select(Ints test, Ints then, Ints otherwise) {
    return (Ints)_mm256_blendv_ps((Floats)otherwise, (Floats)then, (Floats)test);
}

// The lowest `count` bits, for counts from 0 to 64.
SIMD_INLINE Ints ints_low_bits(Ints count) { return ~AVX2_BINARY(sllv_epi32, ints(-1), count); }
// The sign of each lane is bit (31 - index) of `bits`, or clear for an index from 32 to 63.
SIMD_INLINE Ints ints_bit_from_top(uint32_t bits, Ints index) {
    return AVX2_BINARY(sllv_epi32, ints((int32_t)bits), index);
}

// These treat each lane as a pair of unsigned 16-bit halves.
SIMD_INLINE Ints halves_min(Ints a, Ints b) { return AVX2_BINARY(min_epu16, a, b); }
SIMD_INLINE Ints halves_subtract(Ints a, Ints b) { return AVX2_BINARY(sub_epi16, a, b); }
// The upper half of `a` as the lower half, under the upper half of `b`.
SIMD_INLINE Ints halves_join_upper(Ints a, Ints b) {
    return (Ints)_mm256_blend_epi16(_mm256_srli_epi32((__m256i)a, 16), (__m256i)b, 0xaa);
}
// lower * lower + upper * upper, for halves under 2^15.
SIMD_INLINE Ints halves_dot(Ints a, Ints b) { return AVX2_BINARY(madd_epi16, a, b); }

#undef AVX2_BINARY
#endif
