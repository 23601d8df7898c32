// What both ways of writing a .vox ask of an export's cells.
#ifndef TRIANGLE_EXPORT_VOX_CELLS_H
#define TRIANGLE_EXPORT_VOX_CELLS_H
#include "triangle/export/walk.h"

// A bit for each cell of the row that is not air.
static inline uint64_t triangle_filled_cells(const TriangleChunk *chunk, int y, int z) {
    int row = triangle_row_index(y, z);
    return chunk->rows[TRIANGLE_OPAQUE][row] | chunk->rows[TRIANGLE_CLEAR][row];
}

// Each fails past the job's limit. The first counts on all threads, and may miss it.
bool triangle_foresee_vox_cells(const TriangleExport *job, CoreError *error);
bool triangle_check_vox_cells(const TriangleExport *job, uint64_t count, CoreError *error);
#endif
