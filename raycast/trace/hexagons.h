// Bounds round parallel rays, and round their blocks. Seen along the rays, a box is a hexagon.
//
// A ray has six measures. Three are the cross product of its origin with the direction, which is
// the same all along the ray, and a box has a range of each. The others are how far along each axis
// its first cell lies, and a box has a limit to each. Those are exact unless the rays lie very far
// apart, so a ray that leaves a surface is not near what lies under it.
//
// Measures are rounded to 15 bits, two to a word. Three words hold all six, and two more hold the
// first two words' complements, so that a ray misses a box if any half of its five is the greater.
#ifndef RAYCAST_TRACE_HEXAGONS_H
#define RAYCAST_TRACE_HEXAGONS_H
#include "raycast/trace/cover.h"
#include "raycast/trace/descent.h"

enum { RAYCAST_RAY_WORDS = 3, RAYCAST_BOUND_WORDS = 5 };
enum { RAYCAST_MEASURE_ZERO = 0x4000, RAYCAST_MEASURE_MAX = 0x7fff, RAYCAST_WORD_MAX = 0x7fff7fff };

// A bound is the least of each half, over the rays that were searching at the start.
typedef struct {
    Ints of_rays[RAYCAST_VECTORS][RAYCAST_RAY_WORDS];
    int32_t of_blocks[RAYCAST_BOUND_WORDS][RAYCAST_BLOCKS];
    int32_t of_beam[RAYCAST_BOUND_WORDS];
    float steps[3]; // The direction, scaled to give a cross product in a measure's units.
    float scale;    // Of those.
    int cell_shift; // From cells to a measure's units.
    int octant;     // A bit for each axis that the rays run down.
    int32_t spread; // No origin's cell lies farther than this from the anchor on any axis.
} RaycastHexagons;

// The anchor is the cell of `first`, which is one of the rays.
#define raycast_bound_blocks SIMD_NAME(raycast_bound_blocks)
void raycast_bound_blocks(RaycastHexagons *hexagons, const RaycastBeam *beam,
                          const RaycastRay *first, uint64_t blocks);

// The greatest words of any point in each of eight boxes.
typedef struct {
    Ints8 words[RAYCAST_BOUND_WORDS];
} RaycastBoxWords;

SIMD_INLINE Ints8 raycast_measure_from(Floats8 real) {
    return ints8_truncate(floats8_clamp(real, 0, RAYCAST_MEASURE_MAX));
}

// The boxes are given from the anchor, and no point of them is farther than `farthest` from a ray's
// origin.
SIMD_INLINE void raycast_measure_boxes(const RaycastHexagons *hexagons, const Ints8 low[3],
                                       const Ints8 high[3], float farthest,
                                       RaycastBoxWords *boxes) {
    Floats8 centre[3], half[3]; // Both doubled.
    Ints8 start[3], most[3], least[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        centre[axis] = floats8_from_ints(high[axis]) + floats8_from_ints(low[axis]);
        half[axis] = floats8_from_ints(high[axis]) - floats8_from_ints(low[axis]);
        const Ints8 last = hexagons->octant >> axis & 1 ? -low[axis] : high[axis] - 1;
        start[axis] =
            ints8_min(ints8_max((last >> hexagons->cell_shift) + RAYCAST_MEASURE_ZERO, ints8(0)),
                      ints8(RAYCAST_MEASURE_MAX));
    }
    const Floats8 padding = floats8(farthest * 0x1p-18f * hexagons->scale + 1);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const int u = raycast_u_axis(axis), v = raycast_v_axis(axis);
        const float u_step = 0.5f * hexagons->steps[u], v_step = 0.5f * hexagons->steps[v];
        const Floats8 middle = centre[u] * v_step - centre[v] * u_step;
        const Floats8 radius = half[u] * fabsf(v_step) + half[v] * fabsf(u_step) + padding;
        most[axis] = raycast_measure_from(radius + middle + (float)RAYCAST_MEASURE_ZERO);
        least[axis] = raycast_measure_from(radius - middle + (float)RAYCAST_MEASURE_ZERO);
    }
    boxes->words[0] = most[0] | most[1] << 16;
    boxes->words[1] = most[2] | start[0] << 16;
    boxes->words[2] = start[1] | start[2] << 16;
    boxes->words[3] = least[0] | least[1] << 16;
    boxes->words[4] = least[2] | RAYCAST_MEASURE_MAX << 16;
}

// One box's words, ready for many vectors.
typedef struct {
    Ints words[RAYCAST_BOUND_WORDS];
} RaycastHexagon;

SIMD_INLINE RaycastHexagon raycast_hexagon_of(const RaycastBoxWords *boxes, int box) {
    RaycastHexagon hexagon;
    SIMD_UNROLL
    for (int word = 0; word < RAYCAST_BOUND_WORDS; word++)
        hexagon.words[word] = ints(boxes->words[word][box]);
    return hexagon;
}

// The sign says that a ray surely misses the box. A borrow between the halves of a word does no
// harm, since the lower half then has its sign set already.
SIMD_INLINE Ints raycast_rays_miss(const RaycastHexagons *hexagons, const RaycastHexagon *box,
                                   size_t vector) {
    const Ints *words = hexagons->of_rays[vector];
    Ints gaps = box->words[2] - words[2];
    SIMD_UNROLL
    for (int word = 0; word < 2; word++) {
        const Uints opposite = (Uints)box->words[RAYCAST_RAY_WORDS + word] - RAYCAST_WORD_MAX;
        gaps |= (box->words[word] - words[word]) | (Ints)(opposite + (Uints)words[word]);
    }
    return gaps | (Ints)((Uints)gaps << 16);
}

// A mask of the boxes that are near a bound, whose words lie `stride` apart.
SIMD_INLINE Ints8 raycast_boxes_near(const RaycastBoxWords *boxes, const int32_t *bound,
                                     size_t stride) {
    Ints8 gaps = ints8(0);
    SIMD_UNROLL
    for (size_t word = 0; word < RAYCAST_BOUND_WORDS; word++)
        gaps |= boxes->words[word] - bound[word * stride];
    return ints8_equal(gaps & ~RAYCAST_WORD_MAX, ints8(0));
}

// Which of a few blocks each box is near.
SIMD_INLINE void raycast_cover_few_blocks(const RaycastHexagons *hexagons,
                                          const RaycastBoxWords *boxes, uint64_t blocks,
                                          RaycastCover *cover) {
    Ints8 lower = ints8(0), upper = ints8(0);
    RAYCAST_EACH_BLOCK (block, blocks) {
        const Ints8 near =
            raycast_boxes_near(boxes, &hexagons->of_blocks[0][block], RAYCAST_BLOCKS);
        const uint64_t bit = (uint64_t)1 << block;
        lower |= near & (int32_t)(uint32_t)bit;
        upper |= near & (int32_t)(uint32_t)(bit >> 32);
    }
    *cover = (RaycastCover){{lower, upper}};
}

// All the blocks that one box is near.
SIMD_INLINE uint64_t raycast_blocks_near(const RaycastHexagons *hexagons,
                                         const RaycastHexagon *box) {
    uint64_t missing = 0;
    SIMD_UNROLL
    for (int first = 0; first < RAYCAST_BLOCKS; first += SIMD_LANES) {
        Ints gaps = ints(0);
        SIMD_UNROLL
        for (int word = 0; word < RAYCAST_BOUND_WORDS; word++)
            gaps |= box->words[word] - ints_load(&hexagons->of_blocks[word][first]);
        missing |= (uint64_t)ints_sign_bits(gaps | (Ints)((Uints)gaps << 16)) << first;
    }
    return ~missing;
}
#endif
