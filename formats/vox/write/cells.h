// What both ways of writing a .vox ask of an export's cells.
#ifndef FORMATS_VOX_WRITE_CELLS_H
#define FORMATS_VOX_WRITE_CELLS_H
#include "formats/common/walk.h"

enum { FORMAT_MOST_VOX_CELLS = 1 << 28 }; // They are gathered in memory, at 4 bytes each.
// MagicaVoxel's world runs from minus this to one less than this.
enum { FORMAT_VOX_REACH = 1000 };

// A bit for each cell of the row that is not air.
static inline uint64_t format_filled_cells(const MeshChunk *chunk, int y, int z) {
    return mesh_filled_cells(chunk, mesh_row_index(y, z));
}

// A .vox has only cubes, so each count moves to its voxel's base. Gives how many had a shape.
uint64_t format_unshape_counts(const CorePalette *palette, uint32_t cells_of[CORE_MAX_MATERIALS]);

// Each fails past the job's limit. The first counts on all threads, and may miss it.
bool format_foresee_vox_cells(const FormatExport *job, CoreError *error);
bool format_check_vox_cells(const FormatExport *job, uint64_t count, CoreError *error);
#endif
