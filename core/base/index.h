// A hash table that finds the entries of an array which its owner keeps, whatever their keys are.
// It holds each entry's number and hash, so it grows without looking at them.
#ifndef CORE_BASE_INDEX_H
#define CORE_BASE_INDEX_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t hash;
    uint32_t number; // The entry plus 1, or 0 in a free slot.
} CoreIndexSlot;

// Starts as {0}. Open addressing with linear probing, and at most half full.
typedef struct {
    CoreIndexSlot *slots;
    uint32_t count, capacity; // The capacity is 0 or a power of two.
} CoreIndex;

// Makes room for so many entries in all. False, with nothing lost, when out of memory.
bool core_index_reserve(CoreIndex *index, size_t count);
// Does not look for an equal entry. Fails likewise, unless room was made. The hash's low bits must
// be well mixed.
bool core_index_add(CoreIndex *index, uint64_t hash, int entry);
void core_index_clear(CoreIndex *index); // Keeps its room.
void core_index_free(CoreIndex *index);

// The next entry that may have the hash, or -1. `step` starts at 0.
static inline int core_index_next(const CoreIndex *index, uint32_t hash, int *step) {
    if (index->count == 0) return -1;
    for (;;) {
        const CoreIndexSlot slot =
            index->slots[(hash + (uint32_t)(*step)++) & (index->capacity - 1)];
        if (slot.number == 0 || slot.hash == hash) return (int)slot.number - 1;
    }
}

// A loop over those entries. The caller compares their keys.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define CORE_EACH_CANDIDATE(entry, index, hash)                                                    \
    for (int entry, entry##_step = 0;                                                              \
         (entry = core_index_next(index, (uint32_t)(hash), &entry##_step)) >= 0;)
// NOLINTEND(bugprone-macro-parentheses)
#endif
