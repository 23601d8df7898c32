#include "raycast/cast.h"

#include "raycast/trace/loose_rays.h"

#include <assert.h>
#include <omp.h>
#include <stdlib.h>

enum { LEAST_RAYS_A_THREAD = 2 * RAYCAST_LOOSE_RAYS }; // Fewer take less time than waking it.
#define SHORTEST_STRETCH 1.0

typedef struct {
    RaycastTracer tracer;
    size_t next, end; // The rays that it has taken and not finished.
} Worker;

struct RaycastCaster {
    SvoTree *tree;
    Worker *workers[RENDER_MAX_THREADS];
};

typedef struct {
    RaycastLooseKernel *kernel;
    const VxkRay *rays;
    VxkHit *hits;
    size_t count;
    int threads;
    atomic_size_t taken;
} Batch;

RaycastCaster *raycast_caster_create(SvoTree *tree) {
    assert(!svo_tree_has_coarse(tree));
    RaycastCaster *caster = calloc(1, sizeof *caster);
    if (caster) caster->tree = tree;
    return caster;
}

void raycast_caster_destroy(RaycastCaster *caster) {
    if (!caster) return;
    for (int thread = 0; thread < RENDER_MAX_THREADS && caster->workers[thread]; thread++) {
        svo_reader_destroy(caster->workers[thread]->tracer.reader);
        free(caster->workers[thread]);
    }
    free(caster);
}

static bool ready_workers(RaycastCaster *caster, int threads) {
    for (int thread = 0; thread < threads; thread++) {
        Worker *worker = caster->workers[thread];
        if (!worker) worker = caster->workers[thread] = calloc(1, sizeof *worker);
        if (!worker) return false;
        if (!worker->tracer.reader) worker->tracer.reader = svo_reader_create(caster->tree);
        if (!worker->tracer.reader) return false;
        worker->next = worker->end = 0;
    }
    return true;
}

// False if the tree's budget ran out first.
static bool finish_taken(const Batch *batch, Worker *worker) {
    worker->next +=
        batch->kernel(&worker->tracer, &batch->rays[worker->next], &batch->hits[worker->next],
                      worker->end - worker->next, (RaycastStretch){0, INFINITY});
    return worker->next == worker->end;
}

static void work(Batch *batch, Worker *worker) {
    while (worker->next == worker->end || finish_taken(batch, worker)) {
        const size_t first = atomic_fetch_add(&batch->taken, RAYCAST_LOOSE_RAYS);
        if (first >= batch->count) break;
        worker->next = first;
        worker->end =
            batch->count - first < RAYCAST_LOOSE_RAYS ? batch->count : first + RAYCAST_LOOSE_RAYS;
    }
    svo_reader_rest(worker->tracer.reader);
}

static void work_together(RaycastCaster *caster, Batch *batch) {
    if (batch->threads == 1) {
        work(batch, caster->workers[0]);
        return;
    }
#pragma omp parallel for schedule(static, 1) num_threads(batch->threads)
    for (int thread = 0; thread < batch->threads; thread++) work(batch, caster->workers[thread]);
}

// The worker's next ray, which alone may pass more of the world than the budget holds.
static bool cast_in_stretches(SvoTree *tree, const Batch *batch, Worker *worker, CoreError *error) {
    const VxkRay *ray = &batch->rays[worker->next];
    VxkHit *hit = &batch->hits[worker->next++];
    double from = 0, length = ray->range;
    for (bool is_fresh = false;;) {
        const RaycastStretch stretch = {from, from + length};
        const bool is_cast = batch->kernel(&worker->tracer, ray, hit, 1, stretch) == 1;
        svo_reader_rest(worker->tracer.reader);
        if (is_cast && (hit->distance < INFINITY || stretch.to >= ray->range)) return true;
        if (!is_cast && is_fresh && length <= SHORTEST_STRETCH) break;
        if (is_cast) from = stretch.to;
        if (!is_cast && is_fresh) length /= 2;
        if (!is_cast) svo_tree_clear(tree);
        is_fresh = !is_cast;
    }
    if (svo_tree_lacks_memory(tree)) return core_fail_out_of_memory(error);
    return core_fail_as(error, VXK_OVER_BUDGET,
                        "a ray needs more than the %zu MB allowed for the world",
                        svo_tree_budget(tree) >> 20);
}

// When the budget runs out, the tree starts afresh for the rays that are left.
static bool cast_within_budget(RaycastCaster *caster, Batch *batch, CoreError *error) {
    for (bool has_starved = true; has_starved;) {
        work_together(caster, batch);
        has_starved = false;
        for (int thread = 0; thread < batch->threads; thread++) {
            Worker *worker = caster->workers[thread];
            if (worker->next == worker->end) continue;
            if (!has_starved) svo_tree_clear(caster->tree);
            has_starved = true;
            if (!cast_in_stretches(caster->tree, batch, worker, error)) return false;
        }
    }
    return true;
}

bool raycast_cast(RaycastCaster *caster, const VxkRay *rays, VxkHit *hits, size_t count,
                  const RenderTuning *tuning, CoreError *error) {
    Batch batch = {.kernel = CORE_SIMD_PICK_WIDE(tuning->simd, raycast_trace_loose),
                   .rays = rays,
                   .hits = hits,
                   .count = count,
                   .threads = render_thread_count(tuning->threads)};
    if (count / LEAST_RAYS_A_THREAD < (size_t)batch.threads)
        batch.threads = core_max((int)(count / LEAST_RAYS_A_THREAD), 1);
    if (!ready_workers(caster, batch.threads)) return core_fail_out_of_memory(error);
    svo_tree_refresh(caster->tree);
    const bool is_cast = cast_within_budget(caster, &batch, error);
    svo_tree_tidy(caster->tree);
    return is_cast;
}
