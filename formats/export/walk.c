#include "formats/export/walk.h"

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

// `box` lies in the cube.
static bool walk_cube(Walk *walk, CoreBox box, CoreCell origin, int level, FormatStretch stretch) {
    const CoreSourceType *type = walk->job->source.type;
    if (!core_box_is_empty(box) && level < CORE_WORLD_LEVEL)
        box = core_box_intersect(box, type->bound(walk->workers[0].reader, origin, level, 0).box);
    if (core_box_is_empty(box)) return true;
    if (level <= MESH_CHUNK_LEVEL) {
        walk->batch[walk->batch_count++] = origin;
        return walk->batch_count < BATCH ||
               (visit_batch(walk) && format_export_proceed(walk->job, stretch, 1, walk->error));
    }
    int32_t half = 1 << (level - 1);
    double share_of_cell = stretch.length / core_box_volume(box);
    for (int child = 0; child < 8; child++) {
        CoreCell corner = core_cell(origin.x + (child >> 1 & 1) * half,
                                    origin.y + (child & 1) * half, origin.z + (child >> 2) * half);
        CoreBox part = core_box_intersect(box, core_box_cube(corner, level - 1));
        stretch.length = share_of_cell * core_box_volume(part);
        if (!walk_cube(walk, part, corner, level - 1, stretch)) return false;
        stretch.start += stretch.length;
    }
    return true;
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
    Walk walk = {.job = job, .visitor = visitor, .error = error, .workers = workers};
    CoreBox box = core_box_intersect(job->box, job->source.extent), world = core_box_world();
    bool is_walked =
        open_workers(&walk, format_export_threads(job)) &&
        walk_cube(&walk, core_box_intersect(box, world), world.low, CORE_WORLD_LEVEL, stretch) &&
        visit_batch(&walk) && format_export_proceed(job, stretch, 1, error);
    for (int i = 0; i < BATCH; i++) {
        mesh_chunk_destroy(workers[i].chunk);
        if (workers[i].reader) job->source.type->close_reader(workers[i].reader);
    }
    return is_walked;
}
