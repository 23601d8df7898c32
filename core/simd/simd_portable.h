// The portable bodies of core/simd/simd.h, which is the header to include. Each works on one, two
// or four quads. simd_avx2.h says what the functions mean.
#ifndef CORE_SIMD_SIMD_PORTABLE_H
#define CORE_SIMD_SIMD_PORTABLE_H
#include "core/simd/simd_quads.h"

enum { SIMD_QUADS = SIMD_LANES / 4 };
typedef union {
    Ints whole;
    IntQuad quad[SIMD_QUADS];
} SimdQuads;

#define QUAD(v, index) ((SimdQuads){.whole = (Ints)(v)}.quad[index])
// The vector whose quad i is part(i, ...).
#if SIMD_LANES == 16
#define JOIN(part, ...)                                                                            \
    ((SimdQuads){.quad = {part(0, __VA_ARGS__), part(1, __VA_ARGS__), part(2, __VA_ARGS__),        \
                          part(3, __VA_ARGS__)}}                                                   \
         .whole)
#elif SIMD_LANES == 8
#define JOIN(part, ...) ((SimdQuads){.quad = {part(0, __VA_ARGS__), part(1, __VA_ARGS__)}}.whole)
#else
#define JOIN(part, ...) part(0, __VA_ARGS__)
#endif
#define SAME_PART(index, quad) (quad)
#define BYTES_PART(index, bytes) quad_load_bytes(&(bytes)[4 * (index)])
#define UNARY_PART(index, function, v) (IntQuad) function(QUAD(v, index))
#define BINARY_PART(index, function, a, b) (IntQuad) function(QUAD(a, index), QUAD(b, index))
#define UNARY(function, v) JOIN(UNARY_PART, function, v)
#define BINARY(function, a, b) JOIN(BINARY_PART, function, a, b)

SIMD_INLINE Ints ints(int32_t value) { return JOIN(SAME_PART, quad_of(value)); }
SIMD_INLINE Floats floats(float value) { return (Floats)JOIN(SAME_PART, quad_of_float(value)); }
SIMD_INLINE Ints ints_load_bytes(const uint8_t bytes[SIMD_LANES]) {
    return JOIN(BYTES_PART, bytes);
}

SIMD_INLINE void ints_store_pairs(uint64_t to[SIMD_LANES], Ints low, Ints high) {
    for (int lane = 0; lane < SIMD_LANES; lane++)
        to[lane] = (uint32_t)low[lane] | (uint64_t)(uint32_t)high[lane] << 32;
}

SIMD_INLINE Ints floats_less(Floats a, Floats b) { return BINARY(quad_float_less, a, b); }
SIMD_INLINE Ints floats_less_equal(Floats a, Floats b) {
    return BINARY(quad_float_less_equal, a, b);
}
SIMD_INLINE Ints ints_less(Ints a, Ints b) { return BINARY(quad_less, a, b); }
SIMD_INLINE Ints ints_equal(Ints a, Ints b) { return BINARY(quad_equal, a, b); }

SIMD_INLINE IntQuad quad_gather(int index, const void *table, const Ints *at) {
    int32_t words[4];
    SIMD_UNROLL
    for (int lane = 0; lane < 4; lane++)
        memcpy(&words[lane], (const int32_t *)table + (*at)[4 * index + lane], sizeof *words);
    return (IntQuad){words[0], words[1], words[2], words[3]};
}
SIMD_INLINE Ints ints_gather(const void *table, const Ints *at) {
    return JOIN(quad_gather, table, at);
}
SIMD_INLINE IntQuad quad_gather_halves(int index, const uint16_t *table, const Ints *at) {
    const int lane = 4 * index;
    return (IntQuad){table[(*at)[lane]], table[(*at)[lane + 1]], table[(*at)[lane + 2]],
                     table[(*at)[lane + 3]]};
}
SIMD_INLINE Ints ints_gather_halves(const uint16_t *table, const Ints *at) {
    return JOIN(quad_gather_halves, table, at);
}
SIMD_INLINE void ints_gather_pairs(const void *table, const Ints *at, Ints *first, Ints *second) {
    *first = ints_gather(table, at);
    *second = ints_gather((const int32_t *)table + 1, at);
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
SIMD_INLINE float floats_least(Floats v) {
    IntQuad least = QUAD(v, 0);
    SIMD_UNROLL
    for (int index = 1; index < SIMD_QUADS; index++)
        least = (IntQuad)quad_float_min(least, QUAD(v, index));
    return quad_least(least);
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
    unsigned bits = 0;
    SIMD_UNROLL
    for (int index = 0; index < SIMD_QUADS; index++)
        bits |= quad_sign_bits(QUAD(v, index)) << 4 * index;
    return bits;
}
SIMD_INLINE Ints ints_from_lane_bits(unsigned bits) {
    const Ints lane_bit = ints(1) << SIMD_LANE_INDEX;
    return ints_equal(ints((int32_t)bits) & lane_bit, lane_bit);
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
#undef SAME_PART
#undef BYTES_PART
#undef UNARY_PART
#undef BINARY_PART
#undef UNARY
#undef BINARY
#endif
