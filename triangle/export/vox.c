// Cuts cells into the models of a .vox file. A first walk finds their box and their colours, so
// that tiles start at its corner and what fits one model stays one.
#include "core/list.h"
#include "triangle/export/census.h"
#include "triangle/export/vox_file.h"

#include <stdlib.h>

enum { SIDE = TRIANGLE_CHUNK_SIDE, TILE_SIDE = 1 << TRIANGLE_TILE_LEVEL };
// voxkiln reads no more occupied blocks than this, and each tile has at least one.
enum { MOST_TILES = 1 << 18, SLOTS = 2 * MOST_TILES };

typedef struct {
    const TriangleExport *job;
    CoreBox box; // Round the cells, in the file's axes.
    uint32_t cell_count, cells_of[CORE_MAX_MATERIALS];
    TriangleVoxPalette palette;
    TriangleVoxTile tiles[MOST_TILES];
    int tile_count;
    TriangleVoxTile *slots[SLOTS]; // An open hash table.
} Cutter;

static CoreCell to_file_axes(const TriangleChunk *chunk, int x, int y, int z) {
    CoreCell origin = chunk->address.origin;
    return core_cell(origin.x + x, -(origin.z + z) - 1, origin.y + y);
}

static uint64_t filled_cells(const TriangleChunk *chunk, int y, int z) {
    int row = triangle_row_index(y, z);
    return chunk->rows[TRIANGLE_OPAQUE][row] | chunk->rows[TRIANGLE_CLEAR][row];
}

static uint32_t count_cells(void *context, const TriangleChunk *chunk, int thread) {
    (void)context;
    (void)thread;
    uint32_t count = 0;
    for (int y = 0; y < SIDE; y++)
        for (int z = 0; z < SIDE; z++)
            count += (uint32_t)__builtin_popcountll(filled_cells(chunk, y, z));
    return count;
}

static uint32_t cell_limit(const TriangleExport *job) {
    return job->limit ? job->limit : TRIANGLE_MOST_VOX_CELLS;
}

static bool fail_at_limit(const TriangleExport *job, CoreError *error) {
    return core_fail(error, "more than %u cells are not air: choose a smaller box",
                     cell_limit(job));
}

static bool survey_chunk(void *context, const TriangleChunk *chunk, int thread, CoreError *error) {
    (void)thread;
    Cutter *cutter = context;
    for (int y = 0; y < SIDE; y++)
        for (int z = 0; z < SIDE; z++) {
            uint64_t rest = filled_cells(chunk, y, z);
            if (!rest) continue;
            CoreBox row = core_box_cube(to_file_axes(chunk, __builtin_ctzll(rest), y, z), 0);
            row.high.x = chunk->address.origin.x + SIDE - __builtin_clzll(rest);
            cutter->box = core_box_join(cutter->box, row);
            for (; rest; rest &= rest - 1, cutter->cell_count++)
                cutter->cells_of[chunk->cells[triangle_cell_index(__builtin_ctzll(rest), y, z)]]++;
        }
    return cutter->cell_count <= cell_limit(cutter->job) || fail_at_limit(cutter->job, error);
}

// NULL if there are too many.
static TriangleVoxTile *find_tile(Cutter *cutter, CoreCell cell) {
    CoreCell low;
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        low.at[axis] = cell.at[axis] - (cell.at[axis] - cutter->box.low.at[axis]) % TILE_SIDE;
        hash = core_mix64(hash + (uint64_t)low.at[axis]);
    }
    while (cutter->slots[hash % SLOTS] && !core_cell_equal(cutter->slots[hash % SLOTS]->low, low))
        hash++;
    TriangleVoxTile **slot = &cutter->slots[hash % SLOTS];
    if (!*slot && cutter->tile_count < MOST_TILES) {
        *slot = &cutter->tiles[cutter->tile_count++];
        (*slot)->low = low;
    }
    return *slot;
}

static bool add_cell(TriangleVoxTile *tile, CoreCell cell, uint8_t color) {
    if (!CORE_RESERVE(tile->cells, tile->capacity, tile->count + 1)) return false;
    uint8_t *bytes = tile->cells[tile->count++];
    for (int axis = 0; axis < 3; axis++) {
        bytes[axis] = (uint8_t)(cell.at[axis] - tile->low.at[axis]);
        tile->size.at[axis] = core_max(tile->size.at[axis], bytes[axis] + 1);
    }
    bytes[3] = color;
    return true;
}

