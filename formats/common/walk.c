#include "formats/common/walk.h"

#include "core/cells/cell_walk.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { BATCH = 64 }; // Chunks between two reports of progress.

typedef struct {
    MeshChunk *chunk;
    void *reader;
} Worker;

typedef struct {
    const FormatExport *job;
    FormatChunkVisitor visitor;
    FormatStretch stretch;
    CoreError *error;
    Worker *workers;
    CoreCell batch[BATCH];
    int batch_count;
} Walk;

bool format_export_proceed(const FormatExport *job, FormatStretch stretch, double done,
                           CoreError *error) {
    return core_progress(job->host, VXK_EXPORTING, stretch.start + stretch.length * done) ||
           core_fail_as(error, VXK_CANCELLED, "interrupted");
}

int format_export_threads(const FormatExport *job) {
    return core_min(job->threads > 0 ? job->threads : omp_get_max_threads(), BATCH);
}

static bool prepare(const Walk *walk, CoreCell origin, int thread) {
    const Worker *worker = &walk->workers[thread];
    CoreBox box = walk->job->box;
    if (!walk->visitor.needs_border)
        box = core_box_intersect(box, core_box_cube(origin, MESH_CHUNK_LEVEL));
    worker->chunk->is_smooth = walk->job->is_smooth;
    mesh_chunk_read_source(worker->chunk, &walk->job->source, worker->reader, origin, box);
    return worker->chunk->is_empty || !walk->visitor.prepare ||
           walk->visitor.prepare(walk->visitor.context, worker->chunk, thread);
}

static bool visit_batch(Walk *walk) {
    atomic_bool is_sound = true;
#pragma omp parallel for ordered schedule(dynamic) num_threads(format_export_threads(walk->job))
    for (int i = 0; i < walk->batch_count; i++) {
        int thread = omp_get_thread_num();
        const MeshChunk *chunk = walk->workers[thread].chunk;
        // After a failure, the rest of the batch is not worth reading.
        bool is_prepared = is_sound && prepare(walk, walk->batch[i], thread);
#pragma omp ordered
        if (is_sound && !chunk->is_empty)
            is_sound = is_prepared
                           ? walk->visitor.gather(walk->visitor.context, chunk, thread, walk->error)
                           : core_fail_out_of_memory(walk->error);
    }
    walk->batch_count = 0;
    return is_sound;
}

static bool add_to_batch(void *context, const CoreCubePart *chunk) {
    Walk *walk = context;
    walk->batch[walk->batch_count++] = chunk->origin;
    return walk->batch_count < BATCH ||
           (visit_batch(walk) && format_export_proceed(walk->job, walk->stretch,
                                                       chunk->start + chunk->length, walk->error));
}

static bool open_workers(Walk *walk, int count) {
    const CoreSource *source = &walk->job->source;
    for (Worker *worker = walk->workers; worker < walk->workers + count; worker++) {
        worker->chunk = mesh_chunk_create();
        worker->reader = source->type->open_reader(source->self);
        if (!worker->chunk || !worker->reader) return core_fail_out_of_memory(walk->error);
    }
    return true;
}

bool format_walk_chunks(const FormatExport *job, FormatChunkVisitor visitor, FormatStretch stretch,
                        CoreError *error) {
    Worker workers[BATCH] = {0};
    Walk walk = {
        .job = job, .visitor = visitor, .stretch = stretch, .error = error, .workers = workers};
    // A column's chunks come together, since they share the values of height maps.
    const CoreCubeVisitor chunks = {
        MESH_CHUNK_LEVEL, {0, 2, 1, 3, 4, 6, 5, 7}, NULL, add_to_batch, &walk};
    bool is_walked = open_workers(&walk, format_export_threads(job)) &&
                     core_walk_cubes(&job->source, workers[0].reader, job->box, &chunks) &&
                     visit_batch(&walk) && format_export_proceed(job, stretch, 1, error);
    for (int i = 0; i < BATCH; i++) {
        mesh_chunk_destroy(workers[i].chunk);
        if (workers[i].reader) job->source.type->close_reader(workers[i].reader);
    }
    return is_walked;
}
