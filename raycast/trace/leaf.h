// Rays against the 4 x 4 x 4 cells of a leaf.
//
// Nothing steps. For each layer of faces towards the rays, a vector of rays works out which cell
// they cross it in and look up that bit. That arithmetic may differ from the keys by 16 / 2^24 of
// the distance (8 for the keys' dropped bits, and 8 roundings), so a ray that passes so near an
// edge is marked doubtful, and traced through the leaf by its keys instead.
#ifndef RAYCAST_TRACE_LEAF_H
#define RAYCAST_TRACE_LEAF_H
#include "raycast/trace/shapes.h"

// The plane of each layer of faces, in cells from the leaf's origin: see svo_mask_face_layers.
#define RAYCAST_LAYER_PLANES ((Ints8){1, 2, 3, 4, 3, 2, 1, 0})

// A leaf as one query sees it, with its shapes as cubes: see shapes.h.
typedef struct {
    SvoMask cells;
    unsigned faces[3];
    CoreCell origin;
    int detail;
} RaycastLeaf;

SIMD_INLINE void raycast_cut_leaf_at_mirror(const RaycastQuery *query, RaycastLeaf *leaf) {
    int axis = query->mirror_axis;
    int32_t start = leaf->origin.at[axis], side = 1 << leaf->detail;
    int32_t behind = query->mirror_side > 0 ? query->limits.low.at[axis] - start
                                            : start + 4 * side - query->limits.high.at[axis];
    if (behind <= -side) return;
    int slices = core_min((behind + side - 1) >> leaf->detail, 4);
    leaf->cells &=
        query->mirror_side > 0 ? ~svo_mask_before(axis, slices) : svo_mask_before(axis, 4 - slices);
    leaf->faces[axis] = 0xff; // The cut opens faces that were buried.
}

SIMD_INLINE void raycast_open_leaf(const RaycastDescent *descent, const RaycastNode *node,
                                   CoreMaterialId inherited, RaycastLeaf *leaf) {
    const SvoReader *reader = descent->tracer->reader;
    const SvoLeaf *record = svo_reader_record(reader, node->ref);
    descent->tracer->leaves++;
    leaf->cells = !record->others ? svo_leaf_occupied(record)
                  : record->others & SVO_SHAPES
                      ? raycast_filter_shaped_leaf(descent, node->ref, inherited)
                      : svo_filter_leaf(&descent->query->filter, reader->tree->source.palette,
                                        record, svo_ref_variant(node->ref), inherited);
    leaf->detail = node->detail;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        leaf->faces[axis] = record->faces[axis];
        leaf->origin.at[axis] = node->origin.at[axis];
    }
    if (descent->query->is_mirrored) raycast_cut_leaf_at_mirror(descent->query, leaf);
}

// Leaves its cubes, if `shapes` has any cells: see few_shapes.h.
SIMD_INLINE void raycast_leave_out_shapes(RaycastLeaf *leaf, SvoMask shapes) {
    if (__builtin_expect(!shapes, 1)) return;
    const SvoMask cubes = leaf->cells &= ~shapes;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        leaf->faces[axis] &= svo_mask_face_layers(cubes & ~svo_mask_slide(cubes, 0, axis, 1),
                                                  cubes & ~svo_mask_slide(0, cubes, axis, 3), axis);
        // The record leaves out the faces that shapes stand on.
        leaf->faces[axis] |= svo_mask_face_layers(cubes & svo_mask_slide(shapes, 0, axis, 1),
                                                  cubes & svo_mask_slide(0, shapes, axis, 3), axis);
    }
}

// The key at which one ray hits the leaf, by the definition. Right for any ray.
#define raycast_step_through_leaf SIMD_NAME(raycast_step_through_leaf)
int32_t raycast_step_through_leaf(const RaycastLeaf *leaf, const RaycastRay *ray);

// Finds that key for the lanes whose bits are set. Rare, so kept out of line, away from the hot
// registers.
#define raycast_step_lanes SIMD_NAME(raycast_step_lanes)
void raycast_step_lanes(const RaycastLeaf *leaf, RaycastBeam *beam, int vector, unsigned lanes);

// Cell (u, v) of a slice is bit 4 + u + 8 v, which is (3 - u) + 8 (3 - v) from the top. Writing 4
// for either term selects an empty bit, and coordinates outside the leaf are clamped to that.
typedef struct {
    uint32_t of[3][8]; // By axis and layer of faces.
} RaycastSlices;

typedef uint8_t RaycastBytes __attribute__((vector_size(16)));
typedef uint64_t RaycastMaskPair __attribute__((vector_size(16)));
#ifdef __clang__
#define RAYCAST_SHUFFLE(v, ...) __builtin_shufflevector(v, v, __VA_ARGS__)
#else
#define RAYCAST_SHUFFLE(v, ...) __builtin_shuffle(v, (RaycastBytes){__VA_ARGS__})
#endif

// A byte for each row of four cells, with the cells in its upper half: even rows, then odd ones.
SIMD_INLINE RaycastBytes raycast_spread_rows(SvoMask cells) {
    return (RaycastBytes)((RaycastMaskPair){cells << 4, cells} & 0xf0f0f0f0f0f0f0f0);
}

