// A grid of rays, of the eye, a mirror or the sun, and the outline of a box on it.
#ifndef TRIANGLE_CULL_VIEW_H
#define TRIANGLE_CULL_VIEW_H
#include "core/math/cell.h"

// Pixels from `left` and `top` up to `right` and `bottom`.
typedef struct {
    int left, top, right, bottom;
} TriangleArea;

// A plane across an axis, and the side of it that reflects: +1 or -1, or 0 for no mirror.
typedef struct {
    int axis, side;
    int32_t plane;
    double inset; // How far behind that plane it lies, if it is on a shape: under 1.
} TriangleMirror;

// Pixel (x, y) lies at ((left + x) right + (top + y) down) pixel_size: from the eye if rays are
// parallel, and else from the end of `forward`.
typedef struct {
    CoreCell anchor; // The eye is at this cell plus `fraction`.
    CoreVec3 fraction;
    CoreVec3 right, down, forward;
    double pixel_size, left, top;
    int width, height;
    double distance;
    bool is_parallel;
    bool is_sun;           // Its rays have no start.
    TriangleMirror mirror; // Only what lies in front of it is seen.
} TriangleView;

TriangleView triangle_view_mirrored(const TriangleView *view, TriangleMirror mirror);

static inline TriangleArea triangle_view_area(const TriangleView *view) {
    return (TriangleArea){0, 0, view->width, view->height};
}

static inline CoreVec3 triangle_from_anchor(const TriangleView *view, CoreCell cell) {
    return core_vec3((double)cell.x - view->anchor.x, (double)cell.y - view->anchor.y,
                     (double)cell.z - view->anchor.z);
}
static inline CoreVec3 triangle_from_eye(const TriangleView *view, CoreCell cell) {
    return core_vec3_subtract(triangle_from_anchor(view, cell), view->fraction);
}

// Along its axis, from the eye.
static inline double triangle_mirror_plane(const TriangleView *view) {
    int axis = view->mirror.axis;
    return (double)view->mirror.plane - view->anchor.at[axis] - view->fraction.at[axis] -
           view->mirror.side * view->mirror.inset;
}

// The pixels whose rays meet a box: those of `area` that lie between the edges.
typedef struct {
    TriangleArea area;
    struct {
        double slope, offset; // x = slope y + offset
        bool is_left;
    } edges[6];
    int edge_count;
    bool is_ahead; // No ray starts inside the box or beyond it.
} TriangleOutline;

typedef struct {
    double cells, pixels; // Both are negative to shrink a box.
} TrianglePadding;

// False if the box misses `within`.
bool triangle_outline(const TriangleView *view, CoreBox cells, TrianglePadding padding,
                      TriangleArea within, TriangleOutline *outline);

// Of one row. It is empty unless *first < *end.
static inline void triangle_outline_span(const TriangleOutline *outline, int y, int *first,
                                         int *end) {
    double low = outline->area.left - 1, high = outline->area.right - 1;
    for (int i = 0; i < outline->edge_count; i++) {
        double x = outline->edges[i].slope * y + outline->edges[i].offset;
        if (outline->edges[i].is_left)
            low = x > low ? x : low;
        else
            high = x < high ? x : high;
    }
    *first = low < high ? (int)(low + 1) : 0;
    *end = low < high ? (int)(high + 1) : 0;
}
#endif
