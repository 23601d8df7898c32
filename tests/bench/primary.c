// Primary rays at full detail, interleaved with Embree's on the same cells and rays.
#include "tests/bench/floor.h"
#include "tests/bench/sun.h"

#include <stdio.h>

#define SCENE(name) VOXKILN_SOURCE_DIR "/tests/bench/scenes/" name ".gdl"
#define TERRAIN SCENE("terrain")
#define BUILDING SCENE("building")

// Views of one scene stay together, so that Embree builds it once. Never tune on those held out.
static const BenchView VIEWS[] = {
    {"terrain-ground", TERRAIN, .eye = {{170.5, 187.5, 280.5}}, .look_at = {{600, 90, 400}}},
    {"terrain-aerial", TERRAIN, .eye = {{250.5, 420.5, 250.5}}, .look_at = {{450, 130, 450}}},
    {"terrain-cave", TERRAIN, .eye = {{516.5, 55.5, 545.5}}, .look_at = {{580, 55, 530}}},
    {"terrain-held-out", TERRAIN, .eye = {{830.3, 225.6, 790.2}}, .look_at = {{520, 110, 610}}},
    {"building-outside", BUILDING, .eye = {{35.5, 85.5, 205.5}}, .look_at = {{70, 35, 100}}},
    {"building-inside", BUILDING, .eye = {{3.5, 38.5, 29.5}}, .look_at = {{40, 33, 12}}},
    {"building-held-out", BUILDING, .eye = {{124.3, 13.6, 60.8}}, .look_at = {{96, 10, 42}}},
    {"room-held-out", SCENE("library"), .eye = {{78.4, 27.3, 68.7}}, .look_at = {{40, 16, 20}}},
    {"model-park", SCENE("park"), .eye = {{42.5, 40.5, 58.5}}, .look_at = {{0, 2, 8}}},
    {"model-held-out", SCENE("crab"), .eye = {{17.3, 29.4, 35.8}}, .look_at = {{0, 8, 2}}},
};

enum { MOST_ROWS = CORE_COUNT(VIEWS) + 1 };

typedef struct {
    const char *name;
    BenchPeerBest embree;
    double ours_ms, no_skip_ms, portable_ms, two_threads_ms, lit_ms, floor_ms;
    double percent_hit, percent_agreeing;
    size_t seen_bytes, whole_bytes, embree_bytes, triangles;
    uint64_t nodes, leaves;
    BenchSunRow sun;
} Row;

static double percent_agreeing(const CoreImage *depth, const BenchPeer *peer) {
    int agreeing = 0;
    for (int y = 0; y < BENCH_HEIGHT; y++)
        for (int x = 0; x < BENCH_WIDTH; x++)
            agreeing += bench_depths_agree(depth->depth[y * BENCH_WIDTH + x],
                                           bench_peer_distance(peer, x, y));
    return 100.0 * agreeing / (BENCH_WIDTH * BENCH_HEIGHT);
}

// Each variant differs from our plain frame in one setting, and each follows a frame of Embree's.
static bool run_round(BenchStage *stage, BenchPeer *peer, bool is_first, Row *row,
                      CoreError *error) {
    const RenderOptions usual = stage->options;
    struct {
        RenderOptions options;
        BenchFrame frame;
        double *best_ms;
    } variants[] = {
        {usual, BENCH_PRIMARY_RAYS, &row->no_skip_ms},
        {usual, BENCH_PRIMARY_RAYS, &row->portable_ms},
        {usual, BENCH_PRIMARY_RAYS, &row->two_threads_ms},
        {usual, BENCH_LIT_FRAME, &row->lit_ms},
        {usual, BENCH_PRIMARY_RAYS, &row->ours_ms},
    };
    variants[1].options.tuning.simd = CORE_SIMD_PORTABLE;
    variants[2].options.tuning.threads = 2;
    row->floor_ms =
        fmin(row->floor_ms, CORE_SIMD_PICK_WIDE(usual.tuning.simd, bench_floor_ms)(&stage->depth));
    for (size_t i = !is_first; i < CORE_COUNT(variants); i++) {
        bench_peer_trace(peer);
        stage->options = variants[i].options;
        // Without skipping it is so slow that once is enough.
        stage->tuning.method = i == 0 ? RAYCAST_NO_SKIP : RAYCAST_TILE_WALK;
        if (!bench_stage_time(stage, variants[i].frame, 1, variants[i].best_ms, error))
            return false;
    }
    return true;
}

