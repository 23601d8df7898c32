// Finds the material and the light at each of a beam's hits.
//
// Light is worked out for a whole face, and kept in the face cache.
// Only where a shadow's edge crosses a large face, or the light has come through glass, does each
// pixel send its own ray to the sun.
#ifndef RAYCAST_LIGHT_FACES_H
#define RAYCAST_LIGHT_FACES_H
#include "raycast/light/face_table.h"
#include "raycast/light/sunlit.h"
#include "raycast/trace/lanes.h"
#include "svo/light/light.h"

// A cell that is narrower than this in the picture is lit as a slope. Faces a pixel or two wide
// would shimmer as the eye moves.
#define RAYCAST_SMOOTH_PIXELS 2.5f

// How closely light is sampled. It goes by a cell's size in the picture.
typedef enum {
    RAYCAST_DISTANT_CELL, // As a point on a smooth slope.
    RAYCAST_SMALL_FACE,   // Both ways, to blend between them.
    RAYCAST_MEDIUM_FACE,
    RAYCAST_LARGE_FACE,
} RaycastDensity;

// The fields of a RaycastLight.
enum {
    RAYCAST_CORNER_BITS = 7,
    RAYCAST_CORNER_MAX = 127,
    RAYCAST_OPEN_CORNER = 109, // On a plain. An outer edge is brighter.
    RAYCAST_SUNLIT_SHIFT = 4 * RAYCAST_CORNER_BITS,
    RAYCAST_ALL_SUNLIT = 15,
    RAYCAST_TINTED_FACE = 1, // In place of that share. A small face has it for no other reason.
    RAYCAST_MATERIAL_MASK = CORE_MAX_MATERIALS - 1,
    RAYCAST_SUNLIGHT_SHIFT = 16,
    RAYCAST_SUNLIGHT_MAX = 255,
    RAYCAST_HAS_LAMPS = 1 << 24,
    RAYCAST_SKYLIGHT_SHIFT = 25,
    RAYCAST_SKYLIGHT_MAX = 127,
};

// One entry of the face cache.
typedef struct {
    // The material, under a byte for the sunlight of the smooth slope, RAYCAST_HAS_LAMPS, and the
    // slope's skylight.
    uint32_t cell;
    // The square root of the daylight at each corner, under four bits for the share of the face
    // that is sunlit. For a distant cell, its albedo blended with its neighbours'.
    uint32_t face;
} RaycastLight;

typedef struct {
    CoreCell cell;
    int detail, axis, side;
    RaycastDensity density;
    CoreMaterialId shape; // The cell's id if it has a geometry, or else air.
} RaycastFace;

// Where a face is sampled for the sun, along each of its axes.
typedef struct {
    int count;
    float at[6];
} RaycastFaceGrid;

// A small face needs only the share that is lit. A larger one must notice a shadow's edge.
static inline const RaycastFaceGrid *raycast_face_grid(RaycastDensity density) {
    static const RaycastFaceGrid grids[] = {
        [RAYCAST_SMALL_FACE] = {2, {0.25f, 0.75f}},
        [RAYCAST_MEDIUM_FACE] = {3, {0.03f, 0.5f, 0.97f}},
        [RAYCAST_LARGE_FACE] = {5, {0.002f, 0.25f, 0.5f, 0.75f, 0.998f}},
    };
    return &grids[density];
}

static inline CoreCell raycast_front_cell(const RaycastFace *face) {
    // Not by indexing the cell, since reading it whole would then wait for that store.
    const int32_t step = face->side * (1 << face->detail);
    return core_cell_add(face->cell, core_cell(step * (face->axis == 0), step * (face->axis == 1),
                                               step * (face->axis == 2)));
}

// A face's light while its sun rays are queued.
typedef struct {
    RaycastLight light;
    float slope_sunlight;
    RaycastSunlit slope_lit, face_lit;
    uint8_t face_rays;
    bool is_distant, is_small;
    bool is_unsampled; // So each of its pixels must ask.
} RaycastLightDraft;

// The faces that a beam hit, by ray: see face_table.h.
enum { RAYCAST_DRAFT_SLOTS = 2 * RAYCAST_TILE_RAYS };
typedef struct {
    uint64_t seals[RAYCAST_TILE_RAYS]; // 0 for no hit, or for one too far off to have a key.
    uint32_t places[RAYCAST_TILE_RAYS];
    // All of a vector's rays hit the face that all those of the last vector with a hit did. It
    // then has no seals or places.
    bool repeats[RAYCAST_VECTORS];
    // The other vectors with a hit, by whether all their rays hit one face.
    uint8_t alike[RAYCAST_VECTORS], mixed[RAYCAST_VECTORS];
    size_t alike_count, mixed_count;
    uint8_t fresh[RAYCAST_VECTORS]; // Both of those, in their order in the tile.
    // Of the faces that the cache lacks.
    RaycastLightDraft drafts[RAYCAST_TILE_RAYS];
    uint16_t draft_of_hash[RAYCAST_DRAFT_SLOTS];
} RaycastFaceList;

// What a surface has besides if it is on a shape. Each field is for the lanes that say so.
typedef struct {
    Floats depth;     // In its cell, along its axis. This is for every lane.
    Floats normal[3]; // On a slope, of unit length,
    Floats cosine;    // and that of its angle to the ray, if there are textures.
    Ints material, tile_face;
    Floats tile_place[2];
} RaycastShapedSurface;

