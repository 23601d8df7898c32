// The path tracer's rays, against Embree's on the same cells and rays: those that leave the hits of
// a view in all directions, and those that leave theirs.
#include "core/os/clock.h"
#include "tests/bench/embree/scattered.h"
#include "tests/bench/path_views.h"

#include <stdlib.h>

enum { TILE = 32, COLUMNS = 20, ROWS = 11, BATCHES = COLUMNS * ROWS, BOUNCES = 2 };
#define LIFT 0x1p-9
#define LEAST_SHARE_AGREEING 0.999

typedef struct {
    PathRays batches[BATCHES];
    PathHits hits;
    PathTracer tracer;
    PathMap map;
    int count; // Of the batches. A last one that is not whole is dropped.
    uint64_t random;
    BenchScattered *peer;
} Race;

static double draw(Race *race) { return (double)(core_mix64(++race->random) >> 11) * 0x1p-53; }

static void set_ray(Race *race, int number, CoreVec3 origin, CoreVec3 direction) {
    PathRays *rays = &race->batches[number / PATH_BATCH];
    for (int axis = 0; axis < 3; axis++) {
        rays->origin[axis][number % PATH_BATCH] = (float)origin.at[axis];
        rays->direction[axis][number % PATH_BATCH] = (float)direction.at[axis];
    }
}

static void start_at_eye(Race *race, const CoreCamera *camera) {
    const double pixel = core_camera_pixel_size(camera, ROWS * TILE);
    const CoreVec3 eye = core_vec3_subtract(camera->position, core_cell_corner(race->map.anchor));
    race->count = BATCHES;
    for (int number = 0; number < BATCHES * PATH_BATCH; number++) {
        const int tile = number / PATH_BATCH,
                  x = (tile % COLUMNS - COLUMNS / 2) * TILE + number % TILE,
                  y = tile / COLUMNS * TILE + number / TILE % TILE - ROWS * TILE / 2;
        const CoreVec3 across = core_vec3_scale(camera->right, (x + draw(race)) * pixel);
        const CoreVec3 down = core_vec3_scale(camera->up, -(y + draw(race)) * pixel);
        set_ray(race, number, eye,
                core_vec3_normalize(core_vec3_add(camera->forward, core_vec3_add(across, down))));
    }
}

static double trace(Race *race, CoreSimd simd, int batch) {
    const double start = core_clock_seconds();
    CORE_SIMD_PICK_WIDE(simd, path_trace)
    (&race->tracer, &race->batches[batch], PATH_BATCH, PATH_FINDS_CELLS, &race->hits);
    return core_clock_seconds() - start;
}

static double hit_time(const Race *race, int ray) { return path_key_time(race->hits.key[ray]); }

// As from a Lambertian face.
static void leave_hit(Race *race, const PathRays *rays, int ray, int number) {
    const int across = race->hits.key[ray] & RAYCAST_KEY_AXIS;
    const double side = rays->direction[across][ray] > 0 ? -1 : 1, share = draw(race),
                 angle = 360 * draw(race);
    CoreVec3 origin, direction;
    for (int axis = 0; axis < 3; axis++) {
        const double low = race->hits.low[axis][ray],
                     at =
                         rays->origin[axis][ray] + hit_time(race, ray) * rays->direction[axis][ray];
        origin.at[axis] = axis == across ? low + 0.5 + side * (0.5 + LIFT)
                                         : core_clamp_real(at, low + LIFT, low + 1 - LIFT);
    }
    direction.at[across] = side * sqrt(1 - share);
    direction.at[(across + 1) % 3] = sqrt(share) * core_cos_degrees(angle);
    direction.at[(across + 2) % 3] = sqrt(share) * core_sin_degrees(angle);
    set_ray(race, number, origin, direction);
}

static void bounce(Race *race) {
    int count = 0;
    for (int batch = 0; batch < race->count; batch++) {
        (void)trace(race, core_simd_best(), batch);
        for (int ray = 0; ray < PATH_BATCH; ray++)
            if (isfinite(hit_time(race, ray))) leave_hit(race, &race->batches[batch], ray, count++);
    }
    race->count = count / PATH_BATCH;
}

