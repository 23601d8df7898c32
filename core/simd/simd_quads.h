// Four lanes, which any compiler maps to SSE2 or NEON. The portable vectors are made of these.
#ifndef CORE_SIMD_SIMD_QUADS_H
#define CORE_SIMD_SIMD_QUADS_H
#include <math.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef float FloatQuad __attribute__((vector_size(16)));
typedef int32_t IntQuad __attribute__((vector_size(16)));
typedef uint32_t UintQuad __attribute__((vector_size(16)));
typedef uint16_t HalfQuad __attribute__((vector_size(16)));

SIMD_INLINE IntQuad quad_blend(IntQuad mask, IntQuad a, IntQuad b) { return b ^ (mask & (a ^ b)); }
SIMD_INLINE IntQuad quad_less(IntQuad a, IntQuad b) { return a < b; }
SIMD_INLINE IntQuad quad_equal(IntQuad a, IntQuad b) { return a == b; }
SIMD_INLINE IntQuad quad_float_less(IntQuad a, IntQuad b) { return (FloatQuad)a < (FloatQuad)b; }
SIMD_INLINE IntQuad quad_float_less_equal(IntQuad a, IntQuad b) {
    return (FloatQuad)a <= (FloatQuad)b;
}
SIMD_INLINE IntQuad quad_min(IntQuad a, IntQuad b) { return quad_blend(a < b, a, b); }
SIMD_INLINE IntQuad quad_max(IntQuad a, IntQuad b) { return quad_blend(a > b, a, b); }
SIMD_INLINE IntQuad quad_min_unsigned(IntQuad a, IntQuad b) {
    return quad_blend((UintQuad)a < (UintQuad)b, a, b);
}
SIMD_INLINE UintQuad quad_multiply(IntQuad a, IntQuad b) { return (UintQuad)a * (UintQuad)b; }
SIMD_INLINE FloatQuad quad_to_floats(IntQuad v) { return __builtin_convertvector(v, FloatQuad); }
SIMD_INLINE HalfQuad quad_halves_subtract(IntQuad a, IntQuad b) {
    return (HalfQuad)a - (HalfQuad)b;
}

#ifdef __SSE2__
SIMD_INLINE IntQuad quad_truncate(IntQuad v) { return (IntQuad)_mm_cvttps_epi32((__m128)v); }
SIMD_INLINE IntQuad quad_round(IntQuad v) { return (IntQuad)_mm_cvtps_epi32((__m128)v); }
SIMD_INLINE FloatQuad quad_sqrt(IntQuad v) { return _mm_sqrt_ps((__m128)v); }
SIMD_INLINE FloatQuad quad_float_min(IntQuad a, IntQuad b) {
    return _mm_min_ps((__m128)a, (__m128)b);
}
SIMD_INLINE FloatQuad quad_float_max(IntQuad a, IntQuad b) {
    return _mm_max_ps((__m128)a, (__m128)b);
}
SIMD_INLINE unsigned quad_sign_bits(IntQuad v) { return (unsigned)_mm_movemask_ps((__m128)v); }
SIMD_INLINE HalfQuad quad_halves_min(IntQuad a, IntQuad b) {
    return (HalfQuad)a - (HalfQuad)_mm_subs_epu16((__m128i)a, (__m128i)b);
}
SIMD_INLINE IntQuad quad_halves_dot(IntQuad a, IntQuad b) {
    return (IntQuad)_mm_madd_epi16((__m128i)a, (__m128i)b);
}
// SSE2 cannot shift each lane by its own count, but it can convert a power of two. 2^31 overflows
// to the bits that we want, and a negative exponent truncates to 0.
SIMD_INLINE IntQuad quad_single_bit(IntQuad index) { return quad_truncate((index + 127) << 23); }
SIMD_INLINE IntQuad quad_load_bytes(const uint8_t bytes[4]) {
    int32_t word;
    memcpy(&word, bytes, sizeof word);
    const __m128i zero = _mm_setzero_si128();
    return (IntQuad)_mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128(word), zero), zero);
}
SIMD_INLINE uint32_t quad_zero_halves(IntQuad low, IntQuad high) {
    return (uint32_t)_mm_movemask_epi8(
        _mm_packs_epi16((__m128i)((HalfQuad)low == 0), (__m128i)((HalfQuad)high == 0)));
}
#else
SIMD_INLINE uint32_t quad_zero_halves(IntQuad low, IntQuad high) {
    const HalfQuad weights = {1, 2, 4, 8, 16, 32, 64, 128};
    UintQuad bits = (UintQuad)(((HalfQuad)((HalfQuad)low == 0) & weights) |
                               ((HalfQuad)((HalfQuad)high == 0) & weights << 8));
    uint32_t pair = bits[0] | bits[1] | bits[2] | bits[3];
    return (pair | pair >> 16) & 0xffff;
}
SIMD_INLINE IntQuad quad_load_bytes(const uint8_t bytes[4]) {
    return (IntQuad){bytes[0], bytes[1], bytes[2], bytes[3]};
}
SIMD_INLINE IntQuad quad_truncate(IntQuad v) {
    return __builtin_convertvector((FloatQuad)v, IntQuad);
}
SIMD_INLINE IntQuad quad_round(IntQuad v) {
    FloatQuad f = (FloatQuad)v;
    return quad_truncate((IntQuad)(FloatQuad){rintf(f[0]), rintf(f[1]), rintf(f[2]), rintf(f[3])});
}
SIMD_INLINE FloatQuad quad_sqrt(IntQuad v) {
    FloatQuad f = (FloatQuad)v;
    return (FloatQuad){sqrtf(f[0]), sqrtf(f[1]), sqrtf(f[2]), sqrtf(f[3])};
}
SIMD_INLINE IntQuad quad_float_min(IntQuad a, IntQuad b) {
    return quad_blend(quad_float_less(a, b), a, b);
}
SIMD_INLINE IntQuad quad_float_max(IntQuad a, IntQuad b) {
    return quad_blend(quad_float_less(b, a), a, b);
}
SIMD_INLINE unsigned quad_sign_bits(IntQuad v) {
    IntQuad bits = (v >> 31) & (IntQuad){1, 2, 4, 8};
    return (unsigned)(bits[0] + bits[1] + bits[2] + bits[3]);
}
SIMD_INLINE IntQuad quad_halves_min(IntQuad a, IntQuad b) {
    return quad_blend((IntQuad)((HalfQuad)a < (HalfQuad)b), a, b);
}
SIMD_INLINE IntQuad quad_halves_dot(IntQuad a, IntQuad b) {
    return (a & 0xffff) * (b & 0xffff) + (a >> 16) * (b >> 16);
}
SIMD_INLINE IntQuad quad_single_bit(IntQuad index) {
    return (IntQuad)((UintQuad){1, 1, 1, 1} << (UintQuad)(index & 31)) & (index >= 0);
}
#endif

SIMD_INLINE IntQuad quad_of(int32_t value) { return (IntQuad){value, value, value, value}; }
SIMD_INLINE IntQuad quad_of_float(float value) {
    return (IntQuad)(FloatQuad){value, value, value, value};
}
SIMD_INLINE float quad_least(IntQuad v) {
    IntQuad pairs = (IntQuad)quad_float_min(v, (IntQuad){v[2], v[3], v[0], v[1]});
    IntQuad other = {pairs[1], pairs[0], pairs[3], pairs[2]};
    return ((FloatQuad)quad_float_min(pairs, other))[0];
}
#endif
