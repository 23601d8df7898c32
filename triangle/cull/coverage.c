#include "triangle/cull/coverage.h"

#include <stdlib.h>

bool triangle_coverage_reset(TriangleCoverage *coverage, const TriangleView *view, bool is_open) {
    coverage->stride = ((size_t)view->width + 63) / 64;
    coverage->height = view->height;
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

// Most rows are settled by the outline's rectangle, without its edges.
bool triangle_coverage_any_open(const TriangleCoverage *coverage, const TriangleOutline *outline) {
    for (int y = outline->area.top; y < outline->area.bottom; y++) {
        const uint64_t *row = coverage->words + (size_t)y * coverage->stride;
        int first = outline->area.left, end = outline->area.right;
        if (!triangle_any_in_span(row, first, end)) continue;
        triangle_outline_span(outline, y, &first, &end);
        if (triangle_any_in_span(row, first, end)) return true;
    }
    return false;
}

void triangle_coverage_set(TriangleCoverage *coverage, const TriangleOutline *outline,
                           bool is_open) {
    for (int y = outline->area.top; y < outline->area.bottom; y++) {
        uint64_t *row = coverage->words + (size_t)y * coverage->stride;
        int first = outline->area.left, end = outline->area.right;
        if (!is_open && !triangle_any_in_span(row, first, end)) continue;
        triangle_outline_span(outline, y, &first, &end);
        for (int word = first >> 6; first < end && 64 * word < end; word++) {
            uint64_t bits = triangle_span_in_word(word, first, end);
            row[word] = is_open ? row[word] | bits : row[word] & ~bits;
        }
    }
}

void triangle_coverage_adopt(TriangleCoverage *coverage, const TriangleCoverage *other,
                             const TriangleOutline *outline) {
    for (int y = outline->area.top; y < outline->area.bottom; y++) {
        const size_t row = (size_t)y * coverage->stride;
        int first = 0, end = 0;
        triangle_outline_span(outline, y, &first, &end);
        for (int word = first >> 6; first < end && 64 * word < end; word++)
            coverage->words[row + (size_t)word] |=
                other->words[row + (size_t)word] & triangle_span_in_word(word, first, end);
    }
}

static void spread_along(uint64_t *row, size_t words, int across) {
    for (uint64_t word = 0, before = 0; word < words; word++) {
        uint64_t own = row[word], after = word + 1 < words ? row[word + 1] : 0;
        for (int step = 1; step <= across; step++)
            row[word] |= own << step | own >> step | before >> (64 - step) | after << (64 - step);
        before = own;
    }
}

void triangle_coverage_spread(TriangleCoverage *coverage, int across, int down) {
    const size_t stride = coverage->stride;
    for (int y = coverage->height - 1; y >= 0; y--) {
        uint64_t *row = coverage->words + (size_t)y * stride;
        for (int above = core_max(y - down, 0); above < y; above++)
            for (size_t word = 0; word < stride; word++)
                row[word] |= coverage->words[(size_t)above * stride + word];
        spread_along(row, stride, across);
    }
}

TriangleArea triangle_coverage_bounds(const TriangleCoverage *coverage) {
    TriangleArea area = {INT32_MAX, INT32_MAX, 0, 0};
    for (int y = 0; y < coverage->height; y++)
        for (size_t word = 0; word < coverage->stride; word++) {
            uint64_t bits = coverage->words[(size_t)y * coverage->stride + word];
            if (!bits) continue;
            area = (TriangleArea){
                core_min(area.left, 64 * (int)word + __builtin_ctzll(bits)), core_min(area.top, y),
                core_max(area.right, 64 * (int)word + 64 - __builtin_clzll(bits)), y + 1};
        }
    return area.bottom ? area : (TriangleArea){0};
}
