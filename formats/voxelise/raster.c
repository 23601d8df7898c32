#include "formats/voxelise/raster.h"

enum { MOST_AXES = 10 };

// A direction, and what the triangle covers along it.
typedef struct {
    int64_t along[3], low, high;
} Axis;

typedef struct {
    Axis axes[MOST_AXES];
    int axis_count;
    bool (*visit)(void *context, CoreCell cell);
    void *context;
} Raster;

static void cross(const int64_t a[3], const int64_t b[3], int64_t product[3]) {
    for (int i = 0; i < 3; i++)
        product[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

static void add_axis(Raster *raster, const FormatLatticeTriangle *triangle,
                     const int64_t along[3]) {
    if (!along[0] && !along[1] && !along[2]) return;
    Axis axis = {{along[0], along[1], along[2]}, INT64_MAX, INT64_MIN};
    for (int i = 0; i < 3; i++) {
        const int64_t *at = triangle->corners[i];
        const int64_t place = along[0] * at[0] + along[1] * at[1] + along[2] * at[2];
        if (place < axis.low) axis.low = place;
        if (place > axis.high) axis.high = place;
    }
    raster->axes[raster->axis_count++] = axis;
}

// By the theorem of separating axes. The box's own three are known not to separate.
static bool meets(const Raster *raster, const CoreBox *box) {
    for (int i = 0; i < raster->axis_count; i++) {
        const Axis *axis = &raster->axes[i];
        int64_t low = 0, high = 0;
        for (int k = 0; k < 3; k++) {
            const int64_t a = axis->along[k] * box->low.at[k], b = axis->along[k] * box->high.at[k];
            low += a < b ? a : b;
            high += a < b ? b : a;
        }
        if (axis->high <= low * FORMAT_LATTICE || axis->low >= high * FORMAT_LATTICE) return false;
    }
    return true;
}

static bool divide(const Raster *raster, CoreBox box) {
    if (!meets(raster, &box)) return true;
    const CoreCell size = core_cell_subtract(box.high, box.low);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    if (size.at[axis] == 1) return raster->visit(raster->context, box.low);
    CoreBox rest = box;
    box.high.at[axis] = rest.low.at[axis] = box.low.at[axis] + size.at[axis] / 2;
    return divide(raster, box) && divide(raster, rest);
}

bool format_raster_triangle(FormatLatticeTriangle triangle, CoreCell size,
                            bool (*visit)(void *context, CoreCell cell), void *context) {
    int64_t(*corners)[3] = triangle.corners, edges[3][3], normal[3];
    for (int i = 0; i < 3; i++)
        for (int k = 0; k < 3; k++) edges[i][k] = corners[(i + 1) % 3][k] - corners[i][k];
    cross(edges[0], edges[1], normal);
    CoreBox box;
    for (int k = 0; k < 3; k++) {
        if (!edges[0][k] && !edges[1][k] && corners[0][k] % FORMAT_LATTICE == 0) {
            const int32_t cell = (int32_t)(corners[0][k] / FORMAT_LATTICE) - (normal[k] > 0);
            corners[0][k] = corners[1][k] = corners[2][k] =
                core_clamp(cell, 0, size.at[k] - 1) * FORMAT_LATTICE + FORMAT_LATTICE / 2;
        }
        const int32_t a = (int32_t)corners[0][k], b = (int32_t)corners[1][k],
                      c = (int32_t)corners[2][k];
        box.low.at[k] = core_min(a, core_min(b, c)) / FORMAT_LATTICE;
        box.high.at[k] = (core_max(a, core_max(b, c)) + FORMAT_LATTICE - 1) / FORMAT_LATTICE;
    }
    if (core_box_volume(box) == 1) return visit(context, box.low);
    Raster raster = {.visit = visit, .context = context};
    add_axis(&raster, &triangle, normal);
    for (int i = 0; i < 9; i++) {
        int64_t along[3];
        cross(edges[i / 3], (int64_t[3]){i % 3 == 0, i % 3 == 1, i % 3 == 2}, along);
        add_axis(&raster, &triangle, along);
    }
    return divide(&raster, box);
}
