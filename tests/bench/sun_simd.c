#include "tests/bench/sun.h"

#include "core/os/clock.h"
#include "raycast/light/sun.h"
#include "render/daylight.h"

#include <stdlib.h>

enum { PIXELS = BENCH_WIDTH * BENCH_HEIGHT, SIDE = RAYCAST_TILE_SIDE };
#define LIFT 0x1p-8 // Off the face, so that neither side finds it in the way.

typedef struct {
    RaycastSun sun;
    RaycastTracer tracer;
    CoreVec3 direction, points[PIXELS];
    RaycastOrigins origins[PIXELS / SIMD_LANES]; // In vectors, as Embree gets them.
    CoreImage normals;
    uint8_t normal_bytes[4 * PIXELS];
    RaycastSunlit ours[PIXELS];
    int count;
} Race;

static void add_point(Race *race, const BenchStage *stage, int x, int y) {
    const CoreCamera *camera = &stage->camera;
    if (y >= BENCH_HEIGHT) return;
    size_t pixel = (size_t)y * BENCH_WIDTH + (size_t)x;
    double size = core_camera_pixel_size(camera, BENCH_HEIGHT), depth = stage->depth.depth[pixel];
    CoreVec3 normal;
    for (int axis = 0; axis < 3; axis++)
        normal.at[axis] = round((race->normal_bytes[4 * pixel + (size_t)axis] - 128) / 127.5);
    if (isinf(depth) || core_vec3_dot(normal, race->direction) <= 0) return;
    CoreVec3 aside =
        core_vec3_subtract(core_vec3_scale(camera->right, (x - (BENCH_WIDTH - 1) / 2.0) * size),
                           core_vec3_scale(camera->up, (y - (BENCH_HEIGHT - 1) / 2.0) * size));
    CoreVec3 ray = core_vec3_normalize(core_vec3_add(camera->forward, aside));
    CoreVec3 point = core_vec3_add(core_vec3_add(camera->position, core_vec3_scale(ray, depth)),
                                   core_vec3_scale(normal, LIFT));
    RaycastOrigin origin = raycast_origin_at(point);
    raycast_set_origin(&race->origins[race->count / SIMD_LANES], race->count % SIMD_LANES, &origin);
    race->points[race->count++] = point;
}

static int every_other_bit(int bits) {
    return (bits & 1) | (bits >> 1 & 2) | (bits >> 2 & 4) | (bits >> 3 & 8) | (bits >> 4 & 16);
}

// Both sides get them tile by tile, in Morton order, which keeps neighbours together.
static void list_points(Race *race, const BenchStage *stage) {
    for (int top = 0; top < BENCH_HEIGHT; top += SIDE)
        for (int left = 0; left < BENCH_WIDTH; left += SIDE)
            for (int i = 0; i < SIDE * SIDE; i++)
                add_point(race, stage, left + every_other_bit(i), top + every_other_bit(i >> 1));
}

static double trace_ours(Race *race, const BenchStage *stage) {
    RaycastSun *sun = &race->sun;
    memset(race->ours, 0, sizeof race->ours);
    double start = core_clock_seconds();
    sun->tracer = &race->tracer;
    sun->distance = (float)stage->options.view.distance;
    sun->limits = raycast_box_around(raycast_origin_at(race->points[0]).cell,
                                     2 * stage->options.view.distance);
    for (int axis = 0; axis < 3; axis++) sun->directions[0][axis] = (float)race->direction.at[axis];
    raycast_tracer_prepare(&race->tracer, sun->limits);
    for (int i = 0; i < race->count; i += SIMD_LANES)
        raycast_sun_queue_lanes(sun, &race->origins[i / SIMD_LANES], ints(0),
                                (1U << core_min(race->count - i, SIMD_LANES)) - 1, &race->ours[i]);
    raycast_sun_flush(sun);
    return 1000 * (core_clock_seconds() - start);
}

static bool run(Race *race, const BenchStage *stage, BenchPeer *peer, int repeats, BenchSunRow *row,
                CoreError *error) {
    race->direction = render_daylight_direction(&stage->options.scene);
    list_points(race, stage);
    *row = (BenchSunRow){race->count, INFINITY, .percent_agreeing = 100};
    if (race->count == 0) return true;
    if (!bench_peer_set_sun(peer, race->points, race->count, race->direction, error)) return false;
    for (int i = 0; i <= repeats; i++) {
        bench_peer_trace(peer);
        row->ours_ms = fmin(row->ours_ms, trace_ours(race, stage));
    }
    row->embree = bench_peer_best(peer);
    int agreeing = 0;
    for (int i = 0; i < race->count; i++) agreeing += race->ours[i] == bench_peer_is_lit(peer, i);
    row->percent_agreeing = 100.0 * agreeing / race->count;
    return true;
}

bool SIMD_NAME(bench_sun_race)(BenchStage *stage, BenchPeer *peer, int repeats, BenchSunRow *row,
                               CoreError *error) {
    Race *race = aligned_alloc(_Alignof(Race), sizeof *race);
    if (!race) return core_fail_out_of_memory(error);
    memset(race, 0, sizeof *race);
    race->normals =
        (CoreImage){.width = BENCH_WIDTH, .height = BENCH_HEIGHT, .rgba = race->normal_bytes};
    RenderOptions options = stage->options;
    options.view.pass = RENDER_PASS_NORMAL;
    race->tracer.reader = svo_reader_create(stage->tree);
    bool has_run =
        (race->tracer.reader || core_fail_out_of_memory(error)) &&
        raycast_render(stage->renderer, &stage->camera, &options, &race->normals, NULL, error) &&
        run(race, stage, peer, repeats, row, error);
    svo_reader_destroy(race->tracer.reader);
    free(race);
    return has_run;
}
