// Spreads tasks over the CPU's threads, within the tree's budget.
#include "triangle/draw/frame.h"

#include <omp.h>
#include <stdlib.h>

static void destroy_worker(TriangleWorker *worker) {
    if (!worker) return;
    svo_reader_destroy(worker->packer.tracer.reader);
    mesh_chunk_destroy(worker->packer.chunk);
    mesh_smoother_destroy(worker->packer.smoother);
    mesh_quads_free(&worker->packer.quads);
    mesh_facets_free(&worker->packer.facets);
    mesh_shapes_free(&worker->packer.shaped);
    free(worker->packer.sorted);
    triangle_sights_free(&worker->sights);
    free(worker);
}

bool triangle_add_workers(TriangleRenderer *renderer, int threads) {
    const TriangleSetup *setup = &renderer->setup;
    for (int thread = 0; thread < threads; thread++) {
        if (renderer->workers[thread]) continue;
        TriangleWorker *worker = calloc(1, sizeof *worker);
        if (!worker) return false;
        TrianglePacker *packer = &worker->packer;
        packer->shapes = &renderer->shapes;
        packer->tracer.reader = svo_reader_create(setup->tree);
        packer->chunk = mesh_chunk_create();
        if (setup->is_smooth) packer->smoother = mesh_smoother_create(setup->density);
        if (!packer->tracer.reader || !packer->chunk || (setup->is_smooth && !packer->smoother)) {
            destroy_worker(worker);
            return false;
        }
        renderer->workers[thread] = worker;
    }
    return true;
}

void triangle_free_workers(TriangleRenderer *renderer) {
    for (int thread = 0; thread < RENDER_MAX_THREADS; thread++)
        destroy_worker(renderer->workers[thread]);
    for (int i = 0; i < TRIANGLE_BATCH; i++) free(renderer->packs[i].words);
}

bool triangle_check_in(TriangleFrame *frame, double fraction) {
    const RenderOptions *options = &frame->rays.options;
    frame->reported = frame->done + fraction * frame->step;
    return core_progress(options->tuning.host, VXK_RENDERING, frame->reported) ||
           core_fail_as(frame->error, VXK_CANCELLED, "the picture was abandoned");
}

typedef struct {
    TriangleTask *run;
    const void *context;
    int count;
    bool *is_done;
    atomic_int done;
    atomic_bool is_starved, has_failed, is_abandoned;
} Tasks;

static void work_until_starved(TriangleFrame *frame, Tasks *tasks, int threads) {
    const RenderOptions *options = &frame->rays.options;
    atomic_store(&tasks->is_starved, false);
#pragma omp parallel num_threads(threads) if (tasks->count > 1)
    {
        TriangleWorker *worker = frame->renderer->workers[omp_get_thread_num()];
        SvoReader *reader = worker->packer.tracer.reader;
#pragma omp for schedule(dynamic)
        for (int task = 0; task < tasks->count; task++) {
            if (tasks->is_done[task] || tasks->is_starved || tasks->has_failed) continue;
            if (!tasks->run(frame, worker, tasks->context, task)) tasks->has_failed = true;
            if (reader->starved) tasks->is_starved = true;
            tasks->is_done[task] = !reader->starved;
            tasks->done += !reader->starved;
            if (omp_get_thread_num() == 0 &&
                !core_progress(options->tuning.host, VXK_RENDERING, frame->reported))
                tasks->has_failed = tasks->is_abandoned = true;
        }
        svo_reader_rest(reader);
    }
}

// When the budget runs out, the tree starts afresh for the tasks that are left.
static bool work_within_budget(TriangleFrame *frame, Tasks *tasks) {
    SvoTree *tree = frame->renderer->setup.tree;
    int threads = frame->stats.threads;
    for (bool is_fresh = false;; is_fresh = true) {
        int done_before = tasks->done;
        work_until_starved(frame, tasks, threads);
        if (tasks->is_abandoned)
            return core_fail_as(frame->error, VXK_CANCELLED, "the picture was abandoned");
        if (tasks->has_failed) return core_fail_out_of_memory(frame->error);
        if (tasks->done == tasks->count) return true;
        bool lacks_memory = svo_tree_lacks_memory(tree);
        svo_tree_clear(tree);
        if (!is_fresh || tasks->done > done_before) continue;
        if (threads == 1 && lacks_memory) return core_fail_out_of_memory(frame->error);
        if (threads == 1 &&
            raycast_carried_give_way(&frame->renderer->lights.carried, frame->stats.threads))
            continue;
        if (threads == 1) break;
        threads = 1;
    }
    frame->stats.over_budget = true;
    return core_fail_as(frame->error, VXK_OVER_BUDGET,
                        "part of the picture needs more than the octree's share of memory, %.2f MB",
                        (double)svo_tree_usage(tree).budget / 0x1p20);
}

bool triangle_work(TriangleFrame *frame, TriangleTask *run, const void *context, int count) {
    Tasks tasks = {.run = run, .context = context, .count = count};
    tasks.is_done = calloc((size_t)tasks.count, sizeof *tasks.is_done);
    if (!tasks.is_done) return core_fail_out_of_memory(frame->error);
    bool is_done = work_within_budget(frame, &tasks);
    free(tasks.is_done);
    return is_done;
}
