// The AVX-512 bodies of core/simd/simd.h, which is the header to include. They need the F, BW, CD,
// DQ and VL extensions. simd_avx2.h says what the functions mean.
#ifndef CORE_SIMD_SIMD_AVX512_H
#define CORE_SIMD_SIMD_AVX512_H
#include "core/simd/simd_quads.h"

#include <immintrin.h>

#define AVX512_BINARY(name, a, b) ((Ints)_mm512_##name((__m512i)(a), (__m512i)(b)))

SIMD_INLINE Floats floats(float value) { return _mm512_set1_ps(value); }
SIMD_INLINE Ints ints(int32_t value) { return (Ints)_mm512_set1_epi32(value); }
SIMD_INLINE Ints ints_load_bytes(const uint8_t bytes[16]) {
    return (Ints)_mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)bytes));
}

SIMD_INLINE void ints_store_pairs(uint64_t to[16], Ints low, Ints high) {
    const Ints first = {0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23};
    SIMD_UNROLL
    for (int lane = 0; lane < 16; lane += 8)
        _mm512_storeu_si512(to + lane, _mm512_permutex2var_epi32(
                                           (__m512i)low, (__m512i)(first + lane), (__m512i)high));
}

SIMD_INLINE __m512i avx512_join_quarters(const __m128i quarters[4]) {
    return _mm512_inserti64x4(_mm512_castsi256_si512(_mm256_set_m128i(quarters[1], quarters[0])),
                              _mm256_set_m128i(quarters[3], quarters[2]), 1);
}

// Plain loads take half the time of a gather instruction on Zen 5. A place is volatile so that it
// is loaded too, which is quicker than taking it out of a register.
SIMD_INLINE int32_t avx512_place(const Ints *at, int lane) {
    return ((const volatile int32_t *)at)[lane];
}

SIMD_INLINE Ints ints_gather(const void *table, const Ints *at) {
    __m128i quarters[4];
    SIMD_UNROLL
    for (int quarter = 0; quarter < 4; quarter++) {
        int32_t words[4];
        SIMD_UNROLL
        for (int i = 0; i < 4; i++)
            __builtin_memcpy(&words[i], (const int32_t *)table + avx512_place(at, 4 * quarter + i),
                             sizeof *words);
        quarters[quarter] = _mm_insert_epi32(
            _mm_insert_epi32(_mm_insert_epi32(_mm_cvtsi32_si128(words[0]), words[1], 1), words[2],
                             2),
            words[3], 3);
    }
    return (Ints)avx512_join_quarters(quarters);
}
// Each half is read with the one before it, unless it is the first: nothing outside is touched.
// Its callers wait on each result, and the instruction gives that sooner.
SIMD_INLINE Ints ints_gather_halves(const uint16_t *table, const Ints *at) {
    const __mmask16 is_later = _mm512_test_epi32_mask((__m512i)*at, (__m512i)*at);
    return (Ints)((Uints)_mm512_mask_i32gather_epi32(_mm512_set1_epi16((int16_t)table[0]), is_later,
                                                     (__m512i)(*at - 1), table, 2) >>
                  16);
}
SIMD_INLINE void ints_gather_pairs(const void *table, const Ints *at, Ints *first, Ints *second) {
    __m128i quarters[8];
    SIMD_UNROLL
    for (int quarter = 0; quarter < 8; quarter++) {
        int64_t pairs[2];
        SIMD_UNROLL
        for (int i = 0; i < 2; i++)
            __builtin_memcpy(&pairs[i], (const int32_t *)table + avx512_place(at, 2 * quarter + i),
                             sizeof *pairs);
        quarters[quarter] = _mm_insert_epi64(_mm_cvtsi64_si128(pairs[0]), pairs[1], 1);
    }
    const __m512i early = avx512_join_quarters(quarters), late = avx512_join_quarters(quarters + 4);
    *first = (Ints)_mm512_permutex2var_epi32(early, (__m512i)(2 * SIMD_LANE_INDEX), late);
    *second = (Ints)_mm512_permutex2var_epi32(early, (__m512i)(2 * SIMD_LANE_INDEX + 1), late);
}

