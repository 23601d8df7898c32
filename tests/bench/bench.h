// What the benchmarks share. Each is one file that prints one table, and a row in main.c.
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H
#include "engine/scene/scene.h"
#include "raycast/renderer.h"

enum { BENCH_WIDTH = 1280, BENCH_HEIGHT = 720 };

#define BENCH_HIGHLANDS VOXKILN_SOURCE_DIR "/scenes/highlands.gdl"

typedef struct {
    const char *name;
    const char *scene; // A path.
    CoreVec3 eye, look_at;
    bool uses_scene_camera; // In place of those two.
    double fov;             // 0 for the usual.
} BenchView;

static inline double bench_view_fov(const BenchView *view) {
    return view->fov > 0 ? view->fov : CORE_DEFAULT_FOV;
}

enum { BENCH_BEFORE, BENCH_NOW, BENCH_SIDES };

typedef struct {
    const char *filter;   // Only views whose name contains it. NULL for all.
    const char *pictures; // A folder that receives a PNG of each view, or NULL.
    int repeats;
    int shrink;                        // Divides the sizes of the longest benchmarks.
    BenchView extra;                   // From the command line; its scene is NULL if there is none.
    const char *programs[BENCH_SIDES]; // Builds of voxkiln. The first is NULL without --against.
} BenchOptions;

bool bench_primary(const BenchOptions *options, CoreError *error);
bool bench_bounces(const BenchOptions *options, CoreError *error);
bool bench_cycles(const BenchOptions *options, CoreError *error);
bool bench_paths(const BenchOptions *options, CoreError *error);
bool bench_landscape(const BenchOptions *options, CoreError *error);
bool bench_play(const BenchOptions *options, CoreError *error);
bool bench_chunks(const BenchOptions *options, CoreError *error);
bool bench_renderers(const BenchOptions *options, CoreError *error);
bool bench_lights(const BenchOptions *options, CoreError *error);
bool bench_shapes(const BenchOptions *options, CoreError *error);
bool bench_edits(const BenchOptions *options, CoreError *error);
bool bench_game(const BenchOptions *options, CoreError *error);
bool bench_company(const BenchOptions *options, CoreError *error);
bool bench_guests(const BenchOptions *options, CoreError *error);
bool bench_together(const BenchOptions *options, CoreError *error);
bool bench_world(const BenchOptions *options, CoreError *error);
bool bench_collapse(const BenchOptions *options, CoreError *error);
bool bench_liquids(const BenchOptions *options, CoreError *error);
bool bench_minecraft(const BenchOptions *options, CoreError *error);
bool bench_films(const BenchOptions *options, CoreError *error);
bool bench_screens(const BenchOptions *options, CoreError *error);
bool bench_api(const BenchOptions *options, CoreError *error);
bool bench_scaling(const BenchOptions *options, CoreError *error);
bool bench_against_play(const BenchOptions *options, CoreError *error);
bool bench_against_first(const BenchOptions *options, CoreError *error);

bool bench_wants(const BenchOptions *options, const BenchView *view);

// One view of a scene, opened as the `voxkiln` command opens it, and set to one thread.
typedef struct {
    EngineScene *scene;
    SvoTree *tree;
    RaycastRenderer *renderer;
    CoreCamera camera;
    RenderOptions options;
    RaycastTuning tuning;
    CoreImage depth, color;
    RenderStats stats; // Of the last frame.
} BenchStage;

// The stage starts as {0}, and must be closed even after a failure. It has no tree yet.
bool bench_stage_open(BenchStage *stage, const BenchView *view, CoreError *error);
void bench_stage_close(BenchStage *stage);
// Starts again with an empty tree, at the level of detail in the stage's options.
bool bench_stage_reset(BenchStage *stage, CoreError *error);

typedef bool BenchRowPrinter(BenchStage *stage, const BenchView *view, const BenchOptions *options,
                             CoreError *error);

typedef struct {
    const char *heading;
    const BenchView *views;
    size_t view_count;
    BenchRowPrinter *print_rows;
} BenchTable;

// Opens a stage for each view that the options ask for, and has its rows printed.
bool bench_print_table(const BenchTable *table, const BenchOptions *options, CoreError *error);

typedef enum { BENCH_PRIMARY_RAYS, BENCH_LIT_FRAME } BenchFrame;

// Draws `repeats` whole frames, and lowers *best_ms to the fastest.
bool bench_stage_time(BenchStage *stage, BenchFrame frame, int repeats, double *best_ms,
                      CoreError *error);
// Writes the last lit frame, if the options ask for pictures.
bool bench_stage_save(const BenchStage *stage, const BenchView *view, const BenchOptions *options,
                      CoreError *error);
// The share of the last frame's pixels that are not sky.
double bench_stage_percent_hit(const BenchStage *stage);

static inline double bench_megabytes(size_t bytes) { return (double)bytes / (1 << 20); }
// For measurements that take many times as long as a frame of primary rays.
static inline int bench_few_repeats(const BenchOptions *options) {
    return 1 + options->repeats / 8;
}
// For those that take many seconds.
static inline int bench_fewest_repeats(const BenchOptions *options) {
    return 1 + options->repeats / 16;
}
#endif
