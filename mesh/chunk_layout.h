// What the meshers read: 64 x 64 x 64 cells of one level of detail, and a border one cell thick.
#ifndef MESH_CHUNK_LAYOUT_H
#define MESH_CHUNK_LAYOUT_H
#include "core/cells/marching.h"
#include "core/simd/cpu.h"
#include "svo/tree/reader.h"

enum {
    MESH_CHUNK_LEVEL = 6,
    MESH_CHUNK_SIDE = 1 << MESH_CHUNK_LEVEL,
    MESH_PADDED_SIDE = MESH_CHUNK_SIDE + 2,
    MESH_PADDED_ROWS = MESH_PADDED_SIDE * MESH_PADDED_SIDE,
    MESH_PADDED_CELLS = MESH_PADDED_ROWS * MESH_PADDED_SIDE,
};

// A chunk's parts are its 4 x 4 x 4 bricks, which are the bits of an SvoMask.
enum {
    MESH_PART_LEVEL = CORE_BLOCK_LEVEL,
    MESH_PART_SIDE = 1 << MESH_PART_LEVEL,
    MESH_PARTS = SVO_LEAF_CELLS,
};
#define MESH_ALL_PARTS UINT64_MAX

// A face of a cell, or a side of a chunk, is 2 * axis, plus 1 if it looks up the axis:
// -X, +X, -Y, +Y, -Z, +Z.
enum { MESH_FACES = 6 };

// Cubes whose material has any transparency are clear. They are meshed apart from the opaque ones.
typedef enum { MESH_OPAQUE, MESH_CLEAR, MESH_LAYERS } MeshLayer;

typedef struct {
    CoreCell origin; // A multiple of 64 * 2^detail.
    int detail;      // Its cells are 2^detail wide.
} MeshChunkAddress;

typedef struct {
    MeshChunkAddress address;
    const CorePalette *palette;
    CoreSimd simd;  // The best, unless its owner chooses.
    bool is_smooth; // Set by its owner, before reading, if it is for the smooth mesher.
    SvoMask parts;  // Those that the meshers will mesh. Cells that are not near them may be air.
    bool is_empty;  // Those parts hold only air, whatever is round them, and so need no mesh.
    bool has_mixed_clear; // More than one clear material was read.
    bool has_shapes;      // Some cell that was read is a shape. It is in neither layer.
    // Bit x, from 0 to 63, of the row at mesh_row_index.
    uint64_t rows[MESH_LAYERS][MESH_PADDED_ROWS];
    uint64_t shaped_rows[MESH_PADDED_ROWS];
    // Bit 0 is for the row's cell at x = -1, and bit 1 for that at x = 64.
    uint8_t ends[MESH_LAYERS][MESH_PADDED_ROWS];
    bool is_opaque[CORE_MAX_MATERIALS];      // By material: whether it is an opaque cube.
    CoreMaterialId cells[MESH_PADDED_CELLS]; // At mesh_cell_index.
} MeshChunk;

// Some faces of a chunk's cells, by row and then by face.
typedef struct {
    uint64_t of[MESH_PADDED_ROWS][MESH_FACES];
} MeshFaceRows;

// Coordinates count the chunk's own cells from its origin, and run from -1 to 64.
static inline int mesh_row_index(int y, int z) { return z + 1 + MESH_PADDED_SIDE * (y + 1); }
static inline int mesh_cell_index(int x, int y, int z) {
    return x + 1 + MESH_PADDED_SIDE * mesh_row_index(y, z);
}
// From a cell's index to that of the next cell up the axis.
static inline int mesh_cell_stride(int axis) {
    return axis == 0 ? 1 : axis == 1 ? MESH_PADDED_ROWS : MESH_PADDED_SIDE;
}

static inline CoreCell mesh_cell_across(CoreCell cell, int face) {
    cell.at[face / 2] += face & 1 ? 1 : -1;
    return cell;
}

static inline bool mesh_is_shape(const MeshChunk *chunk, CoreMaterialId id) {
    return core_geometry_of(chunk->palette, id) ||
           (chunk->is_smooth && chunk->address.detail == 0 && core_is_block(chunk->palette, id));
}

// The cells of a row that are not air.
static inline uint64_t mesh_filled_cells(const MeshChunk *chunk, int row) {
    return chunk->rows[MESH_OPAQUE][row] | chunk->rows[MESH_CLEAR][row] | chunk->shaped_rows[row];
}

// Visits the shaped cells that were read, border and all, until `visit` gives false.
static inline bool mesh_each_shape(const MeshChunk *chunk, bool (*visit)(void *, CoreCell),
                                   void *context) {
    for (int y = -1; y <= MESH_CHUNK_SIDE && chunk->has_shapes; y++)
        for (int z = -1; z <= MESH_CHUNK_SIDE; z++) {
            for (int x = -1; x <= MESH_CHUNK_SIDE; x += MESH_CHUNK_SIDE + 1)
                if (mesh_is_shape(chunk, chunk->cells[mesh_cell_index(x, y, z)]) &&
                    !visit(context, core_cell(x, y, z)))
                    return false;
            for (uint64_t rest = chunk->shaped_rows[mesh_row_index(y, z)]; rest; rest &= rest - 1)
                if (!visit(context, core_cell(__builtin_ctzll(rest), y, z))) return false;
        }
    return true;
}

static inline int mesh_part_of(CoreCell cell) { return svo_mask_index_of(cell, MESH_PART_LEVEL); }
// The lowest four bits, as bits 0, 16, 32 and 48.
static inline uint64_t mesh_spread_four(uint64_t bits) {
    return (bits & 15) * 0x200040008001 & 0x1000100010001;
}
// The cells of a row that lie in these parts. `y` and `z` run from 0 to 63.
static inline uint64_t mesh_row_in_parts(SvoMask parts, int y, int z) {
    return mesh_spread_four(parts >> mesh_part_of(core_cell(0, y, z))) * 0xffff;
}

// The parts that hold either of these coordinates, or the nearest that the chunk has.
static inline SvoMask mesh_parts_between(int axis, int low, int high) {
    const int last = MESH_CHUNK_SIDE - 1;
    return svo_mask_slice(axis, core_clamp(low, 0, last) >> MESH_PART_LEVEL) |
           svo_mask_slice(axis, core_clamp(high, 0, last) >> MESH_PART_LEVEL);
}
static inline SvoMask mesh_parts_near(int axis, int at) {
    return mesh_parts_between(axis, at - 1, at + 1);
}

// The opaque cells that the faces of a row look at.
static inline uint64_t mesh_opaque_ahead(const MeshChunk *chunk, int row, int face) {
    const uint64_t *opaque = chunk->rows[MESH_OPAQUE];
    switch (face) {
    case 0:
        return opaque[row] << 1 | (chunk->ends[MESH_OPAQUE][row] & 1);
    case 1:
        return opaque[row] >> 1 | (uint64_t)(chunk->ends[MESH_OPAQUE][row] >> 1) << 63;
    case 2:
        return opaque[row - MESH_PADDED_SIDE];
    case 3:
        return opaque[row + MESH_PADDED_SIDE];
    default:
        return opaque[face == 4 ? row - 1 : row + 1];
    }
}
#endif
