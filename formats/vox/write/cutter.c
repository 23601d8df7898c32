// Cuts cells into the models of a .vox file. A first walk finds their box and their colours, so
// that tiles start at its corner and what fits one model stays one.
#include "formats/vox/write/cutter.h"

#include "formats/vox/write/cells.h"
#include "formats/vox/write/file.h"

#include <stdlib.h>

enum { SIDE = MESH_CHUNK_SIDE };

typedef struct {
    const FormatExport *job;
    uint32_t cell_count, cells_of[CORE_MAX_MATERIALS];
    uint64_t shaped_count;
    FormatVoxPalette palette;
    FormatVoxTiles tiles;
} Cutter;

static CoreCell to_file_axes(const MeshChunk *chunk, int x, int y, int z) {
    CoreCell origin = chunk->address.origin;
    return format_to_vox_axes(core_cell(origin.x + x, origin.y + y, origin.z + z));
}

static bool survey_chunk(void *context, const MeshChunk *chunk, int thread, CoreError *error) {
    (void)thread;
    Cutter *cutter = context;
    for (int y = 0; y < SIDE; y++)
        for (int z = 0; z < SIDE; z++) {
            uint64_t rest = format_filled_cells(chunk, y, z);
            if (!rest) continue;
            CoreBox row = core_box_cube(to_file_axes(chunk, __builtin_ctzll(rest), y, z), 0);
            row.high.x = chunk->address.origin.x + SIDE - __builtin_clzll(rest);
            cutter->tiles.box = core_box_join(cutter->tiles.box, row);
            for (; rest; rest &= rest - 1, cutter->cell_count++)
                cutter->cells_of[chunk->cells[mesh_cell_index(__builtin_ctzll(rest), y, z)]]++;
        }
    return format_check_vox_cells(cutter->job, cutter->cell_count, error);
}

static bool cut_row(Cutter *cutter, const MeshChunk *chunk, int y, int z, CoreError *error) {
    for (uint64_t rest = format_filled_cells(chunk, y, z); rest; rest &= rest - 1) {
        int x = __builtin_ctzll(rest);
        const CoreMaterialId id = chunk->cells[mesh_cell_index(x, y, z)];
        uint8_t color = cutter->palette.index_of[core_material_base(chunk->palette, id)];
        if (!format_vox_tiles_add(&cutter->tiles, to_file_axes(chunk, x, y, z), color, error))
            return false;
    }
    return true;
}

static bool cut_chunk(void *context, const MeshChunk *chunk, int thread, CoreError *error) {
    (void)thread;
    for (int y = 0; y < SIDE; y++)
        for (int z = 0; z < SIDE; z++)
            if (!cut_row(context, chunk, y, z, error)) return false;
    return true;
}

// Along each axis on which they reach beyond MagicaVoxel's world.
static void centre_tiles(Cutter *cutter, FormatExportNotes *notes) {
    CoreCell middle = core_cell(0, 0, 0);
    for (int axis = 0; axis < 3; axis++) {
        int64_t low = cutter->tiles.box.low.at[axis], high = cutter->tiles.box.high.at[axis];
        if (low >= -FORMAT_VOX_REACH && high <= FORMAT_VOX_REACH) continue;
        middle.at[axis] = (int32_t)((low + high) / 2);
        notes->is_too_wide |= (high - low + 1) / 2 > FORMAT_VOX_REACH;
        for (int i = 0; i < cutter->tiles.count; i++)
            cutter->tiles.at[i].low.at[axis] -= middle.at[axis];
    }
    notes->origin = core_cell(middle.x, middle.z, -middle.y);
}

static bool cut(Cutter *cutter, CoreError *error) {
    if (!format_foresee_vox_cells(cutter->job, error)) return false;
    FormatChunkVisitor visitor = {.gather = survey_chunk, .context = cutter};
    if (!format_walk_chunks(cutter->job, visitor, (FormatStretch){0, 0.4}, error)) return false;
    cutter->shaped_count = format_unshape_counts(cutter->job->source.palette, cutter->cells_of);
    if (!format_quantise(cutter->job->source.palette, cutter->cells_of, &cutter->palette))
        return core_fail_out_of_memory(error);
    visitor.gather = cut_chunk;
    return format_walk_chunks(cutter->job, visitor, (FormatStretch){0.4, 0.55}, error);
}

bool format_cut_vox(const FormatExport *job, CoreOutput *output, FormatExportNotes *notes,
                    CoreError *error) {
    Cutter *cutter = calloc(1, sizeof *cutter);
    if (!cutter) return core_fail_out_of_memory(error);
    cutter->job = job;
    bool is_cut = cut(cutter, error);
    if (is_cut) {
        *notes = (FormatExportNotes){.is_empty = cutter->tiles.count == 0,
                                     .is_quantised = !cutter->palette.is_exact,
                                     .cubed_count = cutter->shaped_count};
        for (int id = 1; id < CORE_MAX_MATERIALS; id++)
            notes->material_count += cutter->cells_of[id] > 0;
        centre_tiles(cutter, notes);
        // Other tools expect a model, even if it is empty.
        if (notes->is_empty) cutter->tiles.at[cutter->tiles.count++].size = core_cell(1, 1, 1);
        format_write_vox(&cutter->tiles, &cutter->palette, job->title, output);
    }
    format_vox_tiles_free(&cutter->tiles);
    free(cutter);
    return is_cut;
}
