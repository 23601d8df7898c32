// One bit for each pixel of a view: set while its ray may still meet something that matters.
#ifndef TRIANGLE_CULL_COVERAGE_H
#define TRIANGLE_CULL_COVERAGE_H
#include "triangle/cull/view.h"

#include <stddef.h>

// Starts as {0}. Threads may work on areas that share no word: 64 pixels of a row.
typedef struct {
    uint64_t *words;
    size_t stride, capacity;
    int height;
} TriangleCoverage;

// False when out of memory.
bool triangle_coverage_reset(TriangleCoverage *coverage, const TriangleView *view, bool is_open);
void triangle_coverage_free(TriangleCoverage *coverage);

// The part of a span of a row that falls in one word, which it reaches into.
static inline uint64_t triangle_span_in_word(int word, int first, int end) {
    return UINT64_MAX << core_max(first - 64 * word, 0) &
           UINT64_MAX >> core_max(64 * word + 64 - end, 0);
}

static inline bool triangle_any_in_span(const uint64_t *row, int first, int end) {
    for (int word = first >> 6; first < end && 64 * word < end; word++)
        if (row[word] & triangle_span_in_word(word, first, end)) return true;
    return false;
}

bool triangle_coverage_any_open(const TriangleCoverage *coverage, const TriangleOutline *outline);
void triangle_coverage_set(TriangleCoverage *coverage, const TriangleOutline *outline,
                           bool is_open);
// Opens the pixels of the outline that are open in another coverage of the same view.
void triangle_coverage_adopt(TriangleCoverage *coverage, const TriangleCoverage *other,
                             const TriangleOutline *outline);

// Opens the pixels up to so far to the side of an open one, and so far below. `across` is under 64.
void triangle_coverage_spread(TriangleCoverage *coverage, int across, int down);
// A rectangle round the open pixels, which may pass the view's right edge. {0} if there are none.
TriangleArea triangle_coverage_bounds(const TriangleCoverage *coverage);
#endif