static bool race(BenchStage *stage, BenchPeer *peer, int repeats, Row *row, CoreError *error) {
    double untimed_ms = INFINITY; // These frames grow the tree, as Embree has built its own.
    if (!bench_stage_time(stage, BENCH_PRIMARY_RAYS, 1, &untimed_ms, error)) return false;
    row->seen_bytes = svo_tree_usage(stage->tree).bytes;
    // The first fills the light cache, and the second fits its size to the view.
    if (!bench_stage_time(stage, BENCH_LIT_FRAME, 2, &untimed_ms, error)) return false;
    if (!bench_peer_set_camera(peer, &stage->camera, error)) return false;
    row->ours_ms = row->no_skip_ms = row->portable_ms = row->two_threads_ms = row->lit_ms =
        row->floor_ms = INFINITY;
    for (int i = 0; i < repeats; i++)
        if (!run_round(stage, peer, i == 0, row, error)) return false;
    row->embree = bench_peer_best(peer);
    row->nodes = stage->stats.nodes;
    row->leaves = stage->stats.leaves;
    row->percent_hit = bench_stage_percent_hit(stage);
    row->percent_agreeing = percent_agreeing(&stage->depth, peer);
    row->embree_bytes = bench_peer_bytes(peer);
    row->triangles = bench_peer_triangles(peer);
    return true;
}

// Embree holds the whole scene, so the tree must too.
static bool weigh(BenchStage *stage, Row *row, CoreError *error) {
    if (!bench_stage_reset(stage, error)) return false;
    if (!svo_tree_grow(stage->tree, engine_scene_source(stage->scene).extent))
        return core_fail(error, "%s: the whole scene does not fit in memory", row->name);
    row->whole_bytes = svo_tree_usage(stage->tree).bytes;
    return true;
}

// Creates the peer if there is none.
static bool measure(BenchStage *stage, BenchPeer **peer, const BenchOptions *options, Row *row,
                    CoreError *error) {
    CoreSource source = engine_scene_source(stage->scene);
    bool is_new_scene = !*peer;
    if (is_new_scene) *peer = bench_peer_create(&source, error);
    stage->options.view.lod = 0;
    return *peer && (!is_new_scene || weigh(stage, row, error)) &&
           bench_stage_reset(stage, error) && race(stage, *peer, options->repeats, row, error) &&
           CORE_SIMD_PICK_WIDE(stage->options.tuning.simd,
                               bench_sun_race)(stage, *peer, options->repeats, &row->sun, error);
}

static void print_race(const Row *row, bool is_first) {
    if (is_first)
        printf("| View | Not sky | Branches | Leaves | Ours, ms | Embree, ms | Ratio | Depths "
               "agree | Embree's fastest mode |\n"
               "|---|--:|--:|--:|--:|--:|--:|--:|---|\n");
    printf("| %s | %.0f%% | %d | %d | %.2f | %.2f | %.2f | %.3f%% | %s |\n", row->name,
           row->percent_hit, (int)row->nodes, (int)row->leaves, row->ours_ms, row->embree.ms,
           row->embree.ms / row->ours_ms, row->percent_agreeing, row->embree.mode);
}

// Of the ratios that are numbers: a view may have no sun rays.
static void print_mean(const char *name, const double *ratios, size_t count) {
    double product = 1, worst = INFINITY;
    int counted = 0;
    for (size_t i = 0; i < count; i++) {
        if (isnan(ratios[i])) continue;
        product *= ratios[i];
        worst = fmin(worst, ratios[i]);
        counted++;
    }
    if (counted) printf("| %s | %.2f | %.2f |\n", name, core_power(product, 1.0 / counted), worst);
}

