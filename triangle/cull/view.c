#include "triangle/cull/view.h"

TriangleView triangle_view_mirrored(const TriangleView *view, TriangleMirror mirror) {
    TriangleView image = *view;
    int axis = mirror.axis;
    image.anchor.at[axis] = mirror.plane - 1 - (view->anchor.at[axis] - mirror.plane);
    image.fraction.at[axis] = 1 - view->fraction.at[axis] - 2 * mirror.side * mirror.inset;
    image.right.at[axis] *= -1;
    image.down.at[axis] *= -1;
    image.forward.at[axis] *= -1;
    image.mirror = mirror;
    return image;
}

typedef struct {
    CoreVec3 low, high; // From the eye.
} Box;

typedef struct {
    double low, high;
} Range;

static Range range_along(const Box *box, CoreVec3 direction) {
    Range range = {0, 0};
    for (int axis = 0; axis < 3; axis++) {
        double a = box->low.at[axis] * direction.at[axis];
        double b = box->high.at[axis] * direction.at[axis];
        range.low += core_min_real(a, b);
        range.high += core_max_real(a, b);
    }
    return range;
}

// Narrows the pixels from *first up to *end to those that the box may cover along one axis.
static bool narrow(const TriangleView *view, Range across, Range depth, double start,
                   double padding, int *first, int *end) {
    if (!view->is_parallel) {
        double nearest = core_max_real(depth.low, 1e-9);
        across.low /= across.low < 0 ? nearest : depth.high;
        across.high /= across.high > 0 ? nearest : depth.high;
    }
    double low = core_max_real(across.low / view->pixel_size - start - padding, *first - 1);
    double high = core_min_real(across.high / view->pixel_size - start + padding, *end - 1);
    if (!(low < high)) return false;
    *first = (int)(low + 1);
    *end = (int)(high + 1);
    return *first < *end;
}

// An edge of the box runs along the third axis, through p_i and p_j. The plane that holds it and
// the rays that graze it is a line in the picture.
static void add_edge(const TriangleView *view, int i, int j, double p_i, double p_j, double sign,
                     double padding, TriangleOutline *outline) {
    const double *forward = view->forward.at, *right = view->right.at, *down = view->down.at;
    double n_i = view->is_parallel ? -forward[j] : -p_j, n_j = view->is_parallel ? forward[i] : p_i;
    double a = sign * (n_i * right[i] + n_j * right[j]) * view->pixel_size;
    double b = sign * (n_i * down[i] + n_j * down[j]) * view->pixel_size;
    double c = sign * (p_i * forward[j] - p_j * forward[i]);
    c += a * view->left + b * view->top + padding * (fabs(a) + fabs(b));
    double tiny = 1e-12 * (fabs(b) + fabs(c)) + 1e-200;
    if (fabs(a) < tiny) a = tiny;
    outline->edges[outline->edge_count].slope = -b / a;
    outline->edges[outline->edge_count].offset = -c / a;
    outline->edges[outline->edge_count++].is_left = a > 0;
}

// The outline is made of the edges between a face that is seen and one that is not.
static void find_edges(const TriangleView *view, const Box *box, double padding,
                       TriangleOutline *outline) {
    bool is_seen[3][2];
    for (int axis = 0; axis < 3; axis++) {
        is_seen[axis][0] = (view->is_parallel ? view->forward : box->low).at[axis] > 0;
        is_seen[axis][1] = (view->is_parallel ? view->forward : box->high).at[axis] < 0;
    }
    outline->edge_count = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        for (int corner = 0; corner < 4; corner++) {
            int end_i = corner & 1, end_j = corner >> 1;
            if (is_seen[i][end_i] == is_seen[j][end_j]) continue;
            double sign = (end_i == end_j) == is_seen[i][end_i] ? 1 : -1;
            add_edge(view, i, j, (end_i ? box->high : box->low).at[i],
                     (end_j ? box->high : box->low).at[j], sign, padding, outline);
        }
    }
}

static bool place_box(const TriangleView *view, CoreBox cells, double padding, Box *box) {
    CoreVec3 grown = core_vec3(padding, padding, padding);
    *box = (Box){core_vec3_subtract(triangle_from_eye(view, cells.low), grown),
                 core_vec3_add(triangle_from_eye(view, cells.high), grown)};
    int axis = view->mirror.axis;
    double plane = triangle_mirror_plane(view);
    if (view->mirror.side > 0) box->low.at[axis] = core_max_real(box->low.at[axis], plane);
    if (view->mirror.side < 0) box->high.at[axis] = core_min_real(box->high.at[axis], plane);
    return box->low.x < box->high.x && box->low.y < box->high.y && box->low.z < box->high.z;
}

bool triangle_outline(const TriangleView *view, CoreBox cells, TrianglePadding padding,
                      TriangleArea within, TriangleOutline *outline) {
    Box box;
    if (!place_box(view, cells, padding.cells, &box)) return false;
    Range depth = range_along(&box, view->forward);
    if (!view->is_sun && (depth.high <= 0 || depth.low > view->distance)) return false;
    if (!narrow(view, range_along(&box, view->right), depth, view->left, padding.pixels,
                &within.left, &within.right) ||
        !narrow(view, range_along(&box, view->down), depth, view->top, padding.pixels, &within.top,
                &within.bottom))
        return false;
    outline->area = within;
    find_edges(view, &box, padding.pixels, outline);
    outline->is_ahead = view->is_parallel ? view->is_sun || depth.low > 0 : outline->edge_count > 0;
    return true;
}
