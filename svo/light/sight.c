// What stands in the way of light: single cells, and lines between them.
#include "svo/light/walls.h"

#include <stdlib.h>

bool svo_is_blocked(SvoReader *reader, CoreCell cell, int detail) {
    if (detail == 0) return svo_blocks_light(reader, cell);
    const CoreCell leaf = core_cell_align(cell, SVO_LEAF_LEVEL + detail);
    return svo_reader_opaque_cells(reader, leaf, detail) >> svo_mask_index_of(cell, detail) & 1;
}

// In whole numbers: the line crosses an axis's planes at odd multiples of that axis's interval.
bool svo_light_passes(SvoReader *reader, CoreCell from, CoreCell to) {
    int64_t lengths[3], intervals[3], next[3], steps = 0;
    for (int axis = 0; axis < 3; axis++) {
        lengths[axis] = llabs((long long)to.at[axis] - from.at[axis]);
        steps += lengths[axis];
    }
    for (int axis = 0; axis < 3; axis++) {
        int64_t one = lengths[(axis + 1) % 3], other = lengths[(axis + 2) % 3];
        intervals[axis] = (one ? one : 1) * (other ? other : 1);
        next[axis] = lengths[axis] ? intervals[axis] : INT64_MAX;
    }
    // In registers: which axis steps is as good as random, and an array would wait on each store.
    int64_t next_x = next[0], next_y = next[1], next_z = next[2];
    const CoreCell step = {
        .x = to.x > from.x ? 1 : -1, .y = to.y > from.y ? 1 : -1, .z = to.z > from.z ? 1 : -1};
    int32_t x = from.x, y = from.y, z = from.z;
    for (; steps > 0; steps--) {
        const bool by_z = (next_z < next_x) & (next_z < next_y), by_y = !by_z & (next_y < next_x),
                   by_x = !(by_y | by_z);
        next_x += 2 * intervals[0] * by_x;
        next_y += 2 * intervals[1] * by_y;
        next_z += 2 * intervals[2] * by_z;
        x += step.x * by_x;
        y += step.y * by_y;
        z += step.z * by_z;
        if (svo_stops_light(reader, core_cell(x, y, z))) return false;
    }
    return true;
}
