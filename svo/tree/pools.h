// One pool of records for each node variant, under one budget. Records never move, so threads read
// them while others allocate.
#ifndef SVO_TREE_POOLS_H
#define SVO_TREE_POOLS_H
#include "svo/tree/node.h"

#include <omp.h>

enum { SVO_SLAB_LEVEL = 9 }; // 512 records: 6 to 96 KB.

// Free records, each holding the reference of the next.
// A run of records that were never used follows them, so that a new slab is not touched at once.
typedef struct {
    SvoRef first;
    uint32_t count;
    uint32_t fresh_index, fresh_count;
} SvoFreeList;

typedef struct {
    uint8_t **slabs;
    size_t record_bytes;
    uint32_t slab_count, slab_limit;
    SvoFreeList free;
    omp_lock_t lock; // For `free` and the slabs.
} SvoPool;

typedef struct {
    SvoPool of[SVO_VARIANT_COUNT];
    size_t budget, reserved;
    bool was_refused; // By the system, within the budget, since the pools were last cleared.
    omp_lock_t lock;  // For those two, which cached light shares.
} SvoPools;

// A thread's own few free records, so that it seldom takes the lock. Starts as {0}.
typedef struct {
    SvoFreeList of[SVO_VARIANT_COUNT];
} SvoSpares;

// Call svo_pools_free even if this fails.
bool svo_pools_init(SvoPools *pools, size_t budget);
void svo_pools_free(SvoPools *pools);
// Frees every record at once. No spares may be held.
void svo_pools_clear(SvoPools *pools);

static inline void *svo_pools_record(const SvoPools *pools, SvoRef ref) {
    const SvoPool *pool = &pools->of[svo_ref_variant(ref)];
    uint32_t index = svo_ref_index(ref);
    return pool->slabs[index >> SVO_SLAB_LEVEL] +
           (index & ((1U << SVO_SLAB_LEVEL) - 1)) * pool->record_bytes;
}

// A zeroed record, or SVO_EMPTY when the budget or memory is spent.
SvoRef svo_pools_allocate(SvoPools *pools, SvoSpares *spares, SvoVariant variant);
// Frees a node and all that is under it.
void svo_pools_release(SvoPools *pools, SvoSpares *spares, SvoRef ref);
void svo_pools_return_spares(SvoPools *pools, SvoSpares *spares);

// Spares count as used.
size_t svo_pools_records_used(const SvoPools *pools, SvoVariant variant);
size_t svo_pools_bytes_used(const SvoPools *pools);
#endif
