#include "engine/viewpoints/hull.h"

#include "core/cells/cell_walk.h"

static inline double box_reach(CoreBox box, CoreVec3 normal) {
    double reach = 0;
    for (int axis = 0; axis < 3; axis++)
        reach += normal.at[axis] * (normal.at[axis] > 0 ? box.high : box.low).at[axis];
    return reach;
}

static double spun_reach(CoreBox box, CoreVec3 normal, CoreVec3 pivot) {
    double x = fmax(pivot.x - box.low.x, box.high.x - pivot.x);
    double z = fmax(pivot.z - box.low.z, box.high.z - pivot.z);
    return sqrt((x * x + z * z) * (normal.x * normal.x + normal.z * normal.z)) +
           normal.y * ((normal.y > 0 ? box.high.y : box.low.y) - pivot.y);
}

static inline double reach_of(const EngineHull *hull, CoreBox box, int plane) {
    return hull->spins ? spun_reach(box, hull->normals[plane], hull->pivot)
                       : box_reach(box, hull->normals[plane]);
}

static bool pokes_out(void *context, CoreBox box) {
    const EngineHull *hull = context;
    for (int plane = 0; plane < hull->count; plane++)
        if (reach_of(hull, box, plane) > hull->reach[plane]) return true;
    return false;
}

void engine_hull_add_box(EngineHull *hull, CoreBox box) {
    for (int plane = 0; plane < hull->count; plane++)
        hull->reach[plane] = core_max_real(reach_of(hull, box, plane), hull->reach[plane]);
}

static bool add_part(void *hull, const CoreBlockPart *part) {
    CoreBox box = part->box;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++) {
            int32_t first = box.low.x, end = box.high.x; // Only a row's two ends can touch a plane.
            while (first < end && core_block_part_cell(part, first, y, z) == CORE_AIR) first++;
            while (first < end && core_block_part_cell(part, end - 1, y, z) == CORE_AIR) end--;
            if (first < end)
                engine_hull_add_box(
                    hull, (CoreBox){core_cell(first, y, z), core_cell(end, y + 1, z + 1)});
        }
    return true;
}

void engine_hull_add_cells(EngineHull *hull, CoreSource source, CoreBox within) {
    if (core_box_is_empty(within)) return;
    if (!source.type ||
        !core_walk_cells(source, within, (CoreCellVisitor){pokes_out, add_part, hull}))
        engine_hull_add_box(hull, within);
}