static void print_means(const Row *rows, size_t count) {
    double best[MOST_ROWS], portable[MOST_ROWS], sun[MOST_ROWS];
    for (size_t i = 0; i < count; i++) {
        best[i] = rows[i].embree.ms / rows[i].ours_ms;
        portable[i] = rows[i].embree.ms / rows[i].portable_ms;
        sun[i] = rows[i].sun.rays ? rows[i].sun.embree.ms / rows[i].sun.ours_ms : NAN;
    }
    printf("\n| Times Embree | Geometric mean | Worst view |\n|---|--:|--:|\n");
    print_mean("Primary rays", best, count);
    print_mean("Primary rays, portable", portable, count);
    print_mean("Sun rays", sun, count);
}

static void print_summary(const Row *rows, size_t count) {
    print_means(rows, count);
    printf(
        "\n| View | Floor, ms | Gain over no skipping | Gain of two threads | Embree / portable | "
        "Lit, ms | Embree / lit | Nodes seen, MB |\n|---|--:|--:|--:|--:|--:|--:|--:|\n");
    for (const Row *row = rows; row < rows + count; row++)
        printf("| %s | %.2f | %.0f | %.2f | %.2f | %.1f | %.2f | %.2f |\n", row->name,
               row->floor_ms, row->no_skip_ms / row->ours_ms, row->ours_ms / row->two_threads_ms,
               row->embree.ms / row->portable_ms, row->lit_ms, row->embree.ms / row->lit_ms,
               bench_megabytes(row->seen_bytes));
    printf("\n| Whole scene of | Ours, MB | Triangles | Embree, MB | Ratio "
           "|\n|---|--:|--:|--:|--:|\n");
    for (const Row *row = rows; row < rows + count; row++)
        if (row->whole_bytes)
            printf("| %s | %.2f | %zu | %.1f | %.1f |\n", row->name,
                   bench_megabytes(row->whole_bytes), row->triangles,
                   bench_megabytes(row->embree_bytes),
                   (double)row->embree_bytes / (double)row->whole_bytes);
    printf("\n| View | Sun rays | Ours, ms | Embree, ms | Ratio | Agree | Embree's fastest mode "
           "|\n|---|--:|--:|--:|--:|--:|---|\n");
    for (const Row *row = rows; row < rows + count; row++)
        if (row->sun.rays > 0)
            printf("| %s | %d | %.1f | %.1f | %.2f | %.3f%% | %s |\n", row->name, row->sun.rays,
                   row->sun.ours_ms, row->sun.embree.ms, row->sun.embree.ms / row->sun.ours_ms,
                   row->sun.percent_agreeing, row->sun.embree.mode);
}

static bool check_agreement(const Row *rows, size_t count, CoreError *error) {
    for (const Row *row = rows; row < rows + count; row++)
        if (fmin(row->percent_agreeing, row->sun.percent_agreeing) < BENCH_LEAST_PERCENT_AGREEING)
            return core_fail(error, "%s: the two sides see different things, so the times are void",
                             row->name);
    return true;
}

bool bench_primary(const BenchOptions *options, CoreError *error) {
    Row rows[MOST_ROWS];
    size_t count = 0;
    BenchPeer *peer = NULL;
    const char *peer_scene = "";
    bool measured = true;
    for (size_t i = 0; measured && i < CORE_COUNT(rows); i++) {
        const BenchView *view = i < CORE_COUNT(VIEWS) ? &VIEWS[i] : &options->extra;
        if (!bench_wants(options, view)) continue;
        if (strcmp(view->scene, peer_scene) != 0) {
            bench_peer_destroy(peer);
            peer = NULL;
            peer_scene = view->scene;
        }
        BenchStage stage = {0};
        Row *row = &rows[count++];
        *row = (Row){.name = view->name};
        measured = bench_stage_open(&stage, view, error) &&
                   measure(&stage, &peer, options, row, error) &&
                   bench_stage_save(&stage, view, options, error);
        bench_stage_close(&stage);
        if (measured) print_race(row, count == 1);
    }
    bench_peer_destroy(peer);
    if (count == 0) printf("No view matches.\n");
    if (measured && count) print_summary(rows, count);
    return measured && check_agreement(rows, count, error);
}
