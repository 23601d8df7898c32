// Embree on batches of rays that have nothing in common. Only its calls are timed.
#ifndef TESTS_BENCH_EMBREE_SCATTERED_H
#define TESTS_BENCH_EMBREE_SCATTERED_H
#include "raycast/path/cells/rays.h"

// A mode is a set of instructions, a kind of polygon, and a way to call.
enum { BENCH_SCATTERED_MODES = 24 };

typedef struct BenchScattered BenchScattered;

// The rays will count from the anchor. NULL on failure.
BenchScattered *bench_scattered_create(const CoreSource *source, CoreCell anchor, CoreError *error);
void bench_scattered_destroy(BenchScattered *peer); // Accepts NULL.

// Gives the seconds that a whole batch took, and the time of each ray's hit.
double bench_scattered_trace(BenchScattered *peer, int mode, const PathRays *rays, float *times);
void bench_scattered_describe(int mode, char *text, size_t size);
#endif
