// Closes the pixels whose rays surely stop in the cells of one brick.
//
// A ray is looked at once in each of the brick's 16 slices across its main axis. It stops if all
// within a margin of it there is opaque. So a ray that only clips a cell may stay open.
#ifndef TRIANGLE_CULL_SIEVE_H
#define TRIANGLE_CULL_SIEVE_H
#include "triangle/cull/brick.h"
#include "triangle/cull/coverage.h"

typedef struct {
    const TriangleView *view;
    const TriangleBrickBits *opaque;
    CoreVec3 corner; // The lowest of the first cell, from the eye.
    double cell;     // The width of one.
    double margin;   // In pixels.
} TriangleSieve;

// Looks only at the open pixels of the outline.
typedef void TriangleSifter(const TriangleSieve *sieve, const TriangleOutline *outline,
                            TriangleCoverage *coverage);
TriangleSifter triangle_sift_portable, triangle_sift_avx2;
#endif
