#include "triangle/cull/sights.h"

#include "core/base/list.h"

#include <stdlib.h>

bool triangle_sights_add(TriangleSights *sights, TriangleSight sight) {
    if (!CORE_RESERVE(sights->all, sights->capacity, sights->count + 1)) return false;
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

bool triangle_sights_gather(TriangleSights *sights, const TriangleSights *other) {
    for (size_t i = 0; i < other->count; i++)
        if (!triangle_sights_add(sights,
                                 (TriangleSight){other->all[i].address, other->all[i].parts, 0}))
            return false;
    return true;
}

SvoMask triangle_sights_parts(const TriangleSights *sights, MeshChunkAddress address) {
    if (sights->count == 0) return 0;
    const TriangleSight *found = bsearch(&(TriangleSight){.address = address}, sights->all,
                                         sights->count, sizeof *sights->all, compare);
    return found ? found->parts : 0;
}

void triangle_sights_free(TriangleSights *sights) {
    free(sights->all);
    *sights = (TriangleSights){0};
}

CoreBox triangle_part_cube(MeshChunkAddress address, int part) {
    int level = address.detail + MESH_PART_LEVEL;
    for (int axis = 0; axis < 3; axis++) address.origin.at[axis] += (part >> 2 * axis & 3) << level;
    return core_box_cube(address.origin, level);
}