// A vector of hits, ready to shade.
typedef struct {
    Ints albedo;     // See render/look.h.
    Ints cell, face; // The two words of RaycastLight.
    Ints axis;
    Ints looks_up_axis; // A mask.
    Floats u, v;        // Across the face, from 0 to 1.
    Floats smoothness;  // 0 to light it as a face, and 1 as a slope.
    Floats grain;       // From 0 to 1: how far the face is large enough to show a texture.
    Ints density;
    SimdLaneBits under_object;             // Lanes in an object's shadow.
    SimdLaneBits has_own_ray;              // Lanes that sent a ray to the sun,
    RaycastSunlit own_ray_lit[SIMD_LANES]; // and what each found.
    bool is_tinted;                        // If not, none of those is.
    bool has_local, has_heat;              // If not, the field of that name means nothing.
    SimdLaneBits on_shape, on_slope, has_own_material, has_own_tile;
    Floats local[3]; // From lamps and carried lights.
    Floats heat;
    RaycastShapedSurface shape;
} RaycastSurface;

#define RAYCAST_OFF_SHAPE 0x1p-11f // How far from a shape a ray starts, along its face's axis.

// Keeps a coordinate off the edges of its face.
SIMD_INLINE Floats raycast_within_face(Floats at) {
    const float margin = 0x1p-10f;
    return floats_clamp(at, margin, 1 - margin);
}

// From its cell's corner.
SIMD_INLINE void raycast_point_in_cell(const RaycastSurface *surface, Floats point[3]) {
    const Floats across[3] = {surface->u, raycast_if_z(surface->axis, surface->v, surface->u),
                              surface->v};
    const Floats depth =
        surface->on_shape ? surface->shape.depth : raycast_where(surface->looks_up_axis, floats(1));
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        point[axis] = floats_select(ints_equal(surface->axis, ints(axis)), depth, across[axis]);
}

// Moves back the origins of the lanes whose faces lie inside their cells.
SIMD_INLINE void raycast_start_within_cells(const RaycastHits *hits, const RaycastSurface *surface,
                                            RaycastOrigins *origins) {
    const Floats depth =
        surface->shape.depth + floats_select(surface->looks_up_axis, floats(RAYCAST_OFF_SHAPE),
                                             floats(-RAYCAST_OFF_SHAPE));
    const Ints is_within = floats_less(floats(0), depth) & floats_less(depth, floats(1));
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Ints moves = is_within & ints_equal(surface->axis, ints(axis));
        origins->cell[axis] = ints_select(moves, hits->cell[axis], origins->cell[axis]);
        origins->fraction[axis] = floats_select(moves, depth, origins->fraction[axis]);
    }
}

// For rays that leave the surface. As raycast_origin_on_face.
SIMD_INLINE RaycastOrigins raycast_origins_off(const RaycastHits *hits,
                                               const RaycastSurface *surface) {
    RaycastOrigins origins;
    const Floats outside = floats_select(surface->looks_up_axis, floats(RAYCAST_OFF_LATTICE),
                                         floats(1 - RAYCAST_FRACTION_STEP));
    const Floats across[3] = {surface->u, raycast_if_z(surface->axis, surface->v, surface->u),
                              surface->v};
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Ints is_normal = ints_equal(surface->axis, ints(axis));
        origins.cell[axis] = hits->cell[axis] + (is_normal & (~surface->looks_up_axis | 1));
        origins.fraction[axis] = floats_select(is_normal, outside, across[axis]);
    }
    if (surface->on_shape) raycast_start_within_cells(hits, surface, &origins);
    return origins;
}

static inline RaycastFace raycast_face_of_ray(const RaycastBeam *beam,
                                              const RaycastSurface *surfaces, int ray) {
    int vector = ray / SIMD_LANES, lane = ray % SIMD_LANES;
    return (RaycastFace){
        .cell = raycast_cell_in_lane(beam->hits[vector].cell, lane),
        .detail = beam->detail[vector][lane],
        .axis = surfaces[vector].axis[lane],
        .side = surfaces[vector].looks_up_axis[lane] ? 1 : -1,
        .density = (RaycastDensity)surfaces[vector].density[lane],
        .shape =
            (CoreMaterialId)(beam->has_shapes ? (uint32_t)beam->pieces[vector][lane] >> 16 : 0)};
}

// Equal for rays that hit the same full-detail cell in the same way.
typedef struct {
    Ints of[4];
} RaycastFaceWords;

SIMD_INLINE RaycastFaceWords raycast_face_words(const RaycastBeam *beam, int vector,
                                                const RaycastSurface *surface) {
    const Ints *cell = beam->hits[vector].cell;
    const Uints rest =
        (Uints)surface->axis | (Uints)surface->density << 2 | (Uints)beam->detail[vector] << 4;
    return (RaycastFaceWords){{cell[0], cell[1], cell[2], (Ints)rest ^ surface->looks_up_axis}};
}

// Those of `lanes` that hit the same face as the first of them.
SIMD_INLINE unsigned raycast_lanes_on_one_face(const RaycastBeam *beam, int vector,
                                               const RaycastSurface *surface, unsigned lanes) {
    const int first = __builtin_ctz(lanes);
    const RaycastFaceWords words = raycast_face_words(beam, vector, surface);
    Ints differs = ints(0);
    SIMD_UNROLL
    for (int word = 0; word < 4; word++) differs |= words.of[word] ^ words.of[word][first];
    return lanes & ints_sign_bits(ints_equal(differs, ints(0)));
}
#endif
