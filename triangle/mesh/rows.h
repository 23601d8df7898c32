// Compares the 64 cells of a chunk's row at once, for *_simd.c files. Bit x answers for cell x.
#ifndef TRIANGLE_MESH_ROWS_H
#define TRIANGLE_MESH_ROWS_H
#include "core/simd_eight.h"
#include "triangle/mesh/chunk.h"

enum { TRIANGLE_VECTOR_CELLS = sizeof(Ints8) / sizeof(CoreMaterialId) };

// The cell at x = 0.
SIMD_INLINE const CoreMaterialId *triangle_row_cells(const TriangleChunk *chunk, int row) {
    return &chunk->cells[row * TRIANGLE_PADDED_SIDE + 1];
}

SIMD_INLINE Ints8 triangle_load_cells(const CoreMaterialId *cells, int vector) {
    Ints8 loaded;
    memcpy(&loaded, cells + vector * TRIANGLE_VECTOR_CELLS, sizeof loaded);
    return loaded;
}

SIMD_INLINE uint64_t triangle_cells_of(const CoreMaterialId *cells, CoreMaterialId material) {
    const Ints8 wanted = ints8((int32_t)(material * 0x10001U));
    uint64_t bits = 0;
    SIMD_UNROLL
    for (int i = 0; i < 4; i += 2)
        bits |= (uint64_t)ints8_zero_halves(triangle_load_cells(cells, i) ^ wanted,
                                            triangle_load_cells(cells, i + 1) ^ wanted)
                << i * TRIANGLE_VECTOR_CELLS;
    return bits;
}

// Those of the same material as the cell whose index is `offset` more.
SIMD_INLINE uint64_t triangle_cells_alike(const CoreMaterialId *cells, int offset) {
    uint64_t bits = 0;
    SIMD_UNROLL
    for (int i = 0; i < 4; i += 2)
        bits |= (uint64_t)ints8_zero_halves(
                    triangle_load_cells(cells, i) ^ triangle_load_cells(cells + offset, i),
                    triangle_load_cells(cells, i + 1) ^ triangle_load_cells(cells + offset, i + 1))
                << i * TRIANGLE_VECTOR_CELLS;
    return bits;
}
#endif
