#include "triangle/cull/sights.h"

#include <stdlib.h>

bool triangle_sights_add(TriangleSights *sights, TriangleSight sight) {
    if (sights->count == sights->capacity) {
        size_t capacity = 2 * sights->capacity + 64;
        TriangleSight *all = realloc(sights->all, capacity * sizeof *all);
        if (!all) return false;
        sights->all = all;
        sights->capacity = capacity;
    }
    sights->all[sights->count++] = sight;
    return true;
}

static int compare(const void *first, const void *second) {
    const TriangleSight *a = first, *b = second;
    if (a->order != b->order) return a->order < b->order ? -1 : 1;
    for (int axis = 0; axis < 3; axis++)
        if (a->address.origin.at[axis] != b->address.origin.at[axis])
            return a->address.origin.at[axis] < b->address.origin.at[axis] ? -1 : 1;
    return 0;
}

void triangle_sights_settle(TriangleSights *sights) {
    if (sights->count == 0) return;
    qsort(sights->all, sights->count, sizeof *sights->all, compare);
    size_t last = 0;
    for (size_t i = 1; i < sights->count; i++) {
        if (triangle_same_chunk(sights->all[i].address, sights->all[last].address))
            sights->all[last].parts |= sights->all[i].parts;
        else
            sights->all[++last] = sights->all[i];
    }
    sights->count = last + 1;
}

void triangle_sights_free(TriangleSights *sights) {
    free(sights->all);
    *sights = (TriangleSights){0};
}

CoreBox triangle_sight_box(const TriangleSight *sight) {
    CoreBox box = triangle_chunk_cube(sight->address);
    int32_t span = 1 << (sight->address.detail + TRIANGLE_PART_LEVEL);
    for (int axis = 0; axis < 3; axis++) {
        for (int slice = 0; slice < 3 && !(sight->parts & svo_mask_slice(axis, slice)); slice++)
            box.low.at[axis] += span;
        for (int slice = 3; slice > 0 && !(sight->parts & svo_mask_slice(axis, slice)); slice--)
            box.high.at[axis] -= span;
    }
    return box;
}
