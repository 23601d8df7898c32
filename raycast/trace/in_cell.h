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

// For the lanes whose cells have this id.
#define raycast_meet_pieces SIMD_NAME(raycast_meet_pieces)
void raycast_meet_pieces(const CorePalette *palette, const SvoFilter *filter, CoreMaterialId id,
                         Ints lanes, RaycastInCell *restrict visit);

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
