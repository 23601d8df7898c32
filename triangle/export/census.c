#include "triangle/export/census.h"

// The share of the box by which the count may lag behind the pace that would reach the limit.
static const double PATIENCE = 0.125;

typedef struct {
    const TriangleExport *job;
    TriangleCensus census;
    uint64_t count;
} Tally;

static bool count_chunk(void *context, const TriangleChunk *chunk, int thread, CoreError *error) {
    (void)thread;
    (void)error;
    Tally *tally = context;
    tally->count += tally->census.least_in(chunk);
    return tally->count <= tally->census.limit;
}

static bool is_worth_going_on(void *context, double fraction) {
    const Tally *tally = context;
    CoreError stop; // The export meets it too.
    return (double)tally->count >= tally->census.limit * (fraction - PATIENCE) &&
           triangle_export_proceed(tally->job, (TriangleStretch){0}, 0, &stop);
}

bool triangle_is_surely_past_limit(const TriangleExport *job, TriangleCensus census) {
    // So few cells are seldom past it.
    if (core_box_volume(core_box_intersect(job->box, job->source.extent)) <= census.limit)
        return false;
    Tally tally = {.job = job, .census = census};
    TriangleExport trial = *job;
    trial.report_progress = is_worth_going_on;
    trial.context = &tally;
    TriangleChunkVisitor visitor = {census.needs_border, NULL, count_chunk, &tally};
    CoreError stop; // Whatever ends the walk, what was counted stands.
    triangle_walk_chunks(&trial, visitor, (TriangleStretch){0, 1}, &stop);
    return tally.count > census.limit;
}
