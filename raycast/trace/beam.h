// Up to a tile's worth of rays that are traced together, and what they hit.
#ifndef RAYCAST_TRACE_BEAM_H
#define RAYCAST_TRACE_BEAM_H
#include "raycast/trace/query.h"

// A tile is 8 x 8 blocks of 4 x 4 pixels, and block x + 8 y is a bit of a 64-bit mask. A block's
// rays lie row by row, in as many vectors as they need.
enum {
    RAYCAST_BLOCK_SIDE = 4,
    RAYCAST_BLOCK_RAYS = RAYCAST_BLOCK_SIDE * RAYCAST_BLOCK_SIDE,
    RAYCAST_ROW_BLOCKS = 8,
    RAYCAST_BLOCKS = RAYCAST_ROW_BLOCKS * RAYCAST_ROW_BLOCKS,
    RAYCAST_TILE_SIDE = RAYCAST_ROW_BLOCKS * RAYCAST_BLOCK_SIDE,
    RAYCAST_TILE_RAYS = RAYCAST_BLOCKS * RAYCAST_BLOCK_RAYS,
    // These depend on the code path.
    RAYCAST_VECTOR_ROWS = SIMD_LANES / RAYCAST_BLOCK_SIDE,
    RAYCAST_BLOCK_VECTORS = RAYCAST_BLOCK_RAYS / SIMD_LANES,
    RAYCAST_VECTORS = RAYCAST_TILE_RAYS / SIMD_LANES,
};

static inline int raycast_block_of(int vector) {
    return (int)((unsigned)vector / RAYCAST_BLOCK_VECTORS);
}
static inline uint64_t raycast_block_bit(int vector) {
    return (uint64_t)1 << raycast_block_of(vector);
}
static inline int raycast_vector_left(int vector) {
    return raycast_block_of(vector) % RAYCAST_ROW_BLOCKS * RAYCAST_BLOCK_SIDE;
}
static inline int raycast_vector_top(int vector) {
    return raycast_block_of(vector) / RAYCAST_ROW_BLOCKS * RAYCAST_BLOCK_SIDE +
           vector % RAYCAST_BLOCK_VECTORS * RAYCAST_VECTOR_ROWS;
}
static inline int raycast_vector_at(int x, int y) {
    int block = y / RAYCAST_BLOCK_SIDE * RAYCAST_ROW_BLOCKS + x / RAYCAST_BLOCK_SIDE;
    return block * RAYCAST_BLOCK_VECTORS + y % RAYCAST_BLOCK_SIDE / RAYCAST_VECTOR_ROWS;
}
#define RAYCAST_LANE_X floats_from_ints(SIMD_LANE_INDEX & 3)
#define RAYCAST_LANE_Y floats_from_ints(SIMD_LANE_INDEX >> 2)

