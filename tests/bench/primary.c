// Primary rays at full detail, interleaved with Embree's on the same cells and rays.
#include "tests/bench/floor.h"
#include "tests/bench/sun.h"

#include <stdio.h>

#define TERRAIN VOXKILN_SOURCE_DIR "/tests/bench/scenes/terrain.gdl"
#define BUILDING VOXKILN_SOURCE_DIR "/tests/bench/scenes/building.gdl"

// Views of one scene stay together, so that Embree builds it once.
static const BenchView VIEWS[] = {
    {"terrain-ground", TERRAIN, .eye = {{170.5, 187.5, 280.5}}, .look_at = {{600, 90, 400}}},
    {"terrain-aerial", TERRAIN, .eye = {{250.5, 420.5, 250.5}}, .look_at = {{450, 130, 450}}},
    {"terrain-cave", TERRAIN, .eye = {{516.5, 55.5, 545.5}}, .look_at = {{580, 55, 530}}},
    {"building-outside", BUILDING, .eye = {{35.5, 85.5, 205.5}}, .look_at = {{70, 35, 100}}},
    {"building-inside", BUILDING, .eye = {{3.5, 38.5, 29.5}}, .look_at = {{40, 33, 12}}},
};

// The two sides round differently, so rays that graze an edge may meet different cells.
static const double DEPTH_TOLERANCE = 1e-4, LEAST_PERCENT_AGREEING = 99.9;

typedef struct {
    const char *name;
    double ours_ms, embree_ms, no_skip_ms, portable_ms, two_threads_ms, lit_ms, floor_ms;
    double percent_hit, percent_agreeing;
    size_t seen_bytes, whole_bytes, embree_bytes, triangles;
    uint64_t nodes, leaves;
    BenchSunRow sun;
} Row;

static double percent_agreeing(const CoreImage *depth, const BenchPeer *peer) {
    int agreeing = 0;
    for (int y = 0; y < BENCH_HEIGHT; y++)
        for (int x = 0; x < BENCH_WIDTH; x++) {
            double ours = depth->depth[y * BENCH_WIDTH + x];
            double theirs = bench_peer_distance(peer, x, y);
            agreeing += ours == theirs || fabs(ours / theirs - 1) <= DEPTH_TOLERANCE;
        }
    return 100.0 * agreeing / (BENCH_WIDTH * BENCH_HEIGHT);
}

