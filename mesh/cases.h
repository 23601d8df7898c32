// The 256 cases of marching cubes, derived from one rule for a cube's faces: where two inside
// corners lie across a face from each other, they are joined. Both cubes that share a face see it
// alike, so the surface has no holes; and, as for rays, cells that touch along an edge leave no
// gap.
#ifndef MESH_CASES_H
#define MESH_CASES_H
#include <stdint.h>

enum { MESH_CASES = 256, MESH_CUBE_EDGES = 12, MESH_MOST_CASE_FACETS = 5 };

// Corner i of a cube is at (i & 1, i >> 1 & 1, i >> 2). Edge e runs up axis e / 4 from this one.
static inline int mesh_edge_corner(int edge) {
    int axis = edge / 4;
    return (edge & 1) << (axis + 1) % 3 | (edge >> 1 & 1) << (axis + 2) % 3;
}

typedef struct {
    int facet_count;
    struct {
        uint8_t edges[3]; // Anticlockwise from outside.
        uint8_t corners;  // The inside corners that the facet's sheet of surface passes.
    } facets[MESH_MOST_CASE_FACETS];
} MeshCase;

// Bit i of `inside` is set if corner i is inside.
MeshCase mesh_derive_case(unsigned inside);

// The corners of one face of a cube, anticlockwise from outside.
void mesh_face_corners(int face, int corners[4]);
#endif
