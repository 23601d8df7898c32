// A vector of rays against the pieces of the shaped cells that they are in.
#ifndef RAYCAST_TRACE_IN_CELL_H
#define RAYCAST_TRACE_IN_CELL_H
#include "raycast/trace/beam.h"

typedef struct {
    Floats corner[3];  // Of each ray's cell, from the ray's origin.
    Ints enter, leave; // The keys between which it is in that cell.
    Ints keys, pieces; // Its hit so far. A key of -1 is none.
    const RaycastRays *rays;
} RaycastInCell;

SIMD_INLINE void raycast_aim_alike(const float direction[3], RaycastRays *rays) {
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        rays->direction[axis] = floats(direction[axis]);
        rays->inverse[axis] = floats(1 / direction[axis]);
    }
}

// For one of the leaf's materials.
SIMD_INLINE bool raycast_may_stop_in(const SvoLeaf *leaf, const SvoFilter *filter,
                                     const CorePalette *palette, CoreMaterialId id) {
    const CoreGeometry *geometry = palette->variants[id].geometry;
    return !(leaf->others & SVO_CLEAR_CELLS) || (geometry && geometry->has_own_materials) ||
           svo_filter_stops_at(filter, palette, id);
}

// Finds the corner and the way out of cells that are so many steps from the origins'.
SIMD_INLINE void raycast_measure_cell(const Floats fraction[3], const Ints steps[3],
                                      RaycastInCell *visit) {
    Ints leave = ints(INT32_MAX);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Floats inverse = visit->rays->inverse[axis];
        const Ints ahead = steps[axis] + 1 + ((Ints)inverse >> 31);
        visit->corner[axis] = raycast_plane_distance(steps[axis], fraction[axis]);
        leave = ints_min(
            leave, raycast_keys(raycast_plane_distance(ahead, fraction[axis]) * inverse, axis));
    }
    visit->leave = leave;
}

SIMD_INLINE void raycast_leave_cell(RaycastInCell *visit, Ints steps[3]) {
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        steps[axis] += ints_equal(visit->leave & RAYCAST_KEY_AXIS, ints(axis)) &
                       ((Ints)visit->rays->inverse[axis] >> 31 | 1);
    visit->enter = visit->leave;
}

// When the rays cross a plane, given from the cell's corner. As for the lattice, an origin on the
// plane counts as above it.
SIMD_INLINE Floats raycast_time_in_cell(const RaycastInCell *visit, int axis, float plane) {
    return (visit->corner[axis] + plane - RAYCAST_OFF_LATTICE) * visit->rays->inverse[axis];
}

// For the lanes whose cells have this id.
#define raycast_meet_pieces SIMD_NAME(raycast_meet_pieces)
void raycast_meet_pieces(const CorePalette *palette, const SvoFilter *filter, CoreMaterialId id,
                         Ints lanes, RaycastInCell *restrict visit);

enum { RAYCAST_CELL_BATCH = 16 }; // It stays in the nearest cache.

// Runs the statement after it for each place in a batch whose bit is set.
#define RAYCAST_EACH_PLACE RAYCAST_EACH_BLOCK

// Vectors of rays in one cell.
typedef struct {
    RaycastInCell visits[RAYCAST_CELL_BATCH];
    Ints lanes[RAYCAST_CELL_BATCH];
    uint64_t live; // A bit for each of them that has any lanes.
} RaycastCellBatch;

// The same for each of them. It may narrow the keys between which they are in the cell.
#define raycast_batch_meets_pieces SIMD_NAME(raycast_batch_meets_pieces)
void raycast_batch_meets_pieces(const CorePalette *palette, const SvoFilter *filter,
                                CoreMaterialId id, RaycastCellBatch *restrict batch);

// As core_geometry_tile_place, but always under 1.
SIMD_INLINE void raycast_tile_place(const CoreGeometry *geometry, int face, const Floats point[3],
                                    Floats place[2]) {
    place[0] = place[1] = floats(0.5f);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Floats from_centre =
            point[axis] + (geometry->shift[axis] - 0.5f) + point[1] * geometry->lean[axis];
        place[0] += (float)core_face_right[face][axis] * from_centre;
        place[1] -= (float)core_face_up[face][axis] * from_centre;
    }
    place[0] = floats_clamp(place[0], 0, 1 - 0x1p-20f);
    place[1] = floats_clamp(place[1], 0, 1 - 0x1p-20f);
}
#endif
