// The timed part of the peer: making rays, having Embree trace them, and keeping the answers.
// rays.c is compiled once for each of these kernels.
#ifndef TESTS_BENCH_EMBREE_RAYS_H
#define TESTS_BENCH_EMBREE_RAYS_H
#include "tests/bench/bench.h"

#include <embree3/rtcore.h>

// Rays go in batches as long as the streams that Embree traces together.
enum { BENCH_BATCH = 32 };

typedef enum { BENCH_STREAMS, BENCH_COHERENT_PACKETS, BENCH_PLAIN_PACKETS, BENCH_CALLS } BenchCall;

// `right` and `down` are steps of one pixel.
typedef struct {
    float eye[3], forward[3], right[3], down[3];
} BenchLens;

// Left unnormalised, which is cheaper. `x` and `y` count from the middle of the picture.
static inline float bench_direction(const BenchLens *lens, int axis, float x, float y) {
    return x * lens->right[axis] + (y * lens->down[axis] + lens->forward[axis]);
}
static inline float bench_from_middle(int pixel, int pixels) {
    return (float)pixel - 0.5F * (float)(pixels - 1);
}

typedef struct {
    BenchLens lens;
    float depth[BENCH_HEIGHT][BENCH_WIDTH]; // In lengths of the pixel's direction.
    unsigned triangle[BENCH_HEIGHT][BENCH_WIDTH];
} BenchPrimaryRays;

typedef struct {
    float direction[3];
    int batches; // The last is filled up with its last point.
    float origins[BENCH_WIDTH * BENCH_HEIGHT / BENCH_BATCH][3][BENCH_BATCH];
    uint8_t lit[BENCH_WIDTH * BENCH_HEIGHT];
} BenchSunRays;

typedef struct {
    int lanes;
    void (*trace_primary)(RTCScene scene, BenchCall call, BenchPrimaryRays *rays);
    void (*trace_sun)(RTCScene scene, BenchCall call, BenchSunRays *rays);
} BenchKernel;

extern const BenchKernel bench_kernel_8_avx2, bench_kernel_16_avx2, bench_kernel_16_avx512;
#endif
