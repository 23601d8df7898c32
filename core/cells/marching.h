// The smooth surface, as it is drawn and walked on.
//
// The 256 cases of marching cubes, derived from one rule for a cube's faces: where two inside
// corners lie across a face from each other, they are joined. Both cubes that share a face see it
// alike, so the surface has no holes; and, as for rays, cells that touch along an edge leave no
// gap.
#ifndef CORE_CELLS_MARCHING_H
#define CORE_CELLS_MARCHING_H
#include "core/cells/material.h"

enum { CORE_CASES = 256, CORE_CUBE_EDGES = 12, CORE_MOST_CASE_FACETS = 5 };

// How many steps from an inside cell's centre a vertex lies, for a density's share of the way.
// Vertices keep off the centres, so that no two ever meet. Any farther off, and a gentle slope
// would show a step of steep slivers at each contour.
enum { CORE_MARCHING_STEPS = 256, CORE_MARCHING_MARGIN = 2 };
static inline uint8_t core_reach_of(double share) {
    return (uint8_t)(CORE_MARCHING_MARGIN +
                     share * (CORE_MARCHING_STEPS - 2 * CORE_MARCHING_MARGIN) + 0.5);
}

// It fills its cell, but has a "Shape", and so is not smoothed.
static inline bool core_is_block(const CorePalette *palette, CoreMaterialId id) {
    return (palette->has_shapes || palette->posed.count) && !core_geometry_of(palette, id) &&
           palette->materials[id].shape.kind != CORE_SHAPE_NONE && !palette->materials[id].liquid;
}

// The surface passes half-way to such a cell, whatever the density says. A fence or a flower would
// otherwise hang over the ground, or sink into it.
static inline bool core_pins_surface(const CorePalette *palette, CoreMaterialId id) {
    return core_is_block(palette, id) ||
           (core_geometry_of(palette, id) && !palette->materials[id].liquid);
}

// Corner i of a cube is at (i & 1, i >> 1 & 1, i >> 2). Edge e runs up axis e / 4 from this one.
static inline int core_edge_corner(int edge) {
    int axis = edge / 4;
    return (edge & 1) << (axis + 1) % 3 | (edge >> 1 & 1) << (axis + 2) % 3;
}

typedef struct {
    int facet_count;
    struct {
        uint8_t edges[3]; // Anticlockwise from outside.
        uint8_t corners;  // The inside corners that the facet's sheet of surface passes.
    } facets[CORE_MOST_CASE_FACETS];
} CoreCase;

// Bit i of `inside` is set if corner i is inside.
CoreCase core_derive_case(unsigned inside);

// The corners of one face of a cube, anticlockwise from outside.
void core_face_corners(int face, int corners[4]);
#endif
