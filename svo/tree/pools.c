#include "svo/tree/pools.h"

#include <stdlib.h>

enum { SLAB_RECORDS = 1 << SVO_SLAB_LEVEL, SPARES_AT_ONCE = 64 };
_Static_assert(SLAB_RECORDS % SPARES_AT_ONCE == 0, "a slab is handed out in whole runs");

bool svo_pools_init(SvoPools *pools, size_t budget) {
    *pools = (SvoPools){.budget = budget};
    omp_init_lock(&pools->lock);
    for (int variant = 0; variant < SVO_VARIANT_COUNT; variant++)
        omp_init_lock(&pools->of[variant].lock);
    for (SvoVariant variant = SVO_BOX; variant < SVO_VARIANT_COUNT; variant++) {
        SvoPool *pool = &pools->of[variant];
        pool->record_bytes = svo_record_bytes(variant);
        size_t affordable = budget / (pool->record_bytes * SLAB_RECORDS);
        size_t addressable = SVO_MAX_RECORDS / SLAB_RECORDS;
        pool->slab_limit = (uint32_t)(affordable < addressable ? affordable : addressable);
        pool->slabs = calloc((size_t)pool->slab_limit + 1, sizeof *pool->slabs);
        if (!pool->slabs) return false;
    }
    return true;
}

void svo_pools_clear(SvoPools *pools) {
    for (int variant = 0; variant < SVO_VARIANT_COUNT; variant++) {
        SvoPool *pool = &pools->of[variant];
        while (pool->slab_count) free(pool->slabs[--pool->slab_count]);
        pool->free = (SvoFreeList){0};
    }
    pools->reserved = 0;
    pools->was_refused = false;
}

void svo_pools_free(SvoPools *pools) {
    svo_pools_clear(pools);
    for (int variant = 0; variant < SVO_VARIANT_COUNT; variant++) {
        free(pools->of[variant].slabs);
        omp_destroy_lock(&pools->of[variant].lock);
    }
    omp_destroy_lock(&pools->lock);
}

static void push(const SvoPools *pools, SvoFreeList *list, SvoRef ref) {
    memcpy(svo_pools_record(pools, ref), &list->first, sizeof list->first);
    list->first = ref;
    list->count++;
}

static SvoRef pop(const SvoPools *pools, SvoFreeList *list) {
    SvoRef ref = list->first;
    memcpy(&list->first, svo_pools_record(pools, ref), sizeof list->first);
    list->count--;
    return ref;
}

static uint8_t *allocate_slab(SvoPools *pools, size_t bytes) {
    omp_set_lock(&pools->lock);
    bool fits = pools->reserved + bytes <= pools->budget;
    uint8_t *slab = fits ? malloc(bytes) : NULL;
    pools->was_refused |= fits && !slab;
    if (slab) pools->reserved += bytes;
    omp_unset_lock(&pools->lock);
    return slab;
}

static void add_slab(SvoPools *pools, SvoPool *pool) {
    if (pool->slab_count == pool->slab_limit) return;
    pool->slabs[pool->slab_count] = allocate_slab(pools, pool->record_bytes * SLAB_RECORDS);
    if (!pool->slabs[pool->slab_count]) return;
    pool->free.fresh_index = pool->slab_count++ * SLAB_RECORDS;
    pool->free.fresh_count = SLAB_RECORDS;
}

// Taken as one run, so that records built together lie together.
static void take_spares(SvoPools *pools, SvoFreeList *spares, SvoPool *pool) {
    SvoFreeList *shared = &pool->free;
    omp_set_lock(&pool->lock);
    spares->first = shared->first;
    for (; shared->count && spares->count < SPARES_AT_ONCE; spares->count++) pop(pools, shared);
    if (spares->count == 0 && shared->fresh_count == 0) add_slab(pools, pool);
    if (spares->count == 0 && shared->fresh_count > 0) {
        spares->fresh_index = shared->fresh_index;
        spares->fresh_count = SPARES_AT_ONCE;
        shared->fresh_index += SPARES_AT_ONCE;
        shared->fresh_count -= SPARES_AT_ONCE;
    }
    omp_unset_lock(&pool->lock);
}

// SVO_EMPTY if it has none.
static SvoRef take_one(const SvoPools *pools, SvoFreeList *list, SvoVariant variant) {
    if (list->count) return pop(pools, list);
    if (list->fresh_count == 0) return SVO_EMPTY;
    list->fresh_count--;
    return svo_ref(variant, list->fresh_index++);
}

SvoRef svo_pools_allocate(SvoPools *pools, SvoSpares *spares, SvoVariant variant) {
    SvoFreeList *list = &spares->of[variant];
    if (list->count + list->fresh_count == 0) take_spares(pools, list, &pools->of[variant]);
    SvoRef ref = take_one(pools, list, variant);
    if (ref != SVO_EMPTY) memset(svo_pools_record(pools, ref), 0, pools->of[variant].record_bytes);
    return ref;
}

static void release_children(SvoPools *pools, SvoSpares *spares, const SvoBranch *branch) {
    for (int child = 0; child < 8; child++)
        svo_pools_release(pools, spares, svo_branch_child(branch, child));
}

void svo_pools_release(SvoPools *pools, SvoSpares *spares, SvoRef ref) {
    SvoVariant variant = svo_ref_variant(ref);
    if (variant < SVO_BOX) return;
    void *record = svo_pools_record(pools, ref);
    if (variant == SVO_BRANCH || svo_ref_is_lazy(ref)) release_children(pools, spares, record);
    if (variant == SVO_LAZY_COARSE)
        release_children(pools, spares, &((SvoLazyCoarse *)record)->coarse.branch);
    push(pools, &spares->of[variant], ref);
}

void svo_pools_return_spares(SvoPools *pools, SvoSpares *spares) {
    for (SvoVariant variant = SVO_BOX; variant < SVO_VARIANT_COUNT; variant++) {
        SvoFreeList *list = &spares->of[variant];
        SvoPool *pool = &pools->of[variant];
        if (list->count + list->fresh_count == 0) continue;
        omp_set_lock(&pool->lock);
        while (list->count + list->fresh_count)
            push(pools, &pool->free, take_one(pools, list, variant));
        omp_unset_lock(&pool->lock);
    }
}

size_t svo_pools_records_used(const SvoPools *pools, SvoVariant variant) {
    const SvoPool *pool = &pools->of[variant];
    return (size_t)pool->slab_count * SLAB_RECORDS - pool->free.count - pool->free.fresh_count;
}

size_t svo_pools_bytes_used(const SvoPools *pools) {
    size_t bytes = 0;
    for (SvoVariant variant = SVO_BOX; variant < SVO_VARIANT_COUNT; variant++)
        bytes += svo_pools_records_used(pools, variant) * pools->of[variant].record_bytes;
    return bytes;
}
