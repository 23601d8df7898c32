// Vectors of eight lanes on every code path, for what comes in eights whatever the width: a
// branch's children, a leaf's layers, a row of blocks. Each function means what its namesake in
// core/simd/simd.h does.
#ifndef CORE_SIMD_SIMD_EIGHT_H
#define CORE_SIMD_SIMD_EIGHT_H
#include "core/simd/simd.h"

typedef float Floats8 __attribute__((vector_size(32), aligned(32)));
typedef int32_t Ints8 __attribute__((vector_size(32), aligned(32)));
typedef uint32_t Uints8 __attribute__((vector_size(32), aligned(32)));
typedef double Doubles4 __attribute__((vector_size(32), aligned(32))); // Half of eight.
#define SIMD_EIGHT_INDEX ((Ints8){0, 1, 2, 3, 4, 5, 6, 7})

#if defined(SIMD_AVX2) || defined(SIMD_AVX512)
#define EIGHT_BINARY(name, a, b) ((Ints8)_mm256_##name((__m256i)(a), (__m256i)(b)))

SIMD_INLINE Floats8 floats8(float value) { return _mm256_set1_ps(value); }
SIMD_INLINE Ints8 ints8(int32_t value) { return (Ints8)_mm256_set1_epi32(value); }
SIMD_INLINE Ints8 ints8_load_bytes(const uint8_t bytes[8]) {
    return (Ints8)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)bytes));
}
SIMD_INLINE Floats8 floats8_from_ints(Ints8 v) { return _mm256_cvtepi32_ps((__m256i)v); }
SIMD_INLINE Ints8 ints8_truncate(Floats8 v) { return (Ints8)_mm256_cvttps_epi32(v); }
SIMD_INLINE Floats8 floats8_min(Floats8 a, Floats8 b) { return _mm256_min_ps(a, b); }
SIMD_INLINE Floats8 floats8_max(Floats8 a, Floats8 b) { return _mm256_max_ps(a, b); }
SIMD_INLINE float floats8_least(Floats8 v) {
    return quad_least((IntQuad)_mm_min_ps(_mm256_castps256_ps128(v), _mm256_extractf128_ps(v, 1)));
}
SIMD_INLINE Ints8 halves8_min(Ints8 a, Ints8 b) { return EIGHT_BINARY(min_epu16, a, b); }
// Each half of lane i is the least such half in rows[i].
SIMD_INLINE Ints8 halves8_least_of_each(const Ints8 rows[8]) {
    Ints8 pairs[4], quads[2];
    SIMD_UNROLL
    for (int i = 0; i < 4; i++)
        pairs[i] = halves8_min(EIGHT_BINARY(unpacklo_epi32, rows[2 * i], rows[2 * i + 1]),
                               EIGHT_BINARY(unpackhi_epi32, rows[2 * i], rows[2 * i + 1]));
    SIMD_UNROLL
    for (int i = 0; i < 2; i++)
        quads[i] = halves8_min(EIGHT_BINARY(unpacklo_epi64, pairs[2 * i], pairs[2 * i + 1]),
                               EIGHT_BINARY(unpackhi_epi64, pairs[2 * i], pairs[2 * i + 1]));
    return halves8_min(
        (Ints8)_mm256_permute2x128_si256((__m256i)quads[0], (__m256i)quads[1], 0x20),
        (Ints8)_mm256_permute2x128_si256((__m256i)quads[0], (__m256i)quads[1], 0x31));
}
SIMD_INLINE Floats8 floats8_roughly_subtract_product(Floats8 c, Floats8 a, Floats8 b) {
    return _mm256_fnmadd_ps(a, b, c);
}
SIMD_INLINE Ints8 floats8_less(Floats8 a, Floats8 b) { return a < b; }
SIMD_INLINE Ints8 floats8_less_equal(Floats8 a, Floats8 b) { return a <= b; }
SIMD_INLINE Ints8 ints8_less(Ints8 a, Ints8 b) { return a < b; }
SIMD_INLINE Ints8 ints8_equal(Ints8 a, Ints8 b) { return a == b; }
// Bit i says that lanes 2 i and 2 i + 1, as one word, are equal to this.
SIMD_INLINE unsigned ints8_equal_pairs(Ints8 v, uint64_t word) {
    return (unsigned)_mm256_movemask_pd(
        (__m256d)EIGHT_BINARY(cmpeq_epi64, v, _mm256_set1_epi64x((long long)word)));
}
SIMD_INLINE Ints8 ints8_min(Ints8 a, Ints8 b) { return EIGHT_BINARY(min_epi32, a, b); }
SIMD_INLINE Ints8 ints8_max(Ints8 a, Ints8 b) { return EIGHT_BINARY(max_epi32, a, b); }
SIMD_INLINE unsigned ints8_sign_bits(Ints8 v) { return (unsigned)_mm256_movemask_ps((Floats8)v); }
SIMD_INLINE Ints8 ints8_select(Ints8 test, Ints8 then, Ints8 otherwise) {
    return (Ints8)_mm256_blendv_ps((Floats8)otherwise, (Floats8)then, (Floats8)test);
}
SIMD_INLINE Ints8 ints8_low_bits(Ints8 count) {
    return ~EIGHT_BINARY(sllv_epi32, ints8(-1), count);
}
// Bit i is set if half i of the 32 in `low` and then `high` is zero.
SIMD_INLINE uint32_t ints8_zero_halves(Ints8 low, Ints8 high) {
    Ints8 bytes = EIGHT_BINARY(packs_epi16, EIGHT_BINARY(cmpeq_epi16, low, ints8(0)),
                               EIGHT_BINARY(cmpeq_epi16, high, ints8(0)));
    return (uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64((__m256i)bytes, 0xd8));
}
// The sign of each lane is bit (index % 256) of `bits`.
SIMD_INLINE Ints8 ints8_bit_of(Ints8 bits, Ints8 index) {
    return EIGHT_BINARY(sllv_epi32, EIGHT_BINARY(permutevar8x32_epi32, bits, index >> 5),
                        ~index & 31);
}
SIMD_INLINE Floats8 floats8_from_doubles(Doubles4 low, Doubles4 high) {
    return _mm256_set_m128(_mm256_cvtpd_ps(high), _mm256_cvtpd_ps(low));
}
// The low 32 bits of each double.
SIMD_INLINE Ints8 ints8_low_words(Doubles4 low, Doubles4 high) {
    __m256 mixed = _mm256_shuffle_ps((Floats8)low, (Floats8)high, 0x88);
    return (Ints8)_mm256_permute4x64_epi64((__m256i)mixed, 0xd8);
}
#else
typedef union {
    Ints8 whole;
    IntQuad quad[2];
} SimdQuadPair;

