// mesh_chunk_classify, for each code path.
#ifndef MESH_CLASSIFY_SIMD_H
#define MESH_CLASSIFY_SIMD_H
#include "mesh/chunk_layout.h"

void mesh_chunk_classify_portable(MeshChunk *chunk);
void mesh_chunk_classify_avx2(MeshChunk *chunk);
#endif
