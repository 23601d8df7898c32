#include "formats/minecraft/world/cache.h"

#include "core/os/thread.h"

#include <stdlib.h>

enum { BYTES_A_BUCKET = 4096, MOST_BUCKETS = 1 << 20 };

struct FormatCacheEntry {
    CoreCell key;
    int holders;
    FormatCacheEntry *next;          // In its bucket.
    FormatCacheEntry *older, *newer; // In the ring of those that nobody holds.
    CoreMutex making;
    void *value;
    size_t bytes;
};

struct FormatCache {
    CoreMutex lock;
    size_t budget, bytes;
    FormatCacheEntry idle; // Closes the ring: the oldest is newer than this.
    size_t bucket_count;
    FormatCacheEntry *buckets[];
};

FormatCache *format_cache_create(size_t budget) {
    size_t count = 1;
    while (count < budget / BYTES_A_BUCKET && count < MOST_BUCKETS) count *= 2;
    const size_t bytes = sizeof(FormatCache) + count * sizeof(FormatCacheEntry *);
    FormatCache *cache = calloc(1, bytes);
    if (!cache) return NULL;
    core_mutex_init(&cache->lock);
    cache->budget = budget;
    cache->bytes = bytes;
    cache->bucket_count = count;
    cache->idle.older = cache->idle.newer = &cache->idle;
    return cache;
}

static void free_entry(FormatCacheEntry *entry) {
    core_mutex_destroy(&entry->making);
    free(entry->value);
    free(entry);
}

void format_cache_destroy(FormatCache *cache) {
    if (!cache) return;
    for (FormatCacheEntry *entry = cache->idle.newer, *newer; entry != &cache->idle;
         entry = newer) {
        newer = entry->newer;
        free_entry(entry);
    }
    core_mutex_destroy(&cache->lock);
    free(cache);
}

size_t format_cache_bytes(FormatCache *cache) {
    core_mutex_lock(&cache->lock);
    const size_t bytes = cache->bytes;
    core_mutex_unlock(&cache->lock);
    return bytes;
}

// To the key's entry, or to the end of its bucket.
static FormatCacheEntry **find_link(FormatCache *cache, CoreCell key) {
    FormatCacheEntry **link = &cache->buckets[core_cell_hash(key) & (cache->bucket_count - 1)];
    while (*link && !core_cell_equal((*link)->key, key)) link = &(*link)->next;
    return link;
}

static void leave_ring(FormatCacheEntry *entry) {
    entry->older->newer = entry->newer;
    entry->newer->older = entry->older;
}

static void let_go(FormatCache *cache, FormatCacheEntry *entry) {
    if (!entry || --entry->holders) return;
    entry->newer = &cache->idle;
    entry->older = cache->idle.older;
    entry->older->newer = cache->idle.older = entry;
}

static void keep_to_budget(FormatCache *cache) {
    for (FormatCacheEntry *oldest = cache->idle.newer, *newer;
         cache->bytes > cache->budget && oldest != &cache->idle; oldest = newer) {
        newer = oldest->newer;
        leave_ring(oldest);
        *find_link(cache, oldest->key) = oldest->next;
        cache->bytes -= oldest->bytes;
        free_entry(oldest);
    }
}

// A new one, with its `making` locked.
static FormatCacheEntry *create_entry(CoreCell key) {
    FormatCacheEntry *entry = malloc(sizeof *entry);
    if (!entry) return NULL;
    *entry = (FormatCacheEntry){.key = key, .holders = 1};
    core_mutex_init(&entry->making);
    core_mutex_lock(&entry->making);
    return entry;
}

bool format_cache_hold(FormatCache *cache, FormatHold *hold, CoreCell key, FormatMaker *make,
                       void *context) {
    core_mutex_lock(&cache->lock);
    let_go(cache, hold->entry);
    FormatCacheEntry **link = find_link(cache, key);
    const bool is_new = *link == NULL;
    if (is_new)
        *link = create_entry(key);
    else if ((*link)->holders++ == 0)
        leave_ring(*link);
    FormatCacheEntry *entry = *link;
    core_mutex_unlock(&cache->lock);
    *hold = (FormatHold){0};
    if (!entry) return false;

    size_t bytes = 0;
    if (is_new)
        entry->value = make(context, key, &bytes);
    else
        core_mutex_lock(&entry->making);
    core_mutex_unlock(&entry->making);
    *hold = (FormatHold){entry, key, entry->value};
    if (!is_new) return true;

    core_mutex_lock(&cache->lock);
    entry->bytes = sizeof *entry + bytes;
    cache->bytes += entry->bytes;
    keep_to_budget(cache);
    core_mutex_unlock(&cache->lock);
    return true;
}

void format_cache_release(FormatCache *cache, FormatHold *hold) {
    if (!hold->entry) return;
    core_mutex_lock(&cache->lock);
    let_go(cache, hold->entry);
    keep_to_budget(cache);
    core_mutex_unlock(&cache->lock);
    *hold = (FormatHold){0};
}
