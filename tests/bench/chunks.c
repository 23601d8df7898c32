// What one chunk of 64 x 64 x 64 cells costs to read from a built tree and to mesh, on one thread.
#include "core/os/clock.h"
#include "mesh/greedy.h"
#include "mesh/smooth.h"
#include "tests/bench/bench.h"

#include <stdio.h>

// Each is the chunk that holds the eye.
static const BenchView VIEWS[] = {
    {"chunk-hills", VOXKILN_SOURCE_DIR "/tests/bench/scenes/hills.gdl", .eye = {{0, 0, 0}}},
    {"chunk-highlands-surface", BENCH_HIGHLANDS, .eye = {{940, 300, 830}}},
    {"chunk-highlands-caves", BENCH_HIGHLANDS, .eye = {{940, 0, 830}}},
};

typedef enum { READ, CLASSIFY, GREEDY, SMOOTH, STEPS } Step;

typedef struct {
    SvoReader *reader;
    MeshChunk *chunk;
    MeshChunkAddress address;
    CoreDensity density;
    MeshQuads quads;
    MeshFacets facets;
} Work;

static bool time_step(Work *work, Step step, double *best) {
    // A new one each time, so that no densities are remembered.
    MeshSmoother *smoother = step == SMOOTH ? mesh_smoother_create(work->density) : NULL;
    bool is_done = true;
    double start = core_clock_seconds();
    if (step == READ)
        mesh_chunk_read_tree(work->chunk, work->reader, work->address,
                             (MeshReading){MESH_ALL_PARTS, MESH_ALL_PARTS});
    else if (step == CLASSIFY)
        mesh_chunk_classify(work->chunk);
    else if (step == SMOOTH)
        is_done = smoother && mesh_smooth(smoother, work->chunk, 0, &work->facets);
    else
        is_done = mesh_greedy(work->chunk, (MeshMerging){0}, &work->quads);
    *best = fmin(*best, 1e6 * (core_clock_seconds() - start));
    mesh_smoother_destroy(smoother);
    return is_done && !work->reader->starved;
}

static bool print_row(Work *work, const char *name, const BenchOptions *options) {
    double best[STEPS];
    for (Step step = READ; step < STEPS; step++) {
        best[step] = INFINITY;
        for (int i = 0; i < (step == SMOOTH ? bench_few_repeats(options) : 8 * options->repeats);
             i++)
            if (!time_step(work, step, &best[step])) return false;
    }
    printf("| %s | %.0f | %.0f | %u | %.0f | %u | %.0f |\n", name, best[READ], best[CLASSIFY],
           work->quads.count, best[GREEDY], work->facets.count, best[SMOOTH]);
    return true;
}

static bool measure(BenchStage *stage, const BenchView *view, const BenchOptions *options,
                    CoreError *error) {
    if (!bench_stage_reset(stage, error)) return false;
    CoreCell eye = core_cell((int32_t)view->eye.x, (int32_t)view->eye.y, (int32_t)view->eye.z);
    Work work = {.reader = svo_reader_create(stage->tree),
                 .chunk = mesh_chunk_create(),
                 .address.origin = core_cell_align(eye, MESH_CHUNK_LEVEL),
                 .density = engine_scene_density(stage->scene)};
    bool is_measured = work.reader && work.chunk && print_row(&work, view->name, options);
    svo_reader_destroy(work.reader);
    mesh_chunk_destroy(work.chunk);
    mesh_quads_free(&work.quads);
    mesh_facets_free(&work.facets);
    return is_measured || core_fail_out_of_memory(error);
}

bool bench_chunks(const BenchOptions *options, CoreError *error) {
    static const char heading[] =
        "| Chunk | Read, us | Of that, masks | Quads | Greedy, us | Smooth triangles | us |\n"
        "|---|--:|--:|--:|--:|--:|--:|\n";
    return bench_print_table(&(BenchTable){heading, VIEWS, CORE_COUNT(VIEWS), measure}, options,
                             error);
}
