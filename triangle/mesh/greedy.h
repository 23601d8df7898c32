// Meshes a chunk as cubes: only the faces that can be seen, merged into rectangles.
//
// As for a ray, a cell shows a face to a neighbour that is neither opaque nor of its own material.
#ifndef TRIANGLE_MESH_GREEDY_H
#define TRIANGLE_MESH_GREEDY_H
#include "triangle/mesh/chunk.h"

// Faces of one material, in a rectangle along u = (axis + 1) % 3 and v = (axis + 2) % 3.
// The GPU can read it as it is, as two unsigned integers.
typedef struct {
    // Six bits each, from the lowest: x, y and z of its lowest cell, then its width along u and its
    // height along v, both less one.
    uint32_t place;
    // Bits 0-15 are the material and 16-18 the face. Bit 19 marks a seam.
    uint32_t look;
} TriangleQuad;

enum {
    TRIANGLE_QUAD_FACE_SHIFT = 16,
    TRIANGLE_QUAD_SEAM = 1 << 19, // Only a closed side shows it.
};

static inline CoreCell triangle_quad_cell(TriangleQuad quad) {
    return core_cell((int32_t)(quad.place & 63), (int32_t)(quad.place >> 6 & 63),
                     (int32_t)(quad.place >> 12 & 63));
}
static inline int triangle_quad_width(TriangleQuad quad) {
    return (int)(quad.place >> 18 & 63) + 1;
}
static inline int triangle_quad_height(TriangleQuad quad) {
    return (int)(quad.place >> 24 & 63) + 1;
}
static inline CoreMaterialId triangle_quad_material(TriangleQuad quad) {
    return (CoreMaterialId)quad.look;
}
static inline int triangle_quad_face(TriangleQuad quad) {
    return (int)(quad.look >> TRIANGLE_QUAD_FACE_SHIFT & 7);
}
// In the chunk's cells, anticlockwise when seen from in front.
void triangle_quad_corners(TriangleQuad quad, CoreCell corners[4]);

typedef struct TriangleMerger TriangleMerger;

// Starts as {0}, and keeps its memory from one chunk to the next.
typedef struct {
    TriangleQuad *quads;
    uint32_t count;
    int capacity;
    uint32_t opaque_count;  // The opaque quads come first.
    TriangleMerger *merger; // Scratch space.
} TriangleQuads;

typedef struct {
    // Bit `face` is set for each side that meets another level of detail. Opaque cells show their
    // faces on such a side whatever lies beyond; close it in both chunks, and no crack can open.
    unsigned closed_sides;
    // No quad then crosses from one part to another, and a part's quads and their order are the
    // same whichever others are meshed with it.
    bool keeps_parts_apart;
} TriangleMerging;

// Replaces the quads with those of the chunk's `parts`. False when out of memory.
typedef bool TriangleGreedyMesher(const TriangleChunk *chunk, TriangleMerging merging,
                                  TriangleQuads *quads);
TriangleGreedyMesher triangle_mesh_greedy, triangle_mesh_greedy_portable, triangle_mesh_greedy_avx2;
void triangle_quads_free(TriangleQuads *quads);
#endif
