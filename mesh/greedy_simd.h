// mesh_greedy, for each code path.
#ifndef MESH_GREEDY_SIMD_H
#define MESH_GREEDY_SIMD_H
#include "mesh/chunk_layout.h"
#include "mesh/quads.h"

typedef struct {
    // Bit `face` is set for each side that meets another level of detail. Opaque cells show their
    // faces on such a side whatever lies beyond; close it in both chunks, and no crack can open.
    unsigned closed_sides;
    // No quad then crosses from one part to another, and a part's quads and their order are the
    // same whichever others are meshed with it.
    bool keeps_parts_apart;
    const MeshFaceRows *left_out; // Those that mesh_shapes has seen to. May be NULL.
} MeshMerging;

typedef bool MeshGreedyMesher(const MeshChunk *chunk, MeshMerging merging, MeshQuads *quads);
MeshGreedyMesher mesh_greedy_portable, mesh_greedy_avx2;
#endif
