// Turns a chunk's cells into rows of bits.
#include "mesh/classify_simd.h"

#include "mesh/rows.h"

enum { SIDE = MESH_CHUNK_SIDE };

// Falling water is still water, with no face between them. Only turned tiles keep poses apart.
static CoreMaterialId plainest_cube(const CorePalette *palette, CoreMaterialId id) {
    const CoreMaterialId base = core_material_base(palette, id);
    if (base == id) return id;
    const CorePose pose = palette->materials[id].pose;
    const bool looks_turned = (pose.turn || pose.tilt) && core_texture_of(&palette->textures, id);
    return looks_turned || core_geometry_of(palette, base) ? id : base;
}

// For cells of one material that is no opaque cube. True if they are clear cubes, and not shapes.
// `last_clear` is the clear material that was last met, or air.
SIMD_INLINE bool note_others(MeshChunk *chunk, CoreMaterialId *cells, uint64_t alike,
                             CoreMaterialId *last_clear) {
    const CoreMaterialId own = cells[__builtin_ctzll(alike)];
    if (mesh_is_shape(chunk, own)) {
        chunk->has_shapes = true;
        return false;
    }
    const CoreMaterialId material = plainest_cube(chunk->palette, own);
    for (; material != own && alike; alike &= alike - 1) cells[__builtin_ctzll(alike)] = material;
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
SIMD_INLINE void find_others(MeshChunk *chunk, int row, CoreMaterialId *last_clear) {
    CoreMaterialId *cells = &chunk->cells[row * MESH_PADDED_SIDE + 1];
    for (uint64_t rest = chunk->rows[MESH_OPAQUE][row]; rest;) {
        CoreMaterialId material = cells[__builtin_ctzll(rest)];
        uint64_t alike = mesh_cells_of(cells, material);
        rest &= ~alike;
        if (chunk->is_opaque[material]) continue;
        chunk->rows[MESH_OPAQUE][row] &= ~alike;
        if (note_others(chunk, cells, alike, last_clear))
            chunk->rows[MESH_CLEAR][row] |= alike;
        else
            chunk->shaped_rows[row] |= alike;
    }
    SIMD_UNROLL
    for (int end = 0; end < 2; end++) {
        CoreMaterialId *cell = cells + (end ? SIDE : -1);
        if (*cell != CORE_AIR && !chunk->is_opaque[*cell] &&
            note_others(chunk, cell, 1, last_clear))
            chunk->ends[MESH_CLEAR][row] |= (uint8_t)(1 << end);
    }
}

static bool has_only_air(const MeshChunk *chunk) {
    for (int y = 0; y < SIDE; y++) {
        uint64_t filled = 0;
        for (int z = 0, row = mesh_row_index(y, 0); z < SIDE; z++, row++)
            filled |= mesh_filled_cells(chunk, row) & mesh_row_in_parts(chunk->parts, y, z);
        if (filled) return false;
    }
    return true;
}

void SIMD_NAME(mesh_chunk_classify)(MeshChunk *chunk) {
    bool may_have_others = false;
    for (uint32_t id = 1; id < chunk->palette->count; id++) {
        chunk->is_opaque[id] = chunk->palette->materials[id].transparency == 0 &&
                               !mesh_is_shape(chunk, (CoreMaterialId)id);
        may_have_others |= !chunk->is_opaque[id];
    }
    memset(chunk->rows, 0, sizeof chunk->rows);
    memset(chunk->ends, 0, sizeof chunk->ends);
    if (chunk->has_shapes) memset(chunk->shaped_rows, 0, sizeof chunk->shaped_rows);
    chunk->has_mixed_clear = chunk->has_shapes = false;
    CoreMaterialId last_clear = CORE_AIR;
    for (int y = -1; y <= SIDE; y++) {
        SvoMask level = chunk->parts & mesh_parts_near(1, y);
        for (int z = -1; z <= SIDE && level; z++) {
            if (!(level & mesh_parts_near(2, z))) continue;
            find_filled(chunk, mesh_row_index(y, z));
            if (may_have_others) find_others(chunk, mesh_row_index(y, z), &last_clear);
        }
    }
    chunk->is_empty = has_only_air(chunk);
}
