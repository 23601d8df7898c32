// Meshes a chunk's cubes: only the faces that can be seen, merged into rectangles.
//
// As for a ray, a cell shows a face to a neighbour that is neither opaque nor of its own material.
#ifndef MESH_GREEDY_H
#define MESH_GREEDY_H
#include "mesh/chunk.h"
#include "mesh/greedy_simd.h"

// Replaces the quads with those of the chunk's `parts`. False when out of memory.
bool mesh_greedy(const MeshChunk *chunk, MeshMerging merging, MeshQuads *quads);
#endif
