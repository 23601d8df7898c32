// What one chunk of 64 x 64 x 64 cells costs to read from a built tree and to mesh, on one thread.
#include "core/clock.h"
#include "tests/bench/bench.h"
#include "triangle/mesh/greedy.h"
#include "triangle/mesh/smooth.h"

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
    TriangleChunk *chunk;
    TriangleChunkAddress address;
    CoreDensity density;
    TriangleQuads quads;
    TriangleFacets facets;
} Work;

static bool time_step(Work *work, Step step, double *best) {
    // A new one each time, so that no densities are remembered.
    TriangleSmoother *smoother = step == SMOOTH ? triangle_smoother_create(work->density) : NULL;
    bool is_done = true;
    double start = core_clock_seconds();
    if (step == READ)
        triangle_chunk_read_tree(work->chunk, work->reader, work->address,
                                 (TriangleReading){TRIANGLE_ALL_PARTS, TRIANGLE_ALL_PARTS});
    else if (step == CLASSIFY)
        triangle_chunk_classify(work->chunk);
    else if (step == SMOOTH)
        is_done = smoother && triangle_mesh_smooth(smoother, work->chunk, 0, &work->facets);
    else
        is_done = triangle_mesh_greedy(work->chunk, (TriangleMerging){0}, &work->quads);
    *best = fmin(*best, 1e6 * (core_clock_seconds() - start));
    triangle_smoother_destroy(smoother);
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
                 .chunk = triangle_chunk_create(),
                 .address.origin = core_cell_align(eye, TRIANGLE_CHUNK_LEVEL),
                 .density = app_scene_density(stage->scene)};
    bool is_measured = work.reader && work.chunk && print_row(&work, view->name, options);
    svo_reader_destroy(work.reader);
    triangle_chunk_destroy(work.chunk);
    triangle_quads_free(&work.quads);
    triangle_facets_free(&work.facets);
    return is_measured || core_fail_out_of_memory(error);
}

bool bench_chunks(const BenchOptions *options, CoreError *error) {
    static const char heading[] =
        "| Chunk | Read, us | Of that, masks | Quads | Greedy, us | Smooth triangles | us |\n"
        "|---|--:|--:|--:|--:|--:|--:|\n";
    return bench_print_table(&(BenchTable){heading, VIEWS, CORE_COUNT(VIEWS), measure}, options,
                             error);
}
