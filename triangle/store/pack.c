#include "triangle/store/pack.h"

#include "core/base/list.h"

#include <stdlib.h>

uint32_t *triangle_pack_grow(TrianglePack *pack, size_t count) {
    // One more, so that even no words are somewhere.
    if (!CORE_RESERVE(pack->words, pack->capacity, pack->count + count + 1)) return NULL;
    pack->count += count;
    return memset(pack->words + pack->count - count, 0, count * sizeof *pack->words);
}

void triangle_pack_facet(uint32_t words[TRIANGLE_FACET_WORDS], const MeshFacet *facet) {
    for (int axis = 0; axis < 3; axis++) {
        words[axis] =
            (uint16_t)facet->corners[0][axis] | (uint32_t)(uint16_t)facet->corners[1][axis] << 16;
        words[4 + axis] = (uint32_t)(int32_t)facet->corners[2][axis];
    }
    words[3] = facet->material;
}