static double time_ours(Race *race, CoreSimd simd) {
    double seconds = 0;
    for (int batch = 0; batch < race->count; batch++) seconds += trace(race, simd, batch);
    return seconds;
}

static double time_peer(Race *race, int mode) {
    double seconds = 0;
    float times[PATH_BATCH];
    for (int batch = 0; batch < race->count; batch++)
        seconds += bench_scattered_trace(race->peer, mode, &race->batches[batch], times);
    return seconds;
}

static double share_agreeing(Race *race, int mode) {
    int agreeing = 0;
    float times[PATH_BATCH];
    for (int batch = 0; batch < race->count; batch++) {
        (void)bench_scattered_trace(race->peer, mode, &race->batches[batch], times);
        (void)trace(race, core_simd_best(), batch);
        for (int ray = 0; ray < PATH_BATCH; ray++) {
            const double ours = hit_time(race, ray);
            agreeing += ours == times[ray] ||
                        fabs(ours - times[ray]) < 0.01 + 1e-3 * fmin(ours, times[ray]);
        }
    }
    return (double)agreeing / (race->count * PATH_BATCH);
}

static bool print_bounce(Race *race, const char *name, int depth, int repeats, CoreError *error) {
    double peer = INFINITY, ours[2] = {INFINITY, INFINITY};
    int best = 0;
    for (int trial = 0; trial < 2 * BENCH_SCATTERED_MODES; trial++) {
        const double seconds = time_peer(race, trial % BENCH_SCATTERED_MODES);
        if (seconds < peer) peer = seconds, best = trial % BENCH_SCATTERED_MODES;
    }
    for (int repeat = 0; repeat < repeats; repeat++) {
        peer = fmin(peer, time_peer(race, best));
        ours[0] = fmin(ours[0], time_ours(race, CORE_SIMD_AVX2));
        ours[1] = fmin(ours[1], time_ours(race, core_simd_best()));
    }
    char mode[64];
    bench_scattered_describe(best, mode, sizeof mode);
    const double agreeing = share_agreeing(race, best);
    printf("| %s | %d | %.1f | %.2f | %.2f | %.3f%% | %s |\n", name, depth,
           race->count * PATH_BATCH / peer / 1e6, peer / ours[0], peer / ours[1], 100 * agreeing,
           mode);
    return agreeing >= LEAST_SHARE_AGREEING ||
           core_fail(error, "%s: the two sides see different things, so the times are void", name);
}

static bool prepare(Race *race, const BenchStage *stage, CoreError *error) {
    const CoreSource source = engine_scene_exhibit(stage->scene);
    PathReader *reader = &race->tracer.reader;
    const PathDetail detail = {.rule = {.reach = INFINITY, .range = INFINITY},
                               .limits = source.extent,
                               .unseen_reach = INFINITY};
    if (!path_map_open(&race->map, source, (size_t)1 << 30) ||
        !path_reader_open(reader, &race->map) || !path_map_prepare(&race->map, &detail, &reader, 1))
        return core_fail_out_of_memory(error);
    race->peer = bench_scattered_create(&source, race->map.anchor, error);
    return race->peer;
}

static bool print_rows(BenchStage *stage, const BenchView *view, const BenchOptions *options,
                       CoreError *error) {
    Race *race = aligned_alloc(_Alignof(Race), sizeof *race);
    if (!race) return core_fail_out_of_memory(error);
    memset(race, 0, sizeof *race);
    bool is_timed = prepare(race, stage, error);
    if (is_timed) start_at_eye(race, &stage->camera);
    for (int depth = 1; is_timed && depth <= BOUNCES; depth++) {
        bounce(race);
        is_timed =
            race->count == 0 || print_bounce(race, view->name, depth, options->repeats, error);
    }
    bench_scattered_destroy(race->peer);
    path_reader_close(&race->tracer.reader);
    path_map_close(&race->map);
    free(race);
    return is_timed;
}

bool bench_bounces(const BenchOptions *options, CoreError *error) {
    return bench_print_path_table("| View | Bounce | Embree, millions a second | Ratio, AVX2 | "
                                  "Ratio, widest | Agree | Embree's fastest mode |\n"
                                  "|---|--:|--:|--:|--:|--:|---|\n",
                                  print_rows, options, error);
}
