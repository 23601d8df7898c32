// The yardstick: the same cells as greedy-merged triangles, traced by Embree 3 on one thread, in
// whichever of its modes is fastest on this machine for the rays in hand.
#ifndef TESTS_BENCH_EMBREE_PEER_H
#define TESTS_BENCH_EMBREE_PEER_H
#include "core/cells/source.h"
#include "core/math/camera.h"

// Any two ways of tracing round differently, so rays that graze an edge may meet different cells.
#define BENCH_LEAST_PERCENT_AGREEING 99.9
bool bench_depths_agree(double a, double b);

typedef struct BenchPeer BenchPeer;

BenchPeer *bench_peer_create(const CoreSource *source, CoreError *error); // NULL on failure.
void bench_peer_destroy(BenchPeer *peer);                                 // Accepts NULL.

size_t bench_peer_triangles(const BenchPeer *peer);
size_t bench_peer_bytes(const BenchPeer *peer); // Its hierarchy, vertices and indices.

// Each sets the rays to trace: one a pixel, or one to the sun from each of 1 to a picture's worth
// of points. Every mode is tried on them, and it is a failure if their answers differ.
bool bench_peer_set_camera(BenchPeer *peer, const CoreCamera *camera, CoreError *error);
bool bench_peer_set_sun(BenchPeer *peer, const CoreVec3 *points, int count, CoreVec3 direction,
                        CoreError *error);

// Traces them once more. The modes that are near the fastest take turns.
void bench_peer_trace(BenchPeer *peer);

typedef struct {
    double ms;
    char mode[48];
} BenchPeerBest;

BenchPeerBest bench_peer_best(const BenchPeer *peer); // Since the rays were set.

// Of a pixel, along the unit ray; infinite for sky.
double bench_peer_distance(const BenchPeer *peer, int x, int y);
bool bench_peer_is_lit(const BenchPeer *peer, int point);
#endif
