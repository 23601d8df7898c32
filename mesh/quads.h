// The rectangles that the greedy mesher makes.
#ifndef MESH_QUADS_H
#define MESH_QUADS_H
#include "core/cells/material.h"
#include "core/math/cell.h"

// Faces of one material, in a rectangle along u = (axis + 1) % 3 and v = (axis + 2) % 3.
// The GPU can read it as it is, as two unsigned integers.
typedef struct {
    // Six bits each, from the lowest: x, y and z of its lowest cell, then its width along u and its
    // height along v, both less one.
    uint32_t place;
    // Bits 0-15 are the material and 16-18 the face. Bit 19 marks a seam.
    uint32_t look;
} MeshQuad;

enum {
    MESH_QUAD_FACE_SHIFT = 16,
    MESH_QUAD_SEAM = 1 << 19, // Only a closed side shows it.
};

static inline CoreCell mesh_quad_cell(MeshQuad quad) {
    return core_cell((int32_t)(quad.place & 63), (int32_t)(quad.place >> 6 & 63),
                     (int32_t)(quad.place >> 12 & 63));
}
static inline int mesh_quad_width(MeshQuad quad) { return (int)(quad.place >> 18 & 63) + 1; }
static inline int mesh_quad_height(MeshQuad quad) { return (int)(quad.place >> 24 & 63) + 1; }
static inline CoreMaterialId mesh_quad_material(MeshQuad quad) { return (CoreMaterialId)quad.look; }
static inline int mesh_quad_face(MeshQuad quad) {
    return (int)(quad.look >> MESH_QUAD_FACE_SHIFT & 7);
}
// In the chunk's cells, anticlockwise when seen from in front.
void mesh_quad_corners(MeshQuad quad, CoreCell corners[4]);

typedef struct MeshMerger MeshMerger;

// Starts as {0}, and keeps its memory from one chunk to the next.
typedef struct {
    MeshQuad *quads;
    uint32_t count;
    int capacity;
    uint32_t opaque_count; // The opaque quads come first.
    MeshMerger *merger;    // Scratch space.
} MeshQuads;

void mesh_quads_free(MeshQuads *quads);
#endif
