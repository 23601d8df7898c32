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

void engine_hull_add_box(EngineHull *hull, CoreBox box) {
    for (int plane = 0; plane < hull->count; plane++)
        hull->reach[plane] = core_max_real(reach_of(hull, box, plane), hull->reach[plane]);
}

// Pushes one plane out, and the others as far as what it meets on the way.
typedef struct {
    EngineHull *hull;
    int plane;
    const CoreSourceType *type;
    void *reader;
} Push;

static bool pokes_out(void *context, CoreBox box) {
    const Push *push = context;
    return reach_of(push->hull, box, push->plane) > push->hull->reach[push->plane];
}

// Only a row's two ends can touch a plane.
static void add_row(EngineHull *hull, const CoreBlockPart *part, int32_t y, int32_t z) {
    int32_t first = part->box.low.x, end = part->box.high.x;
    while (first < end && core_block_part_cell(part, first, y, z) == CORE_AIR) first++;
    while (first < end && core_block_part_cell(part, end - 1, y, z) == CORE_AIR) end--;
    if (first < end)
        engine_hull_add_box(hull, (CoreBox){core_cell(first, y, z), core_cell(end, y + 1, z + 1)});
}

static bool add_block(void *context, const CoreCubePart *cube) {
    Push *push = context;
    CoreBlock block;
    push->type->block(push->reader, cube->origin, 0, &block);
    const CoreBox box = cube->box;
    const CoreBlockPart part = {box, cube->origin, &block, 0};
    const bool is_upward = push->hull->normals[push->plane].y > 0;
    for (int32_t step = 0; step < box.high.y - box.low.y; step++) {
        CoreBox layer = box;
        layer.low.y = is_upward ? box.high.y - 1 - step : box.low.y + step;
        layer.high.y = layer.low.y + 1;
        if (!pokes_out(push, layer)) break;
        for (int32_t z = box.low.z; z < box.high.z; z++) add_row(push->hull, &part, layer.low.y, z);
    }
    return true;
}

// Each plane starts at the corner that it faces, so it soon clears nearly all the rest unread.
void engine_hull_add_cells(EngineHull *hull, CoreSource source, CoreBox within) {
    if (core_box_is_empty(within)) return;
    Push push = {hull, 0, source.type, source.type ? source.type->open_reader(source.self) : NULL};
    if (!push.reader) {
        engine_hull_add_box(hull, within);
        return;
    }
    for (; push.plane < hull->count; push.plane++) {
        const CoreVec3 normal = hull->normals[push.plane];
        const int corner = (normal.x > 0) | (normal.y > 0) << 1 | (normal.z > 0) << 2;
        CoreCubeVisitor visitor = {
            CORE_BLOCK_LEVEL, {0, 1, 4, 2, 5, 3, 6, 7}, pokes_out, add_block, &push};
        for (int child = 0; child < 8; child++) visitor.order[child] ^= (uint8_t)corner;
        (void)core_walk_cubes(&source, push.reader, within, &visitor);
    }
    source.type->close_reader(push.reader);
}
