// A carried light looks round itself, and what it sees is its shadow map.
#ifndef RAYCAST_LIGHT_SHADOW_MAP_H
#define RAYCAST_LIGHT_SHADOW_MAP_H
#include "raycast/trace/near_boxes.h"
#include "render/casters.h"

enum {
    RAYCAST_MAP_SIDE = 2 * RAYCAST_TILE_SIDE,
    RAYCAST_MAP_FACES = 6, // -X, +X, -Y, +Y, -Z, +Z
    RAYCAST_MAP_FAR = 255,
};

// What a map is rasterised from. It holds while the light stays in one cell of an unchanged world.
typedef struct {
    bool is_known, is_listed;
    CoreBox limits; // Of the query.
    RaycastNearBoxes boxes;
} RaycastSurroundings;

// A cube of distances to the nearest opaque cell or object, in 255ths of the range. A face's
// columns run up Z if it looks along X and otherwise up X; its rows run up Z if it looks along Y
// and otherwise up Y. Its outermost texels lie on the cube's edges. A word holds a texel in its
// lowest byte, then the next in the row, then the two in the next row, so filtering takes one load.
typedef struct {
    uint32_t quads[RAYCAST_MAP_FACES][RAYCAST_MAP_SIDE * RAYCAST_MAP_SIDE];
    CoreLight light;
    int side; // The texels in use along each edge: half, for a light that is small in the picture.
    uint64_t changes_seen, casters_hash;
    bool is_drawn[RAYCAST_MAP_FACES];            // Each part.
    RaycastBlockers blockers[RAYCAST_MAP_FACES]; // They hold all that each face shows.
    RaycastSurroundings surroundings;
} RaycastShadowMap;

static inline int raycast_map_column_axis(int axis) { return axis == 0 ? 2 : 0; }
static inline int raycast_map_row_axis(int axis) { return axis == 1 ? 2 : 1; }

// In texels, from the middle of a face to the cube's edge.
static inline float raycast_half_side(int side) { return (float)(side - 1) / 2; }
static inline float raycast_map_half_side(const RaycastShadowMap *map) {
    return raycast_half_side(map->side);
}

// Draws one part of a map unless it is drawn already, or the tracer's reader starves. There are as
// many parts as faces, for threads to share; a map that is quickly drawn is all in the first. The
// tracer is prepared for `reach`.
typedef void RaycastMapKernel(RaycastTracer *tracer, CoreBox reach, const RenderCasters *casters,
                              RaycastShadowMap *map, int part);
RaycastMapKernel raycast_draw_shadow_map_portable, raycast_draw_shadow_map_avx2,
    raycast_draw_shadow_map_avx512;

// Where a vector of points lies in a map.
typedef struct {
    Ints index, depth;
    Floats across, down; // From that texel towards the next.
} RaycastMapPlace;

// A point is given from the light: along the face's columns and rows, and how far ahead it is.
SIMD_INLINE void raycast_place_on_face(const RaycastShadowMap *map, Ints face, Floats across,
                                       Floats down, Floats ahead, RaycastMapPlace *place) {
    float half = raycast_map_half_side(map);
    Floats scale = half / floats_max(ahead, floats(1e-6f));
    Floats u = floats_clamp(across * scale + half, 0, 2 * half);
    Floats v = floats_clamp(down * scale + half, 0, 2 * half);
    Ints column = ints_truncate(u), row = ints_truncate(v);
    place->index = (face * RAYCAST_MAP_SIDE + row) * RAYCAST_MAP_SIDE + column;
    place->across = u - floats_from_ints(column);
    place->down = v - floats_from_ints(row);
}

SIMD_INLINE void raycast_place_in_map(const RaycastShadowMap *map, const Floats point[3],
                                      RaycastMapPlace *place) {
    Floats x = floats_abs(point[0]), y = floats_abs(point[1]), z = floats_abs(point[2]);
    Floats aside = floats_max(y, z);
    Ints along_x = floats_less_equal(aside, x), along_y = ~along_x & floats_less_equal(z, y);
    Floats major = floats_select(along_x, point[0], floats_select(along_y, point[1], point[2]));
    // Twice the axis, and 1 more if the point lies up it.
    Ints face = 5 + (along_x & -4) + (along_y & -2) + ((Ints)major >> 31);
    raycast_place_on_face(map, face, floats_select(along_x, point[2], point[0]),
                          floats_select(along_y, point[2], point[1]), floats_max(aside, x), place);
}

SIMD_INLINE Ints raycast_map_depth(const RaycastShadowMap *map, Floats distance) {
    const float bias = 0.97f; // Or rounding would let a surface shadow itself.
    return ints_truncate(floats_min(distance, floats(map->light.range)) *
                         (bias * RAYCAST_MAP_FAR / map->light.range));
}

// Many lights' maps do not fit in the nearer caches. A vector's ends cover most of its lines.
SIMD_INLINE void raycast_prefetch_place(const RaycastShadowMap *map, const RaycastMapPlace *place) {
    const uint32_t *quads = (const uint32_t *)map->quads;
    __builtin_prefetch(&quads[place->index[0]]);
    __builtin_prefetch(&quads[place->index[SIMD_LANES - 1]]);
}

// The share of the four nearest texels that see past the points.
SIMD_INLINE Floats raycast_map_sees_past(const RaycastShadowMap *map,
                                         const RaycastMapPlace *place) {
    const Uints quads = (Uints)ints_gather(map->quads, &place->index);
    const Floats weights[2] = {1.0f - place->across, place->across};
    Floats sees[4];
    SIMD_UNROLL
    for (int texel = 0; texel < 4; texel++)
        sees[texel] = raycast_where(ints_less(place->depth, (Ints)(quads >> 8 * texel & 0xff)),
                                    weights[texel % 2]);
    return floats_mix(sees[0] + sees[1], sees[2] + sees[3], place->down);
}
#endif
