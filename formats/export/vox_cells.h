// What both ways of writing a .vox ask of an export's cells.
#ifndef FORMATS_EXPORT_VOX_CELLS_H
#define FORMATS_EXPORT_VOX_CELLS_H
#include "formats/export/walk.h"

// A bit for each cell of the row that is not air.
static inline uint64_t format_filled_cells(const MeshChunk *chunk, int y, int z) {
    int row = mesh_row_index(y, z);
    return chunk->rows[MESH_OPAQUE][row] | chunk->rows[MESH_CLEAR][row];
}

// Each fails past the job's limit. The first counts on all threads, and may miss it.
bool format_foresee_vox_cells(const FormatExport *job, CoreError *error);
bool format_check_vox_cells(const FormatExport *job, uint64_t count, CoreError *error);
#endif
