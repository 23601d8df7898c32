// The least that a frame could cost: making its rays and writing its pixels, with no world.
#ifndef TESTS_BENCH_FLOOR_H
#define TESTS_BENCH_FLOOR_H
#include "tests/bench/bench.h"

// Overwrites the image.
typedef double BenchFloor(const CoreImage *depth);
BenchFloor bench_floor_ms_portable, bench_floor_ms_avx2, bench_floor_ms_avx512;
#endif
