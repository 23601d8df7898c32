// What edits cost: a brush stroke against a frame, and scattered cells against their number.
#include "core/os/clock.h"
#include "engine/scene/world.h"
#include "tests/bench/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { RADIUS = 32, MEMORY = 64 << 20 };

static double ms_since(double start) { return 1000 * (core_clock_seconds() - start); }

static EngineScene *open_scene(EngineSceneUse use, const char *world, CoreError *error) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = BENCH_HIGHLANDS;
    options.use = use;
    options.world = world;
    options.memory = MEMORY;
    EngineScene *scene = engine_scene_open(&options, &(CoreError){0});
    if (!scene) core_fail(error, "cannot open the scene %s", options.name);
    return scene;
}

static bool apply_step(SvoEdits *edits, const SvoEdit *edit, CoreError *error) {
    svo_edits_begin_step(edits);
    bool applied = svo_edits_apply(edits, edit, error);
    svo_edits_end_step(edits);
    return applied;
}

// Asking for the hash makes the layer do all that it would leave to its first reader.
static bool time_sphere(CoreCell centre, int repeats, double *best_ms, CoreError *error) {
    EngineScene *scene = open_scene(ENGINE_PLAY_UNSAVED, NULL, error);
    bool ok = scene;
    for (int i = 0; ok && i < repeats; i++) {
        SvoEdits *edits = engine_scene_edits(scene);
        SvoEdit sphere = {.kind = SVO_EDIT_SPHERE, .cell = centre, .radius = RADIUS};
        double start = core_clock_seconds();
        ok = apply_step(edits, &sphere, error) && svo_edits_hash(edits, &(uint64_t){0}, error);
        *best_ms = fmin(*best_ms, ms_since(start));
        ok = ok && svo_edits_undo(edits, error) && svo_edits_hash(edits, &(uint64_t){0}, error);
    }
    engine_scene_close(scene);
    return ok;
}

static bool print_sphere(const BenchOptions *options, CoreError *error) {
    const BenchView view = {"edits-sphere", BENCH_HIGHLANDS, .eye = {{940.5, 318.5, 830.5}},
                            .look_at = {{1300, 200, 0}}};
    if (!bench_wants(options, &view)) return true;
    BenchStage stage = {0};
    double sphere_ms = INFINITY, frame_ms = INFINITY;
    bool ok = bench_stage_open(&stage, &view, error) && bench_stage_reset(&stage, error) &&
              bench_stage_time(&stage, BENCH_LIT_FRAME, 1 + options->repeats, &frame_ms, error) &&
              time_sphere(core_cell(961, 299, 781), options->repeats, &sphere_ms, error);
    bench_stage_close(&stage);
    if (ok)
        printf("| View | Sphere, ms | Lit frame, ms | Ratio |\n|---|--:|--:|--:|\n"
               "| %s | %.2f | %.1f | %.3f |\n\n",
               view.name, sphere_ms, frame_ms, sphere_ms / frame_ms);
    return ok;
}

typedef struct {
    double edit_ms, open_ms;
    size_t bytes;
} Scatter;

static bool scatter(EngineScene *scene, int count, Scatter *result, CoreError *error) {
    SvoEdits *edits = engine_scene_edits(scene);
    int voxels = engine_scene_voxel_count(scene);
    double start = core_clock_seconds();
    for (int i = 0; i < count; i++) {
        uint64_t bits = core_mix64((uint64_t)i + 1);
        CoreCell cell = core_cell((int32_t)(bits & 0xfffff) - (1 << 19), (int32_t)(bits >> 56),
                                  (int32_t)(bits >> 20 & 0xfffff) - (1 << 19));
        SvoEdit set = {.kind = SVO_EDIT_BOX,
                       .box = core_box_cube(cell, 0),
                       .material = engine_scene_voxel(scene, i % voxels)};
        if (!apply_step(edits, &set, error)) return false;
    }
    if (!engine_scene_save(scene, error)) return false;
    result->edit_ms = ms_since(start);
    result->bytes = svo_edits_bytes(edits);
    return true;
}

static bool time_scatter(const char *world, int count, Scatter *result, CoreError *error) {
    EngineScene *scene = open_scene(ENGINE_EDIT, world, error);
    bool ok = scene && scatter(scene, count, result, error);
    engine_scene_close(scene);
    double start = core_clock_seconds();
    scene = ok ? open_scene(ENGINE_EDIT, world, error) : NULL;
    result->open_ms = ms_since(start);
    ok = scene;
    engine_scene_close(scene);
    return ok;
}

static bool print_scatter(const char *name, int fewer, const BenchOptions *options,
                          CoreError *error) {
    if (!bench_wants(options, &(BenchView){.name = name, .scene = BENCH_HIGHLANDS})) return true;
    char world[] = "/tmp/voxkiln-benchmark-XXXXXX/edits.world", *slash = strrchr(world, '/');
    *slash = 0;
    if (!mkdtemp(world)) return core_fail(error, "cannot make the folder %s", world);
    *slash = '/';
    printf("| View | Cells | Edit and save, ms | Ratio | Layer, MB | Open, ms |\n"
           "|---|--:|--:|--:|--:|--:|\n");
    const int counts[] = {0, fewer, 10 * fewer};
    Scatter results[CORE_COUNT(counts)] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < CORE_COUNT(counts); i++) {
        ok = time_scatter(world, counts[i], &results[i], error);
        unlink(world);
    }
    for (size_t i = 0; ok && i < CORE_COUNT(counts); i++)
        printf("| %s | %d | %.0f | %.2f | %.1f | %.1f |\n", name, counts[i], results[i].edit_ms,
               results[i].edit_ms / results[1].edit_ms, bench_megabytes(results[i].bytes),
               results[i].open_ms);
    printf("\n");
    *slash = 0;
    rmdir(world);
    return ok;
}

bool bench_edits(const BenchOptions *options, CoreError *error) {
    return print_sphere(options, error) && print_scatter("edits-few", 100000, options, error) &&
           print_scatter("edits-scattered", 1000000, options, error);
}
