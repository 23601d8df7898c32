// Bounds round the blocks of a beam of parallel rays.
//
// A ray misses a box if one of its nine measures is above the box's. The first three are the cross
// product of its origin with the direction, which is the same all along the ray; the next three are
// their negatives; and the last three are how far along each axis its first cell lies. Those are
// exact, so a ray that leaves a surface is not near what lies under it.
#ifndef RAYCAST_TRACE_HEXAGONS_H
#define RAYCAST_TRACE_HEXAGONS_H
#include "raycast/trace/descent.h"

enum { RAYCAST_MEASURES = 9, RAYCAST_ROWS = 8 };

// Row r is blocks 8 r to 8 r + 7. Each measure is the least over the rays that are searching.
typedef struct {
    Floats8 of_blocks[RAYCAST_ROWS][RAYCAST_MEASURES];
    Floats8 of_rows[RAYCAST_MEASURES];
    float direction[3];
    int octant;   // A bit for each axis that the rays run down.
    float spread; // How far the origins lie from the anchor, at most.
} RaycastHexagons;

// The anchor is the cell of `first`, which is one of the rays.
#define raycast_bound_blocks SIMD_NAME(raycast_bound_blocks)
void raycast_bound_blocks(RaycastHexagons *hexagons, const RaycastBeam *beam,
                          const RaycastRay *first, uint64_t blocks);

// The greatest measures of any point in each child's box.
SIMD_INLINE void raycast_measure_children(const RaycastHexagons *hexagons, CoreCell anchor,
                                          const RaycastNode *node, const RaycastChildren *children,
                                          Floats8 greatest[RAYCAST_MEASURES]) {
    Floats8 low[3], high[3];
    float farthest = 3 * (hexagons->spread + (float)(1 << node->level));
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = floats8_from_ints(children->low[axis]);
        high[axis] = floats8_from_ints(children->high[axis]);
        farthest += fabsf((float)(node->origin.at[axis] - anchor.at[axis]));
        greatest[6 + axis] =
            hexagons->octant >> axis & 1 ? -low[axis] : floats8_from_ints(children->high[axis] - 1);
    }
    const float padding = farthest * 0x1p-18f;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const int u = raycast_u_axis(axis), v = raycast_v_axis(axis);
        float u_step = 0.5f * hexagons->direction[u], v_step = 0.5f * hexagons->direction[v];
        Floats8 middle = (high[u] + low[u]) * v_step - (high[v] + low[v]) * u_step;
        Floats8 radius =
            (high[u] - low[u]) * fabsf(v_step) + (high[v] - low[v]) * fabsf(u_step) + padding;
        greatest[axis] = middle + radius;
        greatest[3 + axis] = radius - middle;
    }
}

// Bit 8 r + c says that child c is near row r, for the rows that have some of these blocks.
SIMD_INLINE uint64_t raycast_rows_near(const RaycastHexagons *hexagons,
                                       const Floats8 greatest[RAYCAST_MEASURES], uint64_t blocks) {
    uint64_t near = 0;
    RAYCAST_EACH_ROW (row, blocks) {
        Ints8 misses = ints8(0);
        SIMD_UNROLL
        for (int index = 0; index < RAYCAST_MEASURES; index++)
            misses |= floats8_less(greatest[index], floats8(hexagons->of_rows[index][row]));
        near |= (uint64_t)(ints8_sign_bits(misses) ^ 0xff) << 8 * row;
    }
    return near;
}

static inline unsigned raycast_children_near(uint64_t rows_near) {
    for (int shift = 32; shift >= 8; shift /= 2) rows_near |= rows_near >> shift;
    return rows_near & 0xff;
}

static inline uint64_t raycast_blocks_in_rows_near(uint64_t rows_near, int child) {
    return (rows_near >> child & 0x0101010101010101) * 0xff;
}

// Those of the blocks that are near one child.
SIMD_INLINE uint64_t raycast_blocks_near(const RaycastHexagons *hexagons,
                                         const Floats8 greatest[RAYCAST_MEASURES], int child,
                                         uint64_t blocks) {
    uint64_t missing = 0;
    RAYCAST_EACH_ROW (row, blocks) {
        Ints8 misses = ints8(0);
        SIMD_UNROLL
        for (int index = 0; index < RAYCAST_MEASURES; index++)
            misses |=
                floats8_less(floats8(greatest[index][child]), hexagons->of_blocks[row][index]);
        missing |= (uint64_t)ints8_sign_bits(misses) << 8 * row;
    }
    return blocks & ~missing;
}
#endif
