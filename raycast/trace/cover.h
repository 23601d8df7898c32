// Which blocks of a beam each of eight boxes may cover.
#ifndef RAYCAST_TRACE_COVER_H
#define RAYCAST_TRACE_COVER_H
#include "core/simd/simd_eight.h"

// The lower and upper 32 bits of each of eight boxes' masks of blocks.
typedef struct {
    Ints8 words[2];
} RaycastCover;

SIMD_INLINE uint64_t raycast_covered_by(const RaycastCover *cover, int box) {
    return (uint32_t)cover->words[0][box] | (uint64_t)(uint32_t)cover->words[1][box] << 32;
}

// The boxes that cover any of these blocks.
SIMD_INLINE unsigned raycast_covering(const RaycastCover *cover, uint64_t blocks) {
    Ints8 wanted = (cover->words[0] & (int32_t)(uint32_t)blocks) |
                   (cover->words[1] & (int32_t)(uint32_t)(blocks >> 32));
    return ints8_sign_bits(ints8_equal(wanted, ints8(0))) ^ 0xff;
}
#endif