// Each variant differs from our plain frame in one setting, and each follows a frame of Embree's.
static bool run_round(BenchStage *stage, BenchPeer *peer, bool is_first, Row *row,
                      CoreError *error) {
    const RaycastOptions usual = stage->options;
    struct {
        RaycastOptions options;
        BenchFrame frame;
        double *best_ms;
    } variants[] = {
        {usual, BENCH_PRIMARY_RAYS, &row->no_skip_ms},
        {usual, BENCH_PRIMARY_RAYS, &row->portable_ms},
        {usual, BENCH_PRIMARY_RAYS, &row->two_threads_ms},
        {usual, BENCH_LIT_FRAME, &row->lit_ms},
        {usual, BENCH_PRIMARY_RAYS, &row->ours_ms},
    };
    variants[0].options.method = RAYCAST_NO_SKIP; // So slow that once is enough.
    variants[1].options.simd = CORE_SIMD_PORTABLE;
    variants[2].options.threads = 2;
    row->floor_ms = fmin(row->floor_ms, bench_floor_ms(&stage->depth));
    for (size_t i = !is_first; i < CORE_COUNT(variants); i++) {
        row->embree_ms = fmin(row->embree_ms, bench_peer_trace(peer, &stage->camera));
        stage->options = variants[i].options;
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
    row->ours_ms = row->embree_ms = row->no_skip_ms = row->portable_ms = row->two_threads_ms =
        row->lit_ms = row->floor_ms = INFINITY;
    for (int i = 0; i < repeats; i++)
        if (!run_round(stage, peer, i == 0, row, error)) return false;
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
    if (!svo_tree_grow(stage->tree, app_scene_source(stage->scene).extent))
        return core_fail(error, "%s: the whole scene does not fit in memory", row->name);
    row->whole_bytes = svo_tree_usage(stage->tree).bytes;
    return true;
}

// Creates the peer if there is none.
static bool measure(BenchStage *stage, BenchPeer **peer, const BenchOptions *options, Row *row,
                    CoreError *error) {
    CoreSource source = app_scene_source(stage->scene);
    bool is_new_scene = !*peer;
    if (is_new_scene) *peer = bench_peer_create(&source, error);
    stage->options.lod = 0;
    return *peer && (!is_new_scene || weigh(stage, row, error)) &&
           bench_stage_reset(stage, error) && race(stage, *peer, options->repeats, row, error) &&
           bench_sun_race(stage, *peer, options->repeats, &row->sun, error);
}

static void print_race(const Row *row, bool is_first) {
    if (is_first)
        printf("| View | Not sky | Branches | Leaves | Ours, ms | Embree, ms | Ratio | Depths "
               "agree |\n"
               "|---|--:|--:|--:|--:|--:|--:|--:|\n");
    printf("| %s | %.0f%% | %d | %d | %.2f | %.2f | %.2f | %.3f%% |\n", row->name, row->percent_hit,
           (int)row->nodes, (int)row->leaves, row->ours_ms, row->embree_ms,
           row->embree_ms / row->ours_ms, row->percent_agreeing);
}

static void print_summary(const Row *rows, size_t count) {
    double product = 1, worst = INFINITY;
    for (size_t i = 0; i < count; i++) {
        product *= rows[i].embree_ms / rows[i].ours_ms;
        worst = fmin(worst, rows[i].embree_ms / rows[i].ours_ms);
    }
    printf("\nRatio: %.2f on the geometric mean, and %.2f at worst.\n\n",
           core_power(product, 1 / (double)count), worst);
    printf("| View | Floor, ms | Gain over no skipping | Gain of two threads | Embree / portable | "
           "Lit, ms | Embree / lit | Nodes seen, MB |\n|---|--:|--:|--:|--:|--:|--:|--:|\n");
    for (const Row *row = rows; row < rows + count; row++)
        printf("| %s | %.2f | %.0f | %.2f | %.2f | %.1f | %.2f | %.2f |\n", row->name,
               row->floor_ms, row->no_skip_ms / row->ours_ms, row->ours_ms / row->two_threads_ms,
               row->embree_ms / row->portable_ms, row->lit_ms, row->embree_ms / row->lit_ms,
               bench_megabytes(row->seen_bytes));
    printf("\n| Whole scene of | Ours, MB | Triangles | Embree, MB | Ratio "
           "|\n|---|--:|--:|--:|--:|\n");
    for (const Row *row = rows; row < rows + count; row++)
        if (row->whole_bytes)
            printf("| %s | %.2f | %zu | %.1f | %.1f |\n", row->name,
                   bench_megabytes(row->whole_bytes), row->triangles,
                   bench_megabytes(row->embree_bytes),
                   (double)row->embree_bytes / (double)row->whole_bytes);
    printf("\n| View | Sun rays | Ours, ms | Embree, ms | Ratio | Agree "
           "|\n|---|--:|--:|--:|--:|--:|\n");
    for (const Row *row = rows; row < rows + count; row++)
        if (row->sun.rays > 0)
            printf("| %s | %d | %.1f | %.1f | %.2f | %.3f%% |\n", row->name, row->sun.rays,
                   row->sun.ours_ms, row->sun.embree_ms, row->sun.embree_ms / row->sun.ours_ms,
                   row->sun.percent_agreeing);
}

static bool check_agreement(const Row *rows, size_t count, CoreError *error) {
    for (const Row *row = rows; row < rows + count; row++)
        if (fmin(row->percent_agreeing, row->sun.percent_agreeing) < LEAST_PERCENT_AGREEING)
            return core_fail(error, "%s: the two sides see different things, so the times are void",
                             row->name);
    return true;
}

bool bench_primary(const BenchOptions *options, CoreError *error) {
    Row rows[CORE_COUNT(VIEWS) + 1];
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