// Exchanges the bits that `chosen` marks with those that lie `distance` above them.
static inline SvoMask raycast_exchange_bits(SvoMask cells, SvoMask chosen, int distance) {
    SvoMask difference = (cells ^ cells >> distance) & chosen;
    return cells ^ difference ^ difference << distance;
}

// Shuffles, where pext would be shorter, because AMD processors before Zen 3 are slow at it.
SIMD_INLINE void raycast_slice_leaf(SvoMask cells, RaycastSlices *slices) {
    SvoMask x_for_y = raycast_exchange_bits(raycast_exchange_bits(cells, 0x0a0a0a0a0a0a0a0a, 3),
                                            0x00cc00cc00cc00cc, 6);
    RaycastBytes along_x = raycast_spread_rows(cells), along_y = raycast_spread_rows(x_for_y);
    RaycastBytes sliced[3] = {
        RAYCAST_SHUFFLE(along_y, 0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15),
        RAYCAST_SHUFFLE(along_x, 0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15),
        RAYCAST_SHUFFLE(along_x, 0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15),
    };
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        RaycastBytes reversed =
            RAYCAST_SHUFFLE(sliced[axis], 12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3);
        memcpy(&slices->of[axis][0], &sliced[axis], sizeof reversed);
        memcpy(&slices->of[axis][4], &reversed, sizeof reversed);
    }
}

// Floats near 192 cells are 16.16 fixed point: the upper half holds the cell and the lower half
// the fraction. One multiply-add thus gives the cell and how near to its edge the ray passes.
#define RAYCAST_FIXED_POINT 192.0f

// The upper half of RAYCAST_FIXED_POINT cells at this level of detail, twice.
static inline int32_t raycast_fixed_point_halves(int detail) {
    return (0x4340 + 0x80 * detail) * 0x10001;
}

// The bound on a coordinate's error in 65536ths of a cell, this many cells from the origin. Adding
// it to the coordinate moves both sides of an edge into fractions under twice the bound.
static inline int32_t raycast_error_bound(int32_t cells_away) {
    return (cells_away >> 4) + (cells_away >> 8) + 7;
}
static inline float raycast_fixed_point_offset(int32_t error, int detail) {
    return (RAYCAST_FIXED_POINT + (float)error * 0x1p-16f) * (float)(1 << detail);
}

enum { RAYCAST_LEAF_COST = 4 }; // In tests of a box, roughly.

// u and v count down from the leaf's far corner, in fixed point. The sign says: solid.
SIMD_INLINE Ints raycast_look_up(uint32_t slice, Ints u, Ints v, Ints fixed_point_halves) {
    Ints both = halves_subtract(halves_join_upper(u, v), fixed_point_halves);
    Ints clamped = halves_min(both, ints(4 << 16 | 4));
    return ints_bit_from_top(slice, halves_dot(clamped, ints(8 << 16 | 1)));
}

// What a leaf's layers so far make of a vector's rays. The layers may come in any order.
typedef struct {
    Ints times[3]; // The soonest crossing into a cell along each axis, or RAYCAST_NO_HIT.
    Ints least_fraction;
    Ints entering; // The sign says that a ray is searching, and may enter the leaf.
    size_t vector;
} RaycastTrial;

SIMD_INLINE void raycast_start_trial(size_t vector, Ints entering, RaycastTrial *trial) {
    trial->times[0] = trial->times[1] = trial->times[2] = ints(RAYCAST_NO_HIT);
    trial->least_fraction = ints(-1);
    trial->entering = entering;
    trial->vector = vector;
}

// A crossing behind a ray's origin lies above RAYCAST_NO_HIT, and so never counts.
SIMD_INLINE void raycast_try_crossing(RaycastTrial *trial, size_t axis, Floats time, Floats u,
                                      Floats v, uint32_t slice, Ints fixed_point_halves) {
    trial->least_fraction = halves_min(trial->least_fraction, halves_min((Ints)u, (Ints)v));
    const Ints solid = raycast_look_up(slice, (Ints)u, (Ints)v, fixed_point_halves);
    trial->times[axis] =
        ints_min_unsigned(trial->times[axis], ints_select(solid, (Ints)time, ints(RAYCAST_NO_HIT)));
}

// Keeps the hits, and traces again the rays that passed too near an edge.
SIMD_INLINE void raycast_end_trial(RaycastBeam *beam, const RaycastLeaf *leaf, int32_t error,
                                   const RaycastTrial *trial) {
    Ints keys = raycast_keys((Floats)trial->times[0], 0);
    SIMD_UNROLL
    for (int axis = 1; axis < 3; axis++)
        keys = ints_min_unsigned(keys, raycast_keys((Floats)trial->times[axis], axis));
    const Ints doubtful = (trial->least_fraction & 0xffff) - 2 * error, entering = trial->entering;
    const int vector = (int)trial->vector;
    beam->rays[vector].key = ints_select(entering & ~doubtful, keys, beam->rays[vector].key);
    raycast_note_detail(beam, vector, entering, leaf->detail);
    const unsigned lanes = ints_sign_bits(entering & doubtful);
    if (__builtin_expect(lanes != 0, 0)) raycast_step_lanes(leaf, beam, vector, lanes);
}
#endif