static bool cut_row(Cutter *cutter, const TriangleChunk *chunk, int y, int z, CoreError *error) {
    TriangleVoxTile *tile = NULL;
    for (uint64_t rest = filled_cells(chunk, y, z); rest; rest &= rest - 1) {
        int x = __builtin_ctzll(rest);
        CoreCell cell = to_file_axes(chunk, x, y, z);
        if (!tile || cell.x - tile->low.x >= TILE_SIDE) tile = find_tile(cutter, cell);
        if (!tile)
            return core_fail(error, "the cells need more than %d models: choose a smaller box",
                             MOST_TILES);
        CoreMaterialId material = chunk->cells[triangle_cell_index(x, y, z)];
        if (!add_cell(tile, cell, cutter->palette.index_of[material]))
            return core_fail_out_of_memory(error);
    }
    return true;
}

static bool cut_chunk(void *context, const TriangleChunk *chunk, int thread, CoreError *error) {
    (void)thread;
    for (int y = 0; y < SIDE; y++)
        for (int z = 0; z < SIDE; z++)
            if (!cut_row(context, chunk, y, z, error)) return false;
    return true;
}

// Along each axis on which they reach beyond MagicaVoxel's world.
static void centre_tiles(Cutter *cutter, TriangleExportNotes *notes) {
    CoreCell middle = core_cell(0, 0, 0);
    for (int axis = 0; axis < 3; axis++) {
        int64_t low = cutter->box.low.at[axis], high = cutter->box.high.at[axis];
        if (low >= -TRIANGLE_VOX_REACH && high <= TRIANGLE_VOX_REACH) continue;
        middle.at[axis] = (int32_t)((low + high) / 2);
        notes->is_too_wide |= (high - low + 1) / 2 > TRIANGLE_VOX_REACH;
        for (int i = 0; i < cutter->tile_count; i++)
            cutter->tiles[i].low.at[axis] -= middle.at[axis];
    }
    notes->origin = core_cell(middle.x, middle.z, -middle.y);
}

static bool cut(Cutter *cutter, CoreError *error) {
    TriangleCensus census = {
        .least_in = count_cells, .limit = cell_limit(cutter->job), .likely_most_per_cell = 1};
    if (triangle_take_census(cutter->job, census) > census.limit)
        return fail_at_limit(cutter->job, error);
    TriangleChunkVisitor visitor = {.gather = survey_chunk, .context = cutter};
    if (!triangle_walk_chunks(cutter->job, visitor, (TriangleStretch){0, 0.4}, error)) return false;
    if (!triangle_quantise(cutter->job->source.palette, cutter->cells_of, &cutter->palette))
        return core_fail_out_of_memory(error);
    visitor.gather = cut_chunk;
    return triangle_walk_chunks(cutter->job, visitor, (TriangleStretch){0.4, 0.55}, error);
}

bool triangle_export_vox(const TriangleExport *job, CoreOutput *output, TriangleExportNotes *notes,
                         CoreError *error) {
    Cutter *cutter = calloc(1, sizeof *cutter);
    if (!cutter) return core_fail_out_of_memory(error);
    cutter->job = job;
    bool is_cut = cut(cutter, error);
    if (is_cut) {
        *notes = (TriangleExportNotes){.is_empty = cutter->tile_count == 0,
                                       .is_quantised = !cutter->palette.is_exact};
        for (int id = 1; id < CORE_MAX_MATERIALS; id++)
            notes->material_count += cutter->cells_of[id] > 0;
        centre_tiles(cutter, notes);
        // Other tools expect a model, even if it is empty.
        if (notes->is_empty) cutter->tiles[cutter->tile_count++].size = core_cell(1, 1, 1);
        triangle_write_vox(cutter->tiles, cutter->tile_count, &cutter->palette, job->title, output);
    }
    for (int i = 0; i < cutter->tile_count; i++) free(cutter->tiles[i].cells);
    free(cutter);
    return is_cut;
}
