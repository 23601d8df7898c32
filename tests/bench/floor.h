// The least that a frame could cost: making its rays and writing its pixels, with no world.
#ifndef TESTS_BENCH_FLOOR_H
#define TESTS_BENCH_FLOOR_H
#include "tests/bench/bench.h"

// Overwrites the image.
double bench_floor_ms(const CoreImage *depth);
#endif
