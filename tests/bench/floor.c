#include "tests/bench/floor.h"

#include "core/clock.h"
#include "raycast/trace/beam.h"

void raycast_beam_make_rays_avx2(RaycastBeam *beam);

static void write_pixels(const RaycastBeam *beam, int left, int top, float *pixels) {
    for (int vector = 0; vector < RAYCAST_VECTORS; vector++) {
        int x = left + raycast_vector_left(vector), y = top + raycast_vector_top(vector);
        const char *from = (const char *)&beam->rays[vector].inverse[0];
        const size_t row_bytes = sizeof(Floats) / 2;
        for (int row = 0; row < 2 && y + row < BENCH_HEIGHT; row++)
            memcpy(&pixels[(y + row) * BENCH_WIDTH + x], from + (size_t)row * row_bytes, row_bytes);
    }
}

double bench_floor_ms(const CoreImage *depth) {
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
            raycast_beam_make_rays_avx2(&beam);
            write_pixels(&beam, left, top, depth->depth);
        }
    return 1000 * (core_clock_seconds() - start);
}
