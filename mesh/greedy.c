#include "mesh/greedy.h"

bool mesh_greedy(const MeshChunk *chunk, MeshMerging merging, MeshQuads *quads) {
    return CORE_SIMD_PICK(chunk->simd, mesh_greedy)(chunk, merging, quads);
}
