#include "raycast/tile/worker.h"

#include "core/os/memory.h"

#include <stdlib.h>

static RaycastWorker *create(SvoTree *tree) {
    RaycastWorker *worker = core_allocate_aligned(_Alignof(RaycastWorker), sizeof *worker);
    if (!worker) return NULL;
    memset(worker, 0, sizeof *worker);
    worker->tracer.cuts = &worker->cuts;
    worker->tracer.reader = svo_reader_create(tree);
    if (worker->tracer.reader) return worker;
    core_free_aligned(worker);
    return NULL;
}

static void destroy(RaycastWorker *worker) {
    svo_reader_destroy(worker->tracer.reader);
    core_free_aligned(worker);
}

static void start(RaycastWorker *worker, const RaycastFrame *frame) {
    worker->frame = frame;
    worker->tracer.method = frame->tuning.method;
    raycast_tracer_prepare(&worker->tracer, frame->reach);
    raycast_cuts_forget(&worker->cuts);
    if (frame->options.view.pass != RENDER_PASS_COLOR) return;
    memset(worker->lit_objects, 0, sizeof worker->lit_objects);
    raycast_surround_reset(&worker->surround, frame->shapes, &worker->tracer);
    worker->sun.tracer = &worker->tracer;
    worker->sun.looks = frame->looks;
    for (int next = 0; next < 2; next++)
        for (int axis = 0; axis < 3; axis++)
            worker->sun.directions[next][axis] = (float)frame->shadows.directions[next].at[axis];
    worker->sun.distance = frame->primary.distance;
    worker->sun.limits = frame->reach;
    worker->sun.has_coarse = raycast_has_coarse(&frame->primary.detail);
}

static uint64_t take_counts(RaycastWorker *worker, RenderStats *stats) {
    const uint64_t faces_seen = worker->faces_seen;
    stats->rays += worker->rays;
    stats->hits += worker->hits;
    stats->nodes += worker->tracer.nodes;
    stats->leaves += worker->tracer.leaves;
    stats->sun_rays += worker->sun.rays_traced;
    stats->faces_lit += worker->faces_lit;
    stats->has_ripples |= worker->has_ripples;
    worker->has_ripples = false;
    worker->rays = worker->hits = worker->tracer.nodes = worker->tracer.leaves = 0;
    worker->sun.rays_traced = worker->faces_seen = worker->faces_lit = 0;
    return faces_seen;
}

const RaycastKernels *SIMD_NAME(raycast_kernels)(void) {
    static const RaycastKernels kernels = {create, destroy, start, raycast_draw_tile, take_counts};
    return &kernels;
}
