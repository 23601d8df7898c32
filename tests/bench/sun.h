// One ray to the sun from every pixel that faces it, with no cache.
#ifndef TESTS_BENCH_SUN_H
#define TESTS_BENCH_SUN_H
#include "tests/bench/bench.h"
#include "tests/bench/embree/peer.h"

typedef struct {
    int rays;
    double ours_ms, percent_agreeing;
    BenchPeerBest embree;
} BenchSunRow;

// The stage is at full detail, and its depth image is that of its view.
typedef bool BenchSunRace(BenchStage *stage, BenchPeer *peer, int repeats, BenchSunRow *row,
                          CoreError *error);
BenchSunRace bench_sun_race_portable, bench_sun_race_avx2, bench_sun_race_avx512;
#endif
