#include "formats/common/census.h"

#include <stdatomic.h>

// The share of the box by which the count may lag behind the pace that would reach the limit.
static const double PATIENCE = 0.125;

typedef struct {
    const FormatExport *job;
    FormatCensus census;
    _Atomic uint64_t count;
    double share_of_chunk; // Of the box.
    uint32_t chunks_counted;
} Tally;

static bool keeps_pace(const Tally *tally, double fraction) {
    return (double)tally->count >= tally->census.limit * (fraction - PATIENCE);
}

static bool count_chunk(void *context, const MeshChunk *chunk, int thread) {
    Tally *tally = context;
    tally->count += tally->census.least_in(tally->census.context, chunk, thread);
    return true;
}

// A small box ends before the walk first reports its progress, so the pace is checked here too.
static bool is_undecided(void *context, const MeshChunk *chunk, int thread, CoreError *error) {
    (void)chunk;
    (void)thread;
    (void)error;
    Tally *tally = context;
    return tally->count <= tally->census.limit &&
           keeps_pace(tally, ++tally->chunks_counted * tally->share_of_chunk);
}

static bool is_worth_going_on(void *context, VxkTask task, double fraction) {
    (void)task;
    const Tally *tally = context;
    CoreError stop; // The export meets it too.
    return keeps_pace(tally, fraction) &&
           format_export_proceed(tally->job, (FormatStretch){0}, 0, &stop);
}

uint64_t format_take_census(const FormatExport *job, FormatCensus census) {
    CoreBox box = core_box_intersect(job->box, job->source.extent);
    if (core_box_volume(box) * census.likely_most_per_cell <= census.limit) return 0;
    Tally tally = {.job = job, .census = census};
    tally.share_of_chunk =
        (1 << 3 * MESH_CHUNK_LEVEL) / core_box_volume(core_box_align(box, MESH_CHUNK_LEVEL));
    FormatExport trial = *job;
    trial.host = &(CoreHost){.progress = is_worth_going_on, .context = &tally};
    FormatChunkVisitor visitor = {census.needs_border, count_chunk, is_undecided, &tally};
    CoreError stop; // Whatever ends the walk, what was counted stands.
    format_walk_chunks(&trial, visitor, (FormatStretch){0, 1}, &stop);
    return tally.count;
}
