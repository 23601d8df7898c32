#include "tests/bench/floor.h"

#include "core/os/clock.h"
#include "raycast/trace/beam.h"

static void write_pixels(const RaycastBeam *beam, int left, int top, float *pixels) {
    for (int y = 0; y < RAYCAST_TILE_SIDE && top + y < BENCH_HEIGHT; y++)
        raycast_copy_row(&pixels[(top + y) * BENCH_WIDTH + left], &beam->rays[0].inverse[0],
                         sizeof beam->rays[0], y);
}

double SIMD_NAME(bench_floor_ms)(const CoreImage *depth) {
    const float step = 1.0f / BENCH_HEIGHT;
    static RaycastBeam beam;
    beam.pinhole =
        (RaycastPinhole){.forward = {0, 0, 1}, .right = {step, 0, 0}, .down = {0, -step, 0}};
    double start = core_clock_seconds();
    for (int top = 0; top < BENCH_HEIGHT; top += RAYCAST_TILE_SIDE)
        for (int left = 0; left < BENCH_WIDTH; left += RAYCAST_TILE_SIDE) {
            beam.pinhole.left = (float)left - (BENCH_WIDTH - 1) / 2.0f;
            beam.pinhole.top = (float)top - (BENCH_HEIGHT - 1) / 2.0f;
            beam.has_rays = false;
            raycast_beam_make_rays(&beam);
            write_pixels(&beam, left, top, depth->depth);
        }
    return 1000 * (core_clock_seconds() - start);
}
