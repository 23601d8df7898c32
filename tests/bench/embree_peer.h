// The yardstick: the same cells as greedy-merged triangles, traced by Embree 3 on one thread.
#ifndef TESTS_BENCH_EMBREE_PEER_H
#define TESTS_BENCH_EMBREE_PEER_H
#include "core/camera.h"
#include "core/source.h"

typedef struct BenchPeer BenchPeer;

BenchPeer *bench_peer_create(const CoreSource *source, CoreError *error); // NULL on failure.
void bench_peer_destroy(BenchPeer *peer);                                 // Accepts NULL.

size_t bench_peer_triangles(const BenchPeer *peer);
size_t bench_peer_bytes(const BenchPeer *peer); // Its hierarchy, vertices and indices.

// Finds the triangle and depth of every pixel, and says how many milliseconds that took.
double bench_peer_trace(BenchPeer *peer, const CoreCamera *camera);
// In the last frame, along the unit ray; infinite for sky.
double bench_peer_distance(const BenchPeer *peer, int x, int y);

// Where sun rays start. False when out of memory.
bool bench_peer_set_points(BenchPeer *peer, const CoreVec3 *points, int count);
// Sets 1 for each that sees the sun, else 0. Gives the milliseconds of the fastest of three modes.
double bench_peer_trace_sun(BenchPeer *peer, CoreVec3 direction, uint8_t *lit);
#endif
