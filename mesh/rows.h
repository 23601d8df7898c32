// Compares the 64 cells of a chunk's row at once, for *_simd.c files. Bit x answers for cell x.
#ifndef MESH_ROWS_H
#define MESH_ROWS_H
#include "core/simd/simd_eight.h"
#include "mesh/chunk_layout.h"

enum { MESH_VECTOR_CELLS = sizeof(Ints8) / sizeof(CoreMaterialId) };

// The cell at x = 0.
SIMD_INLINE const CoreMaterialId *mesh_row_cells(const MeshChunk *chunk, int row) {
    return &chunk->cells[row * MESH_PADDED_SIDE + 1];
}

SIMD_INLINE Ints8 mesh_load_cells(const CoreMaterialId *cells, int vector) {
    Ints8 loaded;
    memcpy(&loaded, cells + vector * MESH_VECTOR_CELLS, sizeof loaded);
    return loaded;
}

SIMD_INLINE uint64_t mesh_cells_of(const CoreMaterialId *cells, CoreMaterialId material) {
    const Ints8 wanted = ints8((int32_t)(material * 0x10001U));
    uint64_t bits = 0;
    SIMD_UNROLL
    for (int i = 0; i < 4; i += 2)
        bits |= (uint64_t)ints8_zero_halves(mesh_load_cells(cells, i) ^ wanted,
                                            mesh_load_cells(cells, i + 1) ^ wanted)
                << i * MESH_VECTOR_CELLS;
    return bits;
}

// Those of the same material as the cell whose index is `offset` more.
SIMD_INLINE uint64_t mesh_cells_alike(const CoreMaterialId *cells, int offset) {
    uint64_t bits = 0;
    SIMD_UNROLL
    for (int i = 0; i < 4; i += 2)
        bits |= (uint64_t)ints8_zero_halves(
                    mesh_load_cells(cells, i) ^ mesh_load_cells(cells + offset, i),
                    mesh_load_cells(cells, i + 1) ^ mesh_load_cells(cells + offset, i + 1))
                << i * MESH_VECTOR_CELLS;
    return bits;
}
#endif
