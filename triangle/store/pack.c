#include "triangle/store/pack.h"

#include <stdlib.h>

uint32_t *triangle_pack_grow(TrianglePack *pack, size_t count) {
    if (!pack->words || pack->count + count > pack->capacity) {
        size_t capacity = (pack->count + count) / 2 * 3 + 1024;
        uint32_t *words = realloc(pack->words, capacity * sizeof *words);
        if (!words) return NULL;
        pack->words = words;
        pack->capacity = capacity;
    }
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
