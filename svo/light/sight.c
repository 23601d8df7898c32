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
    for (; steps > 0; steps--) {
        int axis = next[1] < next[0];
        axis = next[2] < next[axis] ? 2 : axis;
        next[axis] += 2 * intervals[axis];
        from.at[axis] += to.at[axis] > from.at[axis] ? 1 : -1;
        if (svo_stops_light(reader, from)) return false;
    }
    return true;
}
