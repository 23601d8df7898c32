// Up to a tile's worth of rays that are traced together, and what they hit.
#ifndef RAYCAST_TRACE_BEAM_H
#define RAYCAST_TRACE_BEAM_H
#include "raycast/trace/query.h"

// A tile is 8 x 8 blocks of 4 x 4 pixels, and a block is two vectors of 4 x 2. Block x + 8 y is a
// bit of a 64-bit mask, and holds vectors 2 * block and 2 * block + 1.
enum { RAYCAST_TILE_SIDE = 32, RAYCAST_VECTORS = 128, RAYCAST_TILE_RAYS = 1024 };

static inline int raycast_vector_left(int vector) { return vector / 2 % 8 * 4; }
static inline int raycast_vector_top(int vector) { return vector / 16 * 4 + vector % 2 * 2; }
static inline int raycast_vector_at(int x, int y) { return y / 4 * 16 + y / 2 % 2 + x / 4 * 2; }
#define RAYCAST_LANE_X ((Floats){0, 1, 2, 3, 0, 1, 2, 3})
#define RAYCAST_LANE_Y ((Floats){0, 0, 0, 0, 1, 1, 1, 1})

// Runs the statement after it for each vector of the blocks in a mask.
#define RAYCAST_EACH_VECTOR(vector, blocks)                                                        \
    for (uint64_t vector##_rest = (blocks); vector##_rest; vector##_rest &= vector##_rest - 1)     \
        for (int(vector) = 2 * __builtin_ctzll(vector##_rest), vector##_half = 0;                  \
             vector##_half < 2; vector##_half++, (vector)++)

static inline uint64_t raycast_block_bit(int vector) { return (uint64_t)1 << (vector >> 1); }

// Pixel (x, y) of the tile looks along forward + (top + y) down + (left + x) right. The three are
// orthogonal, and `forward` has unit length.
typedef struct {
    RaycastOrigin eye;
    float forward[3], right[3], down[3];
    float left, top;
    float slack; // A ray may stray this many pixels from its own.
} RaycastPinhole;

typedef struct {
    Floats direction[3], inverse[3];
    Ints key; // RAYCAST_NO_HIT while the ray is searching.
} RaycastRays;

typedef struct {
    Ints cell[3];
    Floats fraction[3];
} RaycastOrigins;

SIMD_INLINE void raycast_set_origin(RaycastOrigins *origins, int lane,
                                    const RaycastOrigin *origin) {
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        origins->cell[axis][lane] = origin->cell.at[axis];
        origins->fraction[axis][lane] = origin->fraction[axis];
    }
}

// In a lane that hit nothing, `distance` is infinite and the rest means nothing.
typedef struct {
    Ints cell[3];    // The full-detail cell that the ray entered.
    Floats distance; // In cells; 0 for a ray that starts inside.
} RaycastHits;

typedef struct {
    RaycastRays rays[RAYCAST_VECTORS];
    RaycastHits hits[RAYCAST_VECTORS];
    Ints detail[RAYCAST_VECTORS];            // The level of detail of each hit.
    RaycastOrigins origins[RAYCAST_VECTORS]; // Of parallel rays, which share one direction.
    uint32_t cost[RAYCAST_VECTORS];          // Tests of boxes and leaves; tracing only adds to it.
    RaycastPinhole pinhole;                  // Of the others.
    uint64_t blocks;                         // Only these are traced.
    bool is_parallel, counts_cost;
    // Until this is set, a pinhole's rays are not made yet, and all are searching. A tile of sky
    // thus costs almost nothing. It may still be clear after tracing: then no ray hit anything.
    bool has_rays;
    bool has_coarse; // If not, every `detail` is 0, and walks leave it so.
} RaycastBeam;

// A solid box larger than a brick is the same at many levels of detail. A walk records the coarsest
// with this flag, and the hit's distance then settles it.
enum { RAYCAST_DETAIL_AT_MOST = 32 };

// A lane that goes on searching is overwritten by its own hit later.
SIMD_INLINE void raycast_note_detail(RaycastBeam *beam, int vector, Ints searching, int detail) {
    if (beam->has_coarse)
        beam->detail[vector] = ints_select(searching, ints(detail), beam->detail[vector]);
}

SIMD_INLINE void raycast_aim(RaycastRays *rays, const RaycastPinhole *pinhole, Floats x, Floats y) {
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        rays->direction[axis] =
            (pinhole->forward[axis] + (pinhole->top + y) * pinhole->down[axis]) +
            (pinhole->left + x) * pinhole->right[axis];
        rays->inverse[axis] = 1.0f / rays->direction[axis]; // Infinity never crosses a plane.
    }
}

// Makes a pinhole's rays, if they are not made yet.
#define raycast_beam_make_rays SIMD_NAME(raycast_beam_make_rays)
void raycast_beam_make_rays(RaycastBeam *beam);

SIMD_INLINE RaycastOrigins raycast_beam_origins(const RaycastBeam *beam, int vector) {
    if (beam->is_parallel) return beam->origins[vector];
    RaycastOrigins origins;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        origins.cell[axis] = ints(beam->pinhole.eye.cell.at[axis]);
        origins.fraction[axis] = floats(beam->pinhole.eye.fraction[axis]);
    }
    return origins;
}

// One lane of a beam.
typedef struct {
    RaycastOrigin origin;
    float direction[3], inverse[3];
} RaycastRay;

static inline RaycastRay raycast_beam_ray(const RaycastBeam *beam, int vector, int lane) {
    RaycastRay ray = {.origin = beam->pinhole.eye};
    for (int axis = 0; axis < 3; axis++) {
        ray.direction[axis] = beam->rays[vector].direction[axis][lane];
        ray.inverse[axis] = beam->rays[vector].inverse[axis][lane];
        if (!beam->is_parallel) continue;
        ray.origin.cell.at[axis] = beam->origins[vector].cell[axis][lane];
        ray.origin.fraction[axis] = beam->origins[vector].fraction[axis][lane];
    }
    return ray;
}
#endif
