#include "triangle/cull/coverage.h"

#include <stdlib.h>

bool triangle_coverage_reset(TriangleCoverage *coverage, const TriangleView *view, bool is_open) {
    coverage->stride = ((size_t)view->width + 63) / 64;
    size_t count = coverage->stride * (size_t)view->height;
    if (count > coverage->capacity) {
        free(coverage->words);
        coverage->words = malloc(count * sizeof *coverage->words);
        coverage->capacity = coverage->words ? count : 0;
    }
    if (coverage->words) memset(coverage->words, is_open ? 0xff : 0, count * sizeof(uint64_t));
    return coverage->words != NULL;
}

void triangle_coverage_free(TriangleCoverage *coverage) {
    free(coverage->words);
    *coverage = (TriangleCoverage){0};
}

// The part of a span that falls in one word, which it reaches into.
static uint64_t bits_in(int word, int first, int end) {
    return UINT64_MAX << core_max(first - 64 * word, 0) &
           UINT64_MAX >> core_max(64 * word + 64 - end, 0);
}

static bool any_in_span(const uint64_t *row, int first, int end) {
    for (int word = first >> 6; first < end && 64 * word < end; word++)
        if (row[word] & bits_in(word, first, end)) return true;
    return false;
}

// Most rows are settled by the outline's rectangle, without its edges.
bool triangle_coverage_any_open(const TriangleCoverage *coverage, const TriangleOutline *outline) {
    for (int y = outline->area.top; y < outline->area.bottom; y++) {
        const uint64_t *row = coverage->words + (size_t)y * coverage->stride;
        int first = outline->area.left, end = outline->area.right;
        if (!any_in_span(row, first, end)) continue;
        triangle_outline_span(outline, y, &first, &end);
        if (any_in_span(row, first, end)) return true;
    }
    return false;
}

void triangle_coverage_set(TriangleCoverage *coverage, const TriangleOutline *outline,
                           bool is_open) {
    for (int y = outline->area.top; y < outline->area.bottom; y++) {
        uint64_t *row = coverage->words + (size_t)y * coverage->stride;
        int first = outline->area.left, end = outline->area.right;
        if (!is_open && !any_in_span(row, first, end)) continue;
        triangle_outline_span(outline, y, &first, &end);
        for (int word = first >> 6; first < end && 64 * word < end; word++) {
            uint64_t bits = bits_in(word, first, end);
            row[word] = is_open ? row[word] | bits : row[word] & ~bits;
        }
    }
}