SIMD_INLINE Floats floats_from_ints(Ints v) { return _mm512_cvtepi32_ps((__m512i)v); }
SIMD_INLINE Ints ints_truncate(Floats v) { return (Ints)_mm512_cvttps_epi32(v); }
SIMD_INLINE Ints ints_round(Floats v) { return (Ints)_mm512_cvtps_epi32(v); }
SIMD_INLINE Ints ints_floor(Floats v) {
    return (Ints)_mm512_cvt_roundps_epi32(v, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
}

SIMD_INLINE Floats floats_min(Floats a, Floats b) { return _mm512_min_ps(a, b); }
SIMD_INLINE Floats floats_max(Floats a, Floats b) { return _mm512_max_ps(a, b); }
SIMD_INLINE float floats_least(Floats v) { return _mm512_reduce_min_ps(v); }
SIMD_INLINE Floats floats_sqrt(Floats v) { return _mm512_sqrt_ps(v); }
SIMD_INLINE Floats floats_roughly_subtract_product(Floats c, Floats a, Floats b) {
    return _mm512_fnmadd_ps(a, b, c);
}

SIMD_INLINE Ints floats_less(Floats a, Floats b) { return a < b; }
SIMD_INLINE Ints floats_less_equal(Floats a, Floats b) { return a <= b; }
SIMD_INLINE Ints ints_less(Ints a, Ints b) { return a < b; }
SIMD_INLINE Ints ints_equal(Ints a, Ints b) { return a == b; }

SIMD_INLINE Ints ints_min(Ints a, Ints b) { return AVX512_BINARY(min_epi32, a, b); }
SIMD_INLINE Ints ints_max(Ints a, Ints b) { return AVX512_BINARY(max_epi32, a, b); }
SIMD_INLINE Ints ints_min_unsigned(Ints a, Ints b) { return AVX512_BINARY(min_epu32, a, b); }
SIMD_INLINE Ints ints_multiply(Ints a, Ints b) { return AVX512_BINARY(mullo_epi32, a, b); }

SIMD_INLINE unsigned ints_sign_bits(Ints v) { return _mm512_movepi32_mask((__m512i)v); }
SIMD_INLINE Ints ints_from_lane_bits(unsigned bits) {
    return (Ints)_mm512_movm_epi32((__mmask16)bits);
}
SIMD_INLINE Ints ints_select(Ints test, Ints then, Ints otherwise) {
    enum { FIRST_CHOOSES = 0xca }; // The truth table of a ? b : c.
    return (Ints)_mm512_ternarylogic_epi32((__m512i)(test >> 31), (__m512i)then, (__m512i)otherwise,
                                           FIRST_CHOOSES);
}

SIMD_INLINE Ints ints_low_bits(Ints count) { return ~AVX512_BINARY(sllv_epi32, ints(-1), count); }
SIMD_INLINE Ints ints_bit_from_top(uint32_t bits, Ints index) {
    return AVX512_BINARY(sllv_epi32, ints((int32_t)bits), index);
}

SIMD_INLINE Ints halves_min(Ints a, Ints b) { return AVX512_BINARY(min_epu16, a, b); }
SIMD_INLINE Ints halves_subtract(Ints a, Ints b) { return AVX512_BINARY(sub_epi16, a, b); }
SIMD_INLINE Ints halves_join_upper(Ints a, Ints b) {
    const Ints upper_bytes = (SIMD_LANE_INDEX & 3) * 0x0404 + 0x0302;
    return (Ints)_mm512_mask_shuffle_epi8((__m512i)b, 0x3333333333333333, (__m512i)a,
                                          (__m512i)upper_bytes);
}
SIMD_INLINE Ints halves_dot(Ints a, Ints b) { return AVX512_BINARY(madd_epi16, a, b); }

#undef AVX512_BINARY
#endif
