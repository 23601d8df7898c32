#include "triangle/export/vox_cells.h"

#include "triangle/export/census.h"

static uint32_t count_cells(void *context, const TriangleChunk *chunk, int thread) {
    (void)context;
    (void)thread;
    uint32_t count = 0;
    for (int y = 0; y < TRIANGLE_CHUNK_SIDE; y++)
        for (int z = 0; z < TRIANGLE_CHUNK_SIDE; z++)
            count += (uint32_t)__builtin_popcountll(triangle_filled_cells(chunk, y, z));
    return count;
}

static uint32_t cell_limit(const TriangleExport *job) {
    return job->limit ? job->limit : TRIANGLE_MOST_VOX_CELLS;
}

bool triangle_check_vox_cells(const TriangleExport *job, uint64_t count, CoreError *error) {
    return count <= cell_limit(job) ||
           core_fail(error, "more than %u cells are not air: choose a smaller box",
                     cell_limit(job));
}

bool triangle_foresee_vox_cells(const TriangleExport *job, CoreError *error) {
    TriangleCensus census = {
        .least_in = count_cells, .limit = cell_limit(job), .likely_most_per_cell = 1};
    return triangle_check_vox_cells(job, triangle_take_census(job, census), error);
}
