#include "triangle/draw/frame.h"

#include <omp.h>
#include <stdlib.h>

static void destroy_worker(TriangleWorker *worker) {
    if (!worker) return;
    svo_reader_destroy(worker->packer.tracer.reader);
    triangle_chunk_destroy(worker->packer.chunk);
    triangle_smoother_destroy(worker->packer.smoother);
    triangle_quads_free(&worker->packer.quads);
    triangle_facets_free(&worker->packer.facets);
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
        packer->chunk = triangle_chunk_create();
        if (setup->is_smooth) packer->smoother = triangle_smoother_create(setup->density);
        if (!packer->tracer.reader || !packer->chunk || (setup->is_smooth && !packer->smoother)) {
            destroy_worker(worker);
            return false;
        }
        renderer->workers[thread] = worker;
    }
    return true;
}

void triangle_free_workers(TriangleRenderer *renderer) {
    for (int thread = 0; thread < RAYCAST_MAX_THREADS; thread++)
        destroy_worker(renderer->workers[thread]);
    for (int i = 0; i < TRIANGLE_BATCH; i++) free(renderer->packs[i].words);
}

bool triangle_check_in(TriangleFrame *frame, double fraction) {
    const RaycastOptions *options = &frame->rays.options;
    if (options->report_progress)
        options->report_progress(options->progress_context, frame->done + fraction * frame->step);
    return !options->should_stop || !options->should_stop(options->progress_context) ||
           core_fail(frame->error, "the picture was abandoned");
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
    const RaycastOptions *options = &frame->rays.options;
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
            if (omp_get_thread_num() == 0 && options->should_stop &&
                options->should_stop(options->progress_context))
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
        if (tasks->is_abandoned) return core_fail(frame->error, "the picture was abandoned");
        if (tasks->has_failed) return core_fail_out_of_memory(frame->error);
        if (tasks->done == tasks->count) return true;
        bool lacks_memory = svo_tree_lacks_memory(tree);
        svo_tree_clear(tree);
        if (!is_fresh || tasks->done > done_before) continue;
        if (threads == 1 && lacks_memory) return core_fail_out_of_memory(frame->error);
        if (threads == 1) break;
        threads = 1;
    }
    frame->stats.over_budget = true;
    return core_fail(frame->error,
                     "part of the picture needs more than the octree's share of memory, %.2f MB: "
                     "raise --memory or --lod, lower --distance, or use --renderer raycast",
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

static int tiles_across(int pixels, int side) { return (pixels + side - 1) / side; }

static bool walk_tile(TriangleFrame *frame, TriangleWorker *worker, const void *context,
                      int index) {
    (void)frame;
    const TriangleSearch *search = context;
    int columns = tiles_across(search->view->width, TRIANGLE_WALK_WIDTH);
    int left = index % columns * TRIANGLE_WALK_WIDTH, top = index / columns * TRIANGLE_WALK_HEIGHT;
    TriangleArea tile = {left, top, core_min(left + TRIANGLE_WALK_WIDTH, search->view->width),
                         core_min(top + TRIANGLE_WALK_HEIGHT, search->view->height)};
    return triangle_walk_tile(search, worker->packer.tracer.reader, tile, &worker->sights);
}

bool triangle_search(TriangleFrame *frame, const TriangleView *view, bool has_occlusion,
                     TriangleSights *sights) {
    enum { MOST_SIGHTS = 1 << 18 }; // Meshing so many chunks would take a large part of an hour.
    TriangleRenderer *renderer = frame->renderer;
    TriangleSearch search = {.layout = &frame->layout,
                             .view = view,
                             .coverage = &renderer->coverage,
                             .has_occlusion = has_occlusion,
                             .is_smooth = renderer->setup.is_smooth,
                             .most_sights = MOST_SIGHTS};
    int tiles = tiles_across(view->width, TRIANGLE_WALK_WIDTH) *
                tiles_across(view->height, TRIANGLE_WALK_HEIGHT);
    bool is_found = triangle_work(frame, walk_tile, &search, tiles);
    for (int thread = 0; thread < frame->stats.threads; thread++) {
        TriangleSights *found = &renderer->workers[thread]->sights;
        if (found->count >= MOST_SIGHTS) {
            frame->stats.over_budget = true;
            is_found = core_fail(frame->error,
                                 "too many chunks are in view for triangles: raise --lod, lower "
                                 "--distance, or use --renderer %s",
                                 has_occlusion ? "raycast" : "hybrid");
        }
        for (size_t i = 0; i < found->count && is_found; i++)
            is_found =
                triangle_sights_add(sights, found->all[i]) || core_fail_out_of_memory(frame->error);
        found->count = 0;
    }
    triangle_sights_settle(sights);
    return is_found;
}

static bool pack_chunk(TriangleFrame *frame, TriangleWorker *worker, const void *context,
                       int index) {
    const TriangleOrder *orders = context;
    worker->packer.looks = frame->renderer->looks;
    worker->packer.options = &frame->rays.options;
    return CORE_SIMD_PICK(frame->rays.options.simd, triangle_pack_chunk)(
        &worker->packer, &orders[index], &frame->renderer->packs[index]);
}

bool triangle_pack_batch(TriangleFrame *frame, const TriangleOrder *orders, int count) {
    frame->stats.chunks_meshed += (uint64_t)count;
    return triangle_work(frame, pack_chunk, orders, count);
}

static bool probe(TriangleFrame *frame, TriangleWorker *worker, const void *context, int index) {
    (void)index;
    RaycastTracer *tracer = &worker->packer.tracer;
    raycast_frame_find_liquid(&frame->rays, tracer);
    const CoreSimd simd = frame->rays.options.simd;
    CORE_SIMD_PICK(simd, triangle_probe)(&frame->rays, context, tracer, &frame->probe);
    return true;
}

bool triangle_probe(TriangleFrame *frame, const TriangleView *whole) {
    if (!frame->renderer->has_finishes && !whole->is_parallel) return true;
    return triangle_work(frame, probe, whole, 1);
}

typedef struct {
    const TriangleView *view;
    CoreMaterialId *materials;
    int width;
} Starts;

static bool find_row_of_starts(TriangleFrame *frame, TriangleWorker *worker, const void *context,
                               int y) {
    const Starts *starts = context;
    const TriangleView *view = starts->view;
    for (int x = 0; x < starts->width; x++)
        starts->materials[(size_t)y * (size_t)starts->width + (size_t)x] =
            svo_reader_cell(worker->packer.tracer.reader,
                            view->is_parallel ? triangle_ray_start(view, x, y).cell : view->anchor,
                            frame->layout.detail.finest);
    return true;
}

bool triangle_find_starts(TriangleFrame *frame, const TriangleView *view) {
    int width = view->is_parallel ? view->width : 1, height = view->is_parallel ? view->height : 1;
    Starts starts = {view, calloc((size_t)width * (size_t)height, sizeof(CoreMaterialId)), width};
    if (!starts.materials) return core_fail_out_of_memory(frame->error);
    bool is_found = triangle_work(frame, find_row_of_starts, &starts, height);
    triangle_texture_fill(frame->gl, &frame->renderer->textures.starts, TRIANGLE_MATERIALS, width,
                          height, starts.materials, width);
    free(starts.materials);
    return is_found;
}
