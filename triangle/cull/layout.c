#include "triangle/cull/layout.h"

double triangle_layout_distance(const TriangleLayout *layout, CoreCell origin, int level) {
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        double low = (double)origin.at[axis] - layout->detail.centre.at[axis];
        double gap = low > 0 ? low - 1 : core_clamp_real(-low - (1 << level), 0, INFINITY);
        squared += gap * gap;
    }
    return sqrt(squared);
}

bool triangle_layout_reaches(const TriangleLayout *layout, CoreCell origin, int level) {
    return core_box_overlaps(core_box_cube(origin, level), layout->limits) &&
           triangle_layout_distance(layout, origin, level) < layout->detail.range;
}

bool triangle_layout_suffices(const TriangleLayout *layout, CoreCell origin, int level) {
    int detail = level - MESH_CHUNK_LEVEL;
    if (detail <= layout->detail.finest) return true;
    return detail <= CORE_MAX_DETAIL && triangle_layout_distance(layout, origin, level) >=
                                            (double)layout->detail.reach * (1 << (detail - 1));
}

unsigned triangle_layout_closed_sides(const TriangleLayout *layout, MeshChunkAddress address) {
    int level = address.detail + MESH_CHUNK_LEVEL;
    unsigned closed = 0;
    for (int side = 0; side < MESH_FACES; side++) {
        CoreCell next = address.origin;
        next.at[side / 2] += side % 2 ? 1 << level : -(1 << level);
        bool is_alike =
            triangle_layout_reaches(layout, next, level) &&
            triangle_layout_suffices(layout, next, level) &&
            !triangle_layout_suffices(layout, core_cell_align(next, level + 1), level + 1);
        closed |= (unsigned)!is_alike << side;
    }
    return closed;
}
