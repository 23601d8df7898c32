// The portable bodies of core/simd.h, which is the header to include. Each works on two quads of
// four lanes, which any compiler maps to SSE2 or NEON. simd_avx2.h says what the functions mean.
#ifndef CORE_SIMD_PORTABLE_H
#define CORE_SIMD_PORTABLE_H
#include <math.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef float FloatQuad __attribute__((vector_size(16)));
typedef int32_t IntQuad __attribute__((vector_size(16)));
typedef uint32_t UintQuad __attribute__((vector_size(16)));
typedef uint16_t HalfQuad __attribute__((vector_size(16)));
typedef union {
    Ints whole;
    IntQuad quad[2];
} SimdQuads;

#define QUAD(v, index) ((SimdQuads){.whole = (Ints)(v)}.quad[index])
#define JOIN(low, high) ((SimdQuads){.quad = {(IntQuad)(low), (IntQuad)(high)}}.whole)
#define UNARY(function, v) JOIN(function(QUAD(v, 0)), function(QUAD(v, 1)))
#define BINARY(function, a, b)                                                                     \
    JOIN(function(QUAD(a, 0), QUAD(b, 0)), function(QUAD(a, 1), QUAD(b, 1)))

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
#else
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

SIMD_INLINE Ints ints(int32_t value) {
    IntQuad quad = {value, value, value, value};
    return JOIN(quad, quad);
}
SIMD_INLINE Floats floats(float value) {
    FloatQuad quad = {value, value, value, value};
    return (Floats)JOIN(quad, quad);
}
SIMD_INLINE Ints ints_load_bytes(const uint8_t bytes[8]) {
    IntQuad low = {bytes[0], bytes[1], bytes[2], bytes[3]};
    IntQuad high = {bytes[4], bytes[5], bytes[6], bytes[7]};
    return JOIN(low, high);
}

SIMD_INLINE void ints_store_pairs(uint64_t to[8], Ints low, Ints high) {
    for (int lane = 0; lane < 8; lane++)
        to[lane] = (uint32_t)low[lane] | (uint64_t)(uint32_t)high[lane] << 32;
}

SIMD_INLINE Ints floats_less(Floats a, Floats b) { return BINARY(quad_float_less, a, b); }
SIMD_INLINE Ints floats_less_equal(Floats a, Floats b) {
    return BINARY(quad_float_less_equal, a, b);
}
SIMD_INLINE Ints ints_less(Ints a, Ints b) { return BINARY(quad_less, a, b); }
SIMD_INLINE Ints ints_equal(Ints a, Ints b) { return BINARY(quad_equal, a, b); }

SIMD_INLINE void ints_gather_rows(const void *table, const uint16_t rows[8], Ints *first,
                                  Ints *second, Ints *third) {
    for (int lane = 0; lane < 8; lane++) {
        int32_t row[4];
        memcpy(row, (const char *)table + sizeof row * rows[lane], sizeof row);
        (*first)[lane] = row[0];
        (*second)[lane] = row[1];
        (*third)[lane] = row[2];
    }
}

SIMD_INLINE Floats floats_from_ints(Ints v) { return (Floats)UNARY(quad_to_floats, v); }
SIMD_INLINE Ints ints_truncate(Floats v) { return UNARY(quad_truncate, v); }
SIMD_INLINE Ints ints_round(Floats v) { return UNARY(quad_round, v); }
SIMD_INLINE Ints ints_floor(Floats v) {
    Ints truncated = ints_truncate(v);
    return (Ints)((Uints)truncated + (Uints)floats_less(v, floats_from_ints(truncated)));
}

SIMD_INLINE Floats floats_min(Floats a, Floats b) { return (Floats)BINARY(quad_float_min, a, b); }
SIMD_INLINE Floats floats_max(Floats a, Floats b) { return (Floats)BINARY(quad_float_max, a, b); }
SIMD_INLINE Floats floats_least_of_each(const Floats rows[8]) {
    Floats least;
    for (int row = 0; row < 8; row++) {
        FloatQuad quad = (FloatQuad)quad_float_min(QUAD(rows[row], 0), QUAD(rows[row], 1));
        float even = quad[0] < quad[2] ? quad[0] : quad[2];
        float odd = quad[1] < quad[3] ? quad[1] : quad[3];
        least[row] = even < odd ? even : odd;
    }
    return least;
}
SIMD_INLINE Floats floats_sqrt(Floats v) { return (Floats)UNARY(quad_sqrt, v); }
SIMD_INLINE Floats floats_roughly_subtract_product(Floats c, Floats a, Floats b) {
    return c - a * b;
}

SIMD_INLINE Ints ints_min(Ints a, Ints b) { return BINARY(quad_min, a, b); }
SIMD_INLINE Ints ints_max(Ints a, Ints b) { return BINARY(quad_max, a, b); }
SIMD_INLINE Ints ints_min_unsigned(Ints a, Ints b) { return BINARY(quad_min_unsigned, a, b); }
SIMD_INLINE Ints ints_multiply(Ints a, Ints b) { return BINARY(quad_multiply, a, b); }

SIMD_INLINE unsigned ints_sign_bits(Ints v) {
    return quad_sign_bits(QUAD(v, 0)) | quad_sign_bits(QUAD(v, 1)) << 4;
}
SIMD_INLINE Ints ints_select(Ints test, Ints then, Ints otherwise) {
    return otherwise ^ ((test >> 31) & (then ^ otherwise));
}

SIMD_INLINE Ints ints_low_bits(Ints count) {
    return (Ints)((Uints)UNARY(quad_single_bit, count) - 1) | ints_less(ints(31), count);
}
SIMD_INLINE Ints ints_bit_from_top(uint32_t bits, Ints index) {
    Ints from_bottom = 31 - index;
    return ~ints_equal(UNARY(quad_single_bit, from_bottom) & ints((int32_t)bits), ints(0));
}

SIMD_INLINE Ints halves_min(Ints a, Ints b) { return BINARY(quad_halves_min, a, b); }
SIMD_INLINE Ints halves_subtract(Ints a, Ints b) { return BINARY(quad_halves_subtract, a, b); }
SIMD_INLINE Ints halves_join_upper(Ints a, Ints b) {
    return (Ints)((Uints)a >> 16) | (b & ~0xffff);
}
SIMD_INLINE Ints halves_dot(Ints a, Ints b) { return BINARY(quad_halves_dot, a, b); }

#undef QUAD
#undef JOIN
#undef UNARY
#undef BINARY
#endif
