#include "svo/pools.h"

#include <stdlib.h>

enum { SLAB_RECORDS = 1 << SVO_SLAB_LEVEL, SPARES_AT_ONCE = 64 };

bool svo_pools_init(SvoPools *pools, size_t budget) {
    *pools = (SvoPools){.budget = budget};
    omp_init_lock(&pools->lock);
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
    for (int variant = 0; variant < SVO_VARIANT_COUNT; variant++) free(pools->of[variant].slabs);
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

static void add_slab(SvoPools *pools, SvoVariant variant) {
    SvoPool *pool = &pools->of[variant];
    size_t bytes = pool->record_bytes * SLAB_RECORDS;
    if (pool->slab_count == pool->slab_limit || pools->reserved + bytes > pools->budget) return;
    uint8_t *slab = malloc(bytes);
    pools->was_refused |= !slab;
    if (!slab) return;
    pools->reserved += bytes;
    pool->slabs[pool->slab_count] = slab;
    uint32_t first = pool->slab_count++ * SLAB_RECORDS;
    for (uint32_t record = SLAB_RECORDS; record-- > 0;)
        push(pools, &pool->free, svo_ref(variant, first + record));
}

static void take_spares(SvoPools *pools, SvoFreeList *spares, SvoVariant variant) {
    SvoFreeList *shared = &pools->of[variant].free;
    omp_set_lock(&pools->lock);
    if (shared->count == 0) add_slab(pools, variant);
    // Taken as one run, so that records built together lie together.
    spares->first = shared->first;
    for (; shared->count && spares->count < SPARES_AT_ONCE; spares->count++) pop(pools, shared);
    omp_unset_lock(&pools->lock);
}

SvoRef svo_pools_allocate(SvoPools *pools, SvoSpares *spares, SvoVariant variant) {
    SvoFreeList *list = &spares->of[variant];
    if (list->count == 0) take_spares(pools, list, variant);
    if (list->count == 0) return SVO_EMPTY;
    SvoRef ref = pop(pools, list);
    memset(svo_pools_record(pools, ref), 0, pools->of[variant].record_bytes);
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
    omp_set_lock(&pools->lock);
    for (int variant = 0; variant < SVO_VARIANT_COUNT; variant++)
        while (spares->of[variant].count)
            push(pools, &pools->of[variant].free, pop(pools, &spares->of[variant]));
    omp_unset_lock(&pools->lock);
}

size_t svo_pools_records_used(const SvoPools *pools, SvoVariant variant) {
    return (size_t)pools->of[variant].slab_count * SLAB_RECORDS - pools->of[variant].free.count;
}

size_t svo_pools_bytes_used(const SvoPools *pools) {
    size_t bytes = 0;
    for (SvoVariant variant = SVO_BOX; variant < SVO_VARIANT_COUNT; variant++)
        bytes += svo_pools_records_used(pools, variant) * pools->of[variant].record_bytes;
    return bytes;
}
