#include "core/base/index.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64 };

static void place(CoreIndex *index, CoreIndexSlot slot) {
    const uint32_t last = index->capacity - 1;
    uint32_t at = slot.hash & last;
    while (index->slots[at].number) at = (at + 1) & last;
    index->slots[at] = slot;
    index->count++;
}

bool core_index_reserve(CoreIndex *index, size_t count) {
    if (count <= index->capacity / 2) return true;
    if (count > INT32_MAX / 2) return false;
    CoreIndex larger = {.capacity = FIRST_CAPACITY};
    while (larger.capacity / 2 < count) larger.capacity *= 2;
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    if (!larger.slots) return false;
    for (uint32_t at = 0; at < index->capacity; at++)
        if (index->slots[at].number) place(&larger, index->slots[at]);
    free(index->slots);
    *index = larger;
    return true;
}

bool core_index_add(CoreIndex *index, uint64_t hash, int entry) {
    assert(entry >= 0 && entry < INT32_MAX);
    if (!core_index_reserve(index, (size_t)index->count + 1)) return false;
    place(index, (CoreIndexSlot){(uint32_t)hash, (uint32_t)entry + 1});
    return true;
}

void core_index_clear(CoreIndex *index) {
    if (index->count) memset(index->slots, 0, index->capacity * sizeof *index->slots);
    index->count = 0;
}

void core_index_free(CoreIndex *index) {
    free(index->slots);
    *index = (CoreIndex){0};
}
