// Where the opaque surface crosses the lines between the centres of a chunk's cells.
#ifndef MESH_CROSSINGS_H
#define MESH_CROSSINGS_H
#include "core/cells/density.h"
#include "mesh/chunk_layout.h"
#include "mesh/facets.h"

typedef struct {
    CoreDensity density;
    void *reader;
    // The lines that wait to be asked about together, and where their reaches go.
    CoreLine lines[CORE_DENSITY_BATCH];
    int places[CORE_DENSITY_BATCH], waiting;
    // In steps from the opaque cell, at mesh_crossing_index. Only lines that are crossed count.
    uint8_t reaches[3 * MESH_PADDED_CELLS];
} MeshCrossings;

// Of the line that runs up an axis from the cell of this index.
static inline int mesh_crossing_index(int cell_index, int axis) { return 3 * cell_index + axis; }

bool mesh_crossings_open(MeshCrossings *crossings,
                         CoreDensity density); // Or out of memory.
void mesh_crossings_close(MeshCrossings *crossings);

// Fills in the reaches between the cells within one of the chunk's parts.
void mesh_crossings_find(MeshCrossings *crossings, const MeshChunk *chunk);
// One reach alone, between two of a chunk's cells.
int mesh_crossings_ask(const MeshCrossings *crossings, const MeshChunk *chunk, CoreCell inside,
                       CoreCell outside);

// With its two ends, a row has too many cells for a word. So it is taken in two halves, from x = -1
// to 31 and from 31 to 64, which share a cell.
static inline int mesh_half_start(int half) { return half * MESH_CHUNK_SIDE / 2 - 1; }
static inline uint64_t mesh_half_row(uint64_t row, uint64_t ends, int half) {
    return half ? row >> 31 | ends >> 1 << 33 : (row << 1 | (ends & 1)) & UINT64_MAX >> 31;
}
static inline uint64_t mesh_half_row_of(const MeshChunk *chunk, MeshLayer layer, int row,
                                        int half) {
    return mesh_half_row(chunk->rows[layer][row], chunk->ends[layer][row], half);
}
// The cells of a half that have another after them.
static inline uint64_t mesh_half_steps(int half) { return UINT64_MAX >> (32 - half); }

// The values of x that any of these parts have.
static inline uint64_t mesh_columns_of(SvoMask parts) {
#pragma GCC unroll 4
    for (int shift = 32; shift >= 4; shift /= 2) parts |= parts >> shift;
    return mesh_spread_four(parts) * 0xffff;
}

// False if no surface of the layer can lie between the cells at `y` and those above them.
bool mesh_levels_have_surface(const MeshChunk *chunk, MeshLayer layer, int y);
#endif
