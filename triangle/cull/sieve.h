// Holds the rays of open pixels against the cells of one brick.
//
// A ray is looked at once in each of the brick's 16 slices across its main axis. It surely stops if
// all within a margin of it there is opaque, and surely misses if it is never next to a cell.
#ifndef TRIANGLE_CULL_SIEVE_H
#define TRIANGLE_CULL_SIEVE_H
#include "triangle/cull/brick.h"
#include "triangle/cull/coverage.h"

typedef struct {
    const TriangleView *view;
    const TriangleBrickBits *cells;
    CoreVec3 corner; // The lowest of the first cell, from the eye.
    double cell;     // The width of one.
    double margin;   // In pixels.
} TriangleSieve;

// Both look only at the open pixels of the outline.
typedef bool TriangleSifter(const TriangleSieve *sieve, const TriangleOutline *outline,
                            TriangleCoverage *coverage);
// Closes those whose rays surely stop in the cells, and says whether there were any.
TriangleSifter triangle_sieve_close_portable, triangle_sieve_close_avx2;
// False if all their rays surely miss.
TriangleSifter triangle_sieve_may_meet_portable, triangle_sieve_may_meet_avx2;
#endif
