#include "formats/vox/write/cells.h"

#include "formats/common/census.h"

static uint32_t count_cells(void *context, const MeshChunk *chunk, int thread) {
    (void)context;
    (void)thread;
    uint32_t count = 0;
    for (int y = 0; y < MESH_CHUNK_SIDE; y++)
        for (int z = 0; z < MESH_CHUNK_SIDE; z++)
            count += (uint32_t)__builtin_popcountll(format_filled_cells(chunk, y, z));
    return count;
}

uint64_t format_unshape_counts(const CorePalette *palette, uint32_t cells_of[CORE_MAX_MATERIALS]) {
    uint64_t shaped = 0;
    for (uint32_t id = 1; id < palette->count; id++) {
        const uint32_t count = cells_of[id];
        if (core_geometry_of(palette, (CoreMaterialId)id)) shaped += count;
        cells_of[id] = 0;
        cells_of[core_material_base(palette, (CoreMaterialId)id)] += count;
    }
    return shaped;
}

static uint32_t cell_limit(const FormatExport *job) {
    return job->limit ? job->limit : FORMAT_MOST_VOX_CELLS;
}

bool format_check_vox_cells(const FormatExport *job, uint64_t count, CoreError *error) {
    return count <= cell_limit(job) ||
           core_fail(error, "more than %u cells are not air: choose a smaller box",
                     cell_limit(job));
}

bool format_foresee_vox_cells(const FormatExport *job, CoreError *error) {
    FormatCensus census = {
        .least_in = count_cells, .limit = cell_limit(job), .likely_most_per_cell = 1};
    return format_check_vox_cells(job, format_take_census(job, census), error);
}
