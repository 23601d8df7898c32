// The light of a mesh that does not depend on the sun, from the raycaster's own functions.
#ifndef TRIANGLE_STORE_BAKE_H
#define TRIANGLE_STORE_BAKE_H
#include "triangle/store/pack.h"

// A quad of the packer's chunk, unpacked; or one face of a shaped cell.
typedef struct {
    CoreCell cell;
    int width, height, face;
    CoreMaterialId material;
} TrianglePiece;

static inline CoreMaterialId triangle_material_at(const TrianglePacker *packer, CoreCell cell) {
    return packer->chunk->cells[mesh_cell_index(cell.x, cell.y, cell.z)];
}

// Completes its words, which start at `place`, and adds those of its faces to the pack. False when
// out of memory.
#define triangle_bake_piece SIMD_NAME(triangle_bake_piece)
bool triangle_bake_piece(TrianglePacker *packer, const TrianglePiece *piece, TriangleLight light,
                         size_t place, TrianglePack *pack);

// For the panels of a shaped cell that are lit as this face of it: the daylight at its corners, a
// byte each; its slope and its mean albedo, as a quad has them; 0; and the lamplight at its
// corners.
enum { TRIANGLE_SHAPE_LIGHT_WORDS = 8 };
#define triangle_bake_shape SIMD_NAME(triangle_bake_shape)
void triangle_bake_shape(TrianglePacker *packer, CoreCell cell, int face, TriangleLight light,
                         uint32_t words[TRIANGLE_SHAPE_LIGHT_WORDS]);

// `cell` is one of the facet's own matter, beside it.
#define triangle_bake_facet SIMD_NAME(triangle_bake_facet)
void triangle_bake_facet(TrianglePacker *packer, const MeshFacet *facet, CoreCell cell,
                         uint32_t words[TRIANGLE_FACET_WORDS]);
#endif
