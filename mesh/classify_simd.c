// Turns a chunk's cells into rows of bits.
#include "mesh/classify_simd.h"

#include "mesh/rows.h"

enum { SIDE = MESH_CHUNK_SIDE };

// `last_clear` is the clear material that was last met, or air.
SIMD_INLINE bool is_clear(MeshChunk *chunk, CoreMaterialId material, CoreMaterialId *last_clear) {
    if (material == CORE_AIR || chunk->is_opaque[material]) return false;
    chunk->has_mixed_clear |= *last_clear != CORE_AIR && *last_clear != material;
    *last_clear = material;
    return true;
}

// At first, all that is not air counts as opaque.
SIMD_INLINE void find_filled(MeshChunk *chunk, int row) {
    const CoreMaterialId *cells = mesh_row_cells(chunk, row);
    chunk->rows[MESH_OPAQUE][row] = ~mesh_cells_of(cells, CORE_AIR);
    chunk->ends[MESH_OPAQUE][row] =
        (uint8_t)(chunk->is_opaque[cells[-1]] | chunk->is_opaque[cells[SIDE]] << 1);
}

// A row holds few materials, so each is found all along it at once.
SIMD_INLINE void find_clear(MeshChunk *chunk, int row, CoreMaterialId *last_clear) {
    const CoreMaterialId *cells = mesh_row_cells(chunk, row);
    for (uint64_t rest = chunk->rows[MESH_OPAQUE][row]; rest;) {
        CoreMaterialId material = cells[__builtin_ctzll(rest)];
        uint64_t alike = mesh_cells_of(cells, material);
        if (is_clear(chunk, material, last_clear)) chunk->rows[MESH_CLEAR][row] |= alike;
        rest &= ~alike;
    }
    chunk->rows[MESH_OPAQUE][row] &= ~chunk->rows[MESH_CLEAR][row];
    chunk->ends[MESH_CLEAR][row] = is_clear(chunk, cells[-1], last_clear);
    chunk->ends[MESH_CLEAR][row] |= (uint8_t)(is_clear(chunk, cells[SIDE], last_clear) << 1);
}

static bool has_only_air(const MeshChunk *chunk) {
    for (int y = 0; y < SIDE; y++) {
        uint64_t filled = 0;
        for (int z = 0, row = mesh_row_index(y, 0); z < SIDE; z++, row++)
            filled |= (chunk->rows[MESH_OPAQUE][row] | chunk->rows[MESH_CLEAR][row]) &
                      mesh_row_in_parts(chunk->parts, y, z);
        if (filled) return false;
    }
    return true;
}

void SIMD_NAME(mesh_chunk_classify)(MeshChunk *chunk) {
    bool may_be_clear = false;
    for (uint32_t id = 1; id < chunk->palette->count; id++) {
        chunk->is_opaque[id] = chunk->palette->materials[id].transparency == 0;
        may_be_clear |= !chunk->is_opaque[id];
    }
    memset(chunk->rows, 0, sizeof chunk->rows);
    memset(chunk->ends, 0, sizeof chunk->ends);
    chunk->has_mixed_clear = false;
    CoreMaterialId last_clear = CORE_AIR;
    for (int y = -1; y <= SIDE; y++) {
        SvoMask level = chunk->parts & mesh_parts_near(1, y);
        for (int z = -1; z <= SIDE && level; z++) {
            if (!(level & mesh_parts_near(2, z))) continue;
            find_filled(chunk, mesh_row_index(y, z));
            if (may_be_clear) find_clear(chunk, mesh_row_index(y, z), &last_clear);
        }
    }
    chunk->is_empty = has_only_air(chunk);
}
