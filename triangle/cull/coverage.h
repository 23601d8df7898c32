// One bit for each pixel of a view: set while its ray may still meet something that matters.
#ifndef TRIANGLE_CULL_COVERAGE_H
#define TRIANGLE_CULL_COVERAGE_H
#include "triangle/cull/view.h"

#include <stddef.h>

// Starts as {0}. Threads may work on areas that share no word: 64 pixels of a row.
typedef struct {
    uint64_t *words;
    size_t stride, capacity;
} TriangleCoverage;

// False when out of memory.
bool triangle_coverage_reset(TriangleCoverage *coverage, const TriangleView *view, bool is_open);
void triangle_coverage_free(TriangleCoverage *coverage);

bool triangle_coverage_any_open(const TriangleCoverage *coverage, const TriangleOutline *outline);
void triangle_coverage_set(TriangleCoverage *coverage, const TriangleOutline *outline,
                           bool is_open);
#endif