// Runs the statement after it for each block in a mask.
#define RAYCAST_EACH_BLOCK(block, blocks)                                                          \
    for (uint64_t block##_rest = (blocks), (block) = 0;                                            \
         block##_rest && ((block) = (uint64_t)__builtin_ctzll(block##_rest), true);                \
         block##_rest &= block##_rest - 1)

// Runs the statement after it for each vector of the blocks in a mask.
#define RAYCAST_EACH_VECTOR(vector, blocks)                                                        \
    for (uint64_t vector##_rest = (blocks); vector##_rest; vector##_rest &= vector##_rest - 1)     \
        for (int(vector) = RAYCAST_BLOCK_VECTORS * __builtin_ctzll(vector##_rest),                 \
            vector##_part = 0;                                                                     \
             vector##_part < RAYCAST_BLOCK_VECTORS; vector##_part++, (vector)++)

static inline uint64_t raycast_row_blocks(uint64_t row) { return (uint64_t)0xff << 8 * row; }

// Runs the statement after it for each row that has some of these blocks.
#define RAYCAST_EACH_ROW(row, blocks)                                                              \
    for (uint64_t row##_rest = (blocks), (row) = 0;                                                \
         row##_rest && ((row) = (uint64_t)__builtin_ctzll(row##_rest) / 8, true);                  \
         row##_rest &= ~raycast_row_blocks(row))

// Pixel (x, y) of the tile looks along forward + (top + y) down + (left + x) right. The three are
// orthogonal, and `forward` has unit length.
typedef struct {
    RaycastOrigin eye;
    float forward[3], right[3], down[3];
    float left, top;
    // Ripples make a ray stray from its own pixel: across and down by between these, in this tile,
    // and by at most `slack` in any.
    float least_stray[2], most_stray[2], slack;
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

// For points that are given from `anchor`. Those not in `lanes` may be anything.
SIMD_INLINE RaycastOrigins raycast_origins_from(const RaycastOrigin *anchor, const Floats points[3],
                                                Ints lanes) {
    RaycastOrigins origins;
    for (int axis = 0; axis < 3; axis++) {
        Floats from_cell = floats_select(lanes, points[axis], floats(0)) + anchor->fraction[axis];
        Ints cells = ints_floor(from_cell);
        origins.cell[axis] = cells + anchor->cell.at[axis];
        origins.fraction[axis] = floats_clamp(from_cell - floats_from_ints(cells),
                                              RAYCAST_FRACTION_STEP, 1 - RAYCAST_FRACTION_STEP);
    }
    return origins;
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
    RaycastOrigins origins[RAYCAST_VECTORS]; // Of parallel rays.
    uint32_t cost[RAYCAST_BLOCKS];           // Tests of boxes and leaves; tracing only adds to it.
    RaycastPinhole pinhole;                  // Parallel rays use only its `forward`.
    uint64_t blocks;                         // Only these are traced.
    bool is_parallel, counts_cost;
    bool is_loose; // Its rays have origins as parallel ones do, but directions of their own.
    // Until this is set, a pinhole's rays are not made yet, and all are searching. A tile of sky
    // thus costs almost nothing. It may still be clear after tracing: then no ray hit anything.
    bool has_rays;
    bool has_coarse;                      // If not, every `detail` is 0, and walks leave it so.
    bool has_shapes;                      // If not, the rest means nothing.
    SimdLaneBits grazed[RAYCAST_VECTORS]; // Lanes that have been in the cell of a fine shape.
    Ints pieces[RAYCAST_VECTORS];         // See piece.h.
} RaycastBeam;

// A solid box larger than a brick is the same at many levels of detail. A walk records the coarsest
// with this flag, and the hit's distance then settles it.
enum { RAYCAST_DETAIL_AT_MOST = 32 };

// A lane that goes on searching is overwritten by its own hit later.
SIMD_INLINE void raycast_note_detail(RaycastBeam *beam, int vector, Ints searching, int detail) {
    if (beam->has_coarse)
        beam->detail[vector] = ints_select(searching, ints(detail), beam->detail[vector]);
}

SIMD_INLINE void raycast_add_cost(RaycastBeam *beam, uint64_t blocks, uint32_t cost) {
    if (__builtin_expect(!beam->counts_cost, 1)) return;
    for (; blocks; blocks &= blocks - 1) beam->cost[__builtin_ctzll(blocks)] += cost;
}

SIMD_INLINE bool raycast_block_is_finished(const RaycastBeam *beam, size_t block) {
    Ints searching = ints(0);
    SIMD_UNROLL
    for (size_t part = 0; part < RAYCAST_BLOCK_VECTORS; part++)
        searching |= beam->rays[RAYCAST_BLOCK_VECTORS * block + part].key;
    return ints_sign_bits(searching) == 0;
}

SIMD_INLINE uint64_t raycast_bit_if_finished(const RaycastBeam *beam, size_t block) {
    return (uint64_t)raycast_block_is_finished(beam, block) << block;
}

// Copies one row of a tile's pixels, of four bytes each. Vector i is at `vectors + i * stride`.
SIMD_INLINE void raycast_copy_row(void *to, const void *vectors, size_t stride, int y) {
    enum { BYTES = 4 * RAYCAST_BLOCK_SIDE };
    const char *from = (const char *)vectors + (size_t)raycast_vector_at(0, y) * stride +
                       (size_t)(y % RAYCAST_VECTOR_ROWS) * BYTES;
    SIMD_UNROLL
    for (size_t block = 0; block < RAYCAST_ROW_BLOCKS; block++)
        memcpy((char *)to + block * BYTES, from + RAYCAST_BLOCK_VECTORS * block * stride, BYTES);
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

// For a loose beam. The directions mean something only in `lanes`.
SIMD_INLINE void raycast_aim_along(RaycastRays *rays, const Floats directions[3], Ints lanes) {
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        // Adding 0 turns -0 into +0.
        rays->direction[axis] = floats_select(lanes, directions[axis] + 0.0f, floats(1));
        rays->inverse[axis] = 1.0f / rays->direction[axis];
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
        ray.direction[axis] = beam->is_parallel && !beam->is_loose
                                  ? beam->pinhole.forward[axis]
                                  : beam->rays[vector].direction[axis][lane];
        ray.inverse[axis] = 1 / ray.direction[axis];
        if (!beam->is_parallel) continue;
        ray.origin.cell.at[axis] = beam->origins[vector].cell[axis][lane];
        ray.origin.fraction[axis] = beam->origins[vector].fraction[axis][lane];
    }
    return ray;
}
#endif
