#include "svo/tree/light_store.h"

#include <stdlib.h>

typedef union {
    size_t bytes;
    max_align_t alignment;
} Header;

void *svo_light_allocate(SvoLightStore *store, SvoPools *pools, size_t bytes) {
    bytes += sizeof(Header);
    omp_set_lock(&pools->lock);
    bool fits = pools->reserved + bytes <= pools->budget;
    Header *header = fits ? calloc(1, bytes) : NULL;
    pools->was_refused |= fits && !header;
    if (header) {
        header->bytes = bytes;
        pools->reserved += bytes;
        store->bytes += bytes;
    }
    omp_unset_lock(&pools->lock);
    return header ? header + 1 : NULL;
}

void svo_light_release(SvoLightStore *store, SvoPools *pools, void *memory) {
    if (!memory) return;
    Header *header = (Header *)memory - 1;
    omp_set_lock(&pools->lock);
    pools->reserved -= header->bytes;
    store->bytes -= header->bytes;
    omp_unset_lock(&pools->lock);
    free(header);
}

// Two threads may each add the same brick. The copies agree, so either serves.
SvoLightBrick *svo_light_brick(SvoLightStore *store, SvoPools *pools, SvoBrickAddress address) {
    const CoreCell origin = address.origin;
    uint64_t hash =
        core_mix64((uint64_t)(uint32_t)origin.x << 32 ^ (uint64_t)(uint32_t)origin.y << 16 ^
                   (uint32_t)(origin.z + address.detail));
    SvoLightBrick *_Atomic *bucket = &store->buckets[hash % SVO_LIGHT_BUCKETS];
    SvoLightBrick *first = atomic_load_explicit(bucket, memory_order_acquire);
    for (SvoLightBrick *brick = first; brick; brick = brick->next)
        if (core_cell_equal(brick->origin, origin) && brick->detail == address.detail) return brick;
    SvoLightBrick *added = svo_light_allocate(store, pools, sizeof *added);
    if (!added) return NULL;
    added->origin = origin;
    added->detail = (uint8_t)address.detail;
    do added->next = first;
    while (!atomic_compare_exchange_weak(bucket, &first, added));
    return added;
}

void svo_light_note_high_roof(SvoLightStore *store, SvoPools *pools, CoreBox under) {
    omp_set_lock(&pools->lock);
    store->under_high_roofs = core_box_join(store->under_high_roofs, under);
    omp_unset_lock(&pools->lock);
}

static void drop_where(SvoLightStore *store, SvoPools *pools,
                       bool (*should_drop)(const SvoLightBrick *brick, const void *context),
                       const void *context) {
    for (int bucket = 0; bucket < SVO_LIGHT_BUCKETS && store->bytes; bucket++) {
        SvoLightBrick *kept = NULL;
        for (SvoLightBrick *brick = store->buckets[bucket], *next; brick; brick = next) {
            next = brick->next;
            if (should_drop && !should_drop(brick, context)) {
                brick->next = kept;
                kept = brick;
                continue;
            }
            for (int part = 0; part < SVO_LIGHT_PARTS; part++)
                svo_light_release(store, pools, brick->parts[part]);
            svo_light_release(store, pools, brick);
        }
        atomic_store_explicit(&store->buckets[bucket], kept, memory_order_relaxed);
    }
}

void svo_light_clear(SvoLightStore *store, SvoPools *pools) {
    drop_where(store, pools, NULL, NULL);
}

static bool depends_on(const SvoLightBrick *brick, CoreBox changed) {
    const int64_t side = (int64_t)CORE_BLOCK_SIDE << brick->detail,
                  reach = brick->detail ? (int64_t)SVO_COARSE_LIGHT_REACH << brick->detail
                                        : SVO_LIGHT_REACH;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t start = brick->origin.at[axis];
        if (changed.high.at[axis] <= start - reach ||
            (axis != 1 && changed.low.at[axis] >= start + side + reach))
            return false;
    }
    return true;
}

typedef struct {
    const CoreBacklog *backlog;
    CoreBox all, under_high_roofs;
} Unseen;

static bool is_stale(const SvoLightBrick *brick, const void *context) {
    const Unseen *unseen = context;
    if (!core_box_is_empty(unseen->under_high_roofs) && depends_on(brick, unseen->under_high_roofs))
        return true;
    if (!depends_on(brick, unseen->all)) return false;
    for (int i = 0; i < unseen->backlog->count; i++)
        if (depends_on(brick, core_backlog_box(unseen->backlog, i))) return true;
    return false;
}

void svo_light_follow(SvoLightStore *store, SvoPools *pools, const CoreBacklog *backlog) {
    Unseen unseen = {.backlog = backlog, .under_high_roofs = store->under_high_roofs};
    for (int i = 0; i < backlog->count; i++)
        unseen.all = core_box_join(unseen.all, core_backlog_box(backlog, i));
    drop_where(store, pools, is_stale, &unseen);
}

typedef struct {
    uint8_t clock;
    int age;
} Age;

static bool is_as_old(const SvoLightBrick *brick, const void *context) {
    const Age *limit = context;
    return (uint8_t)(limit->clock - brick->last_used) >= limit->age;
}

void svo_light_tidy(SvoLightStore *store, SvoPools *pools, uint8_t clock) {
    if (store->bytes <= pools->budget / 8) return;
    for (int age = SVO_OLDEST_AGE; age >= 1 && store->bytes > pools->budget / 12; age /= 2)
        drop_where(store, pools, is_as_old, &(Age){clock, age});
}