#define EIGHT_QUAD(v, index) ((SimdQuadPair){.whole = (Ints8)(v)}.quad[index])
#define EIGHT_JOIN(low, high) ((SimdQuadPair){.quad = {(IntQuad)(low), (IntQuad)(high)}}.whole)
#define EIGHT_UNARY(function, v) EIGHT_JOIN(function(EIGHT_QUAD(v, 0)), function(EIGHT_QUAD(v, 1)))
#define EIGHT_BINARY(function, a, b)                                                               \
    EIGHT_JOIN(function(EIGHT_QUAD(a, 0), EIGHT_QUAD(b, 0)),                                       \
               function(EIGHT_QUAD(a, 1), EIGHT_QUAD(b, 1)))

SIMD_INLINE Floats8 floats8(float value) {
    return (Floats8)EIGHT_JOIN(quad_of_float(value), quad_of_float(value));
}
SIMD_INLINE Ints8 ints8(int32_t value) { return EIGHT_JOIN(quad_of(value), quad_of(value)); }
SIMD_INLINE Ints8 ints8_load_bytes(const uint8_t bytes[8]) {
    return EIGHT_JOIN(quad_load_bytes(bytes), quad_load_bytes(bytes + 4));
}
SIMD_INLINE Floats8 floats8_from_ints(Ints8 v) { return (Floats8)EIGHT_UNARY(quad_to_floats, v); }
SIMD_INLINE Ints8 ints8_truncate(Floats8 v) { return EIGHT_UNARY(quad_truncate, v); }
SIMD_INLINE Floats8 floats8_min(Floats8 a, Floats8 b) {
    return (Floats8)EIGHT_BINARY(quad_float_min, a, b);
}
SIMD_INLINE Floats8 floats8_max(Floats8 a, Floats8 b) {
    return (Floats8)EIGHT_BINARY(quad_float_max, a, b);
}
SIMD_INLINE float floats8_least(Floats8 v) {
    return quad_least((IntQuad)quad_float_min(EIGHT_QUAD(v, 0), EIGHT_QUAD(v, 1)));
}
SIMD_INLINE Ints8 halves8_min(Ints8 a, Ints8 b) { return EIGHT_BINARY(quad_halves_min, a, b); }
SIMD_INLINE Ints8 halves8_least_of_each(const Ints8 rows[8]) {
    Ints8 least = ints8(0);
    SIMD_UNROLL
    for (int row = 0; row < 8; row++) {
        IntQuad v = (IntQuad)quad_halves_min(EIGHT_QUAD(rows[row], 0), EIGHT_QUAD(rows[row], 1));
        v = (IntQuad)quad_halves_min(v, (IntQuad){v[2], v[3], v[0], v[1]});
        least[row] = ((IntQuad)quad_halves_min(v, (IntQuad){v[1], v[0], v[3], v[2]}))[0];
    }
    return least;
}
SIMD_INLINE Floats8 floats8_roughly_subtract_product(Floats8 c, Floats8 a, Floats8 b) {
    return c - a * b;
}
SIMD_INLINE Ints8 floats8_less(Floats8 a, Floats8 b) { return EIGHT_BINARY(quad_float_less, a, b); }
SIMD_INLINE Ints8 floats8_less_equal(Floats8 a, Floats8 b) {
    return EIGHT_BINARY(quad_float_less_equal, a, b);
}
SIMD_INLINE Ints8 ints8_less(Ints8 a, Ints8 b) { return EIGHT_BINARY(quad_less, a, b); }
SIMD_INLINE Ints8 ints8_equal(Ints8 a, Ints8 b) { return EIGHT_BINARY(quad_equal, a, b); }
SIMD_INLINE unsigned ints8_equal_pairs(Ints8 v, uint64_t word) {
    const IntQuad early = EIGHT_QUAD(v, 0), late = EIGHT_QUAD(v, 1);
    const IntQuad lower = {early[0], early[2], late[0], late[2]};
    const IntQuad upper = {early[1], early[3], late[1], late[3]};
    return quad_sign_bits((lower == (int32_t)(uint32_t)word) & (upper == (int32_t)(word >> 32)));
}
SIMD_INLINE Ints8 ints8_min(Ints8 a, Ints8 b) { return EIGHT_BINARY(quad_min, a, b); }
SIMD_INLINE Ints8 ints8_max(Ints8 a, Ints8 b) { return EIGHT_BINARY(quad_max, a, b); }
SIMD_INLINE unsigned ints8_sign_bits(Ints8 v) {
    return quad_sign_bits(EIGHT_QUAD(v, 0)) | quad_sign_bits(EIGHT_QUAD(v, 1)) << 4;
}
SIMD_INLINE Ints8 ints8_select(Ints8 test, Ints8 then, Ints8 otherwise) {
    return otherwise ^ ((test >> 31) & (then ^ otherwise));
}
SIMD_INLINE Ints8 ints8_low_bits(Ints8 count) {
    return (Ints8)((Uints8)EIGHT_UNARY(quad_single_bit, count) - 1) | ints8_less(ints8(31), count);
}
SIMD_INLINE uint32_t ints8_zero_halves(Ints8 low, Ints8 high) {
    return quad_zero_halves(EIGHT_QUAD(low, 0), EIGHT_QUAD(low, 1)) |
           quad_zero_halves(EIGHT_QUAD(high, 0), EIGHT_QUAD(high, 1)) << 16;
}
SIMD_INLINE Ints8 ints8_bit_of(Ints8 bits, Ints8 index) {
    Uints8 found = {0};
    SIMD_UNROLL
    for (int lane = 0; lane < 8; lane++)
        found[lane] = (uint32_t)bits[index[lane] >> 5 & 7] << (~index[lane] & 31);
    return (Ints8)found;
}
SIMD_INLINE Floats8 floats8_from_doubles(Doubles4 low, Doubles4 high) {
    return (Floats8)EIGHT_JOIN(__builtin_convertvector(low, FloatQuad),
                               __builtin_convertvector(high, FloatQuad));
}
SIMD_INLINE Ints8 ints8_low_words(Doubles4 low, Doubles4 high) {
    typedef uint64_t Words __attribute__((vector_size(32)));
    return EIGHT_JOIN(__builtin_convertvector((Words)low, IntQuad),
                      __builtin_convertvector((Words)high, IntQuad));
}
#undef EIGHT_QUAD
#undef EIGHT_JOIN
#undef EIGHT_UNARY
#endif
#undef EIGHT_BINARY

SIMD_INLINE Floats8 floats8_abs(Floats8 v) { return (Floats8)((Ints8)v & INT32_MAX); }
SIMD_INLINE Floats8 floats8_clamp(Floats8 v, float low, float high) {
    return floats8_min(floats8_max(v, floats8(low)), floats8(high));
}
SIMD_INLINE Floats8 floats8_select(Ints8 test, Floats8 then, Floats8 otherwise) {
    return (Floats8)ints8_select(test, (Ints8)then, (Ints8)otherwise);
}

// Eight lanes with the same least halves as all of these.
SIMD_INLINE Ints8 halves8_lesser_lanes(Ints v) {
#if SIMD_LANES == 16
    return halves8_min((Ints8){v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]},
                       (Ints8){v[8], v[9], v[10], v[11], v[12], v[13], v[14], v[15]});
#elif SIMD_LANES == 8
    return v;
#else
    return (Ints8){v[0], v[1], v[2], v[3], v[0], v[1], v[2], v[3]};
#endif
}
#endif
