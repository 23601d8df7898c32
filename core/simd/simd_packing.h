// Packs the chosen lanes of vectors together, in their order, so that a queue has no gaps.
#ifndef CORE_SIMD_SIMD_PACKING_H
#define CORE_SIMD_SIMD_PACKING_H
#include "core/simd/simd.h"

typedef struct {
#if defined(SIMD_AVX2) || defined(SIMD_AVX512)
    Ints order;
#endif
    unsigned lanes;
    int count;
} SimdPacking;

SIMD_INLINE SimdPacking simd_packing(unsigned lanes) {
#if defined(SIMD_AVX512)
    return (SimdPacking){
        (Ints)_mm512_maskz_compress_epi32((__mmask16)lanes, (__m512i)SIMD_LANE_INDEX), lanes,
        __builtin_popcount(lanes)};
#elif defined(SIMD_AVX2)
    // The places of a nibble's bits, a byte each. PEXT would do, but is very slow before Zen 3.
    static const uint32_t places[16] = {0,     0,       1,       0x100,    2,     0x200,
                                        0x201, 0x20100, 3,       0x300,    0x301, 0x30100,
                                        0x302, 0x30200, 0x30201, 0x3020100};
    const uint64_t upper = (uint64_t)(places[lanes >> 4] + 0x04040404)
                           << 8 * __builtin_popcount(lanes & 15);
    const __m128i bytes = _mm_cvtsi64_si128((int64_t)(places[lanes & 15] | upper));
    return (SimdPacking){(Ints)_mm256_cvtepu8_epi32(bytes), lanes, __builtin_popcount(lanes)};
#else
    int count = 0;
    SIMD_UNROLL
    for (int lane = 0; lane < SIMD_LANES; lane++) count += (int)(lanes >> lane & 1);
    return (SimdPacking){lanes, count};
#endif
}

// It may write a whole vector, with anything after the chosen lanes.
SIMD_INLINE void ints_store_packed(void *to, Ints v, SimdPacking packing) {
#if defined(SIMD_AVX512)
    ints_store(to, (Ints)_mm512_permutexvar_epi32((__m512i)packing.order, (__m512i)v));
#elif defined(SIMD_AVX2)
    ints_store(to, (Ints)_mm256_permutevar8x32_epi32((__m256i)v, (__m256i)packing.order));
#else
    char *next = to;
    SIMD_UNROLL
    for (int lane = 0; lane < SIMD_LANES; lane++) {
        const int32_t word = v[lane];
        memcpy(next, &word, sizeof word);
        next += sizeof word * (packing.lanes >> lane & 1);
    }
#endif
}

SIMD_INLINE void floats_store_packed(float *to, Floats v, SimdPacking packing) {
    ints_store_packed(to, (Ints)v, packing);
}
#endif
