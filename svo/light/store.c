#include "svo/light/store.h"

#include "svo/light/light.h"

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
SvoLightBrick *svo_light_brick(SvoLightStore *store, SvoPools *pools, CoreCell origin) {
    uint64_t hash = core_mix64((uint64_t)(uint32_t)origin.x << 32 ^
                               (uint64_t)(uint32_t)origin.y << 16 ^ (uint32_t)origin.z);
    SvoLightBrick *_Atomic *bucket = &store->buckets[hash % SVO_LIGHT_BUCKETS];
    SvoLightBrick *first = atomic_load_explicit(bucket, memory_order_acquire);
    for (SvoLightBrick *brick = first; brick; brick = brick->next)
        if (core_cell_equal(brick->origin, origin)) return brick;
    SvoLightBrick *added = svo_light_allocate(store, pools, sizeof *added);
    if (!added) return NULL;
    added->origin = origin;
    do added->next = first;
    while (!atomic_compare_exchange_weak(bucket, &first, added));
    return added;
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

static bool depends_on(CoreCell origin, CoreBox changed) {
    for (int axis = 0; axis < 3; axis++) {
        int64_t start = origin.at[axis];
        int ahead = axis == 1 ? SVO_LIGHT_REACH_UP : CORE_BLOCK_SIDE + SVO_LIGHT_REACH;
        if (changed.high.at[axis] <= start - SVO_LIGHT_REACH ||
            changed.low.at[axis] >= start + ahead)
            return false;
    }
    return true;
}

typedef struct {
    const CoreChanges *changes;
    uint64_t first;
    CoreBox all;
} Unseen;

static bool is_stale(const SvoLightBrick *brick, const void *context) {
    const Unseen *unseen = context;
    if (!depends_on(brick->origin, unseen->all)) return false;
    for (uint64_t change = unseen->first; change < unseen->changes->count; change++)
        if (depends_on(brick->origin, unseen->changes->recent[change % CORE_RECENT_CHANGES]))
            return true;
    return false;
}

void svo_light_follow(SvoLightStore *store, SvoPools *pools, const CoreChanges *changes,
                      uint64_t first) {
    Unseen unseen = {.changes = changes, .first = first};
    for (uint64_t change = first; change < changes->count; change++)
        unseen.all = core_box_join(unseen.all, changes->recent[change % CORE_RECENT_CHANGES]);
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
