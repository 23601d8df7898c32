// What the cells within four steps of a point say about its light: how much sky it sees, and which
// way the ground slopes when seen from afar.
#ifndef RAYCAST_LIGHT_SURROUND_H
#define RAYCAST_LIGHT_SURROUND_H
#include "raycast/trace/tracer.h"

enum { RAYCAST_BALL_RADIUS = 3, RAYCAST_BALL_SIDE = 2 * RAYCAST_BALL_RADIUS + 1 };
enum { RAYCAST_OCCLUSION_RAYS = 8 }; // In each of the four octants in front of a face.

typedef struct {
    // In the 4 x 4 x 4 cells of each octant round a lattice point: the cells that a ray crosses, by
    // the face's axis.
    SvoMask rays[3][8][RAYCAST_OCCLUSION_RAYS];
    uint16_t ball[RAYCAST_BALL_SIDE][8]; // Round a cell: bit x of [y][z], from its lowest corner.
    IntQuad steps[SVO_LEAF_CELLS];       // As raycast_steps_to,
    uint32_t slot_steps[SVO_LEAF_CELLS]; // and what that adds to raycast_memo_slot.
} RaycastShapes;

void raycast_shapes_init(RaycastShapes *shapes);

// The opaque cells of a leaf and its 26 neighbours.
typedef struct {
    CoreCell origin;         // Of the middle leaf.
    int detail;              // -1 if unused.
    SvoMask leaves[3][3][3]; // By z, y and x.
    // With the shapes that are half full, if `has_shapes`. Not known until a cube's corner asks.
    bool knows_shapes, has_shapes;
    SvoMask with_shapes[3][3][3];
    // The same cells, once a slope needs them: bit x of [y][z].
    bool has_leaves, has_rows;
    uint16_t rows[12][12];
} RaycastNeighbourhood;

enum { RAYCAST_NEIGHBOURHOOD_MEMO = 128, RAYCAST_CELL_MEMO = 1024 };

// One thread's memory of what it lately read.
typedef struct {
    const RaycastShapes *shapes;
    RaycastTracer *tracer;
    RaycastNeighbourhood neighbourhoods[RAYCAST_NEIGHBOURHOOD_MEMO];
    IntQuad cells[RAYCAST_CELL_MEMO]; // See raycast_cell_key. A detail of -1 is unused.
    CoreMaterialId materials[RAYCAST_CELL_MEMO];
} RaycastSurround;

void raycast_surround_reset(RaycastSurround *surround, const RaycastShapes *shapes,
                            RaycastTracer *tracer);

static inline uint32_t raycast_memo_slot(CoreCell origin, int level) {
    return (uint32_t)(origin.x >> level) + 37 * (uint32_t)(origin.z >> level) +
           405 * (uint32_t)(origin.y >> level) + 433 * (uint32_t)level;
}

// Its place in cells of its level of detail, and that level.
SIMD_INLINE IntQuad raycast_cell_key(CoreCell cell, int detail) {
    return (IntQuad){cell.x >> detail, cell.y >> detail, cell.z >> detail, detail};
}

void raycast_surround_learn(RaycastSurround *surround, IntQuad key, uint32_t slot);

// `slot` is raycast_memo_slot of the cell and its level, which a step changes by a constant.
SIMD_INLINE CoreMaterialId raycast_surround_recall(RaycastSurround *surround, IntQuad key,
                                                   uint32_t slot) {
    slot %= RAYCAST_CELL_MEMO;
    if (quad_sign_bits(surround->cells[slot] == key) != 15)
        raycast_surround_learn(surround, key, slot);
    return surround->materials[slot];
}

SIMD_INLINE CoreMaterialId raycast_surround_material(RaycastSurround *surround, CoreCell cell,
                                                     int detail) {
    return raycast_surround_recall(surround, raycast_cell_key(cell, detail),
                                   raycast_memo_slot(cell, detail));
}

// The share of sky, 1 on a plain, that each corner of a full-detail face sees. Corner i lies at
// u = i & 1 and v = i >> 1. `side` is +1 or -1, for the way that the face looks along `axis`.
// A cube has a little more on an outer edge, and shapes shade it half as much as cubes do. A
// shape's face, which lies among others like it, has neither.
#define raycast_corner_openness SIMD_NAME(raycast_corner_openness)
void raycast_corner_openness(RaycastSurround *surround, CoreCell cell, int axis, int side,
                             bool is_cube, float openness[4]);

typedef struct {
    int moment[3];   // Towards the centre of mass, each within 256.
    float normal[3]; // Away from it.
    float openness;  // 1 on a plain, and less in a hollow.
    // The cells next to this one, and itself, that have a face open on the side of the normal.
    SvoMask surface;
    CoreCell clear_cell; // A cell a little way out along the normal, in steps from this one.
} RaycastSlope;

static inline void raycast_normal_of(const int moment[3], float normal[3]) {
    float length =
        sqrtf((float)(moment[0] * moment[0] + moment[1] * moment[1] + moment[2] * moment[2]));
    for (int axis = 0; axis < 3; axis++) normal[axis] = (float)-moment[axis] / length;
}

// The cell of a slope's `surface` that has this bit, in steps from the slope's own.
static inline CoreCell raycast_steps_to(int bit) {
    return core_cell_subtract(svo_mask_cell(bit), core_cell(1, 1, 1));
}
#define RAYCAST_OWN_CELL ((SvoMask)1 << svo_mask_index(1, 1, 1))

#define raycast_slope_at SIMD_NAME(raycast_slope_at)
RaycastSlope raycast_slope_at(RaycastSurround *surround, CoreCell cell, int detail, int face_axis,
                              int side);
#endif
