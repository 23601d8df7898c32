// Things that are costly to make, shared by threads within a budget. The least lately used go
// first.
#ifndef FORMATS_MINECRAFT_WORLD_CACHE_H
#define FORMATS_MINECRAFT_WORLD_CACHE_H
#include "core/math/cell.h"

#include <stddef.h>

typedef struct FormatCache FormatCache;
typedef struct FormatCacheEntry FormatCacheEntry;

FormatCache *format_cache_create(size_t budget); // NULL when out of memory.
void format_cache_destroy(FormatCache *cache);   // Accepts NULL. No entry may be held.
size_t format_cache_bytes(FormatCache *cache);   // Over the budget only by what is held.

// One thread's grip on an entry, which is not dropped meanwhile. Starts as {0}.
typedef struct {
    FormatCacheEntry *entry;
    CoreCell key;
    void *value;
} FormatHold;

// Gives what free() frees, or NULL, which is kept too. It may use other caches.
typedef void *FormatMaker(void *context, CoreCell key, size_t *bytes);

// Moves the hold to the key's value, which the first thread to ask makes while others wait. False
// when out of memory, and then the value is NULL.
bool format_cache_hold(FormatCache *cache, FormatHold *hold, CoreCell key, FormatMaker *make,
                       void *context);
void format_cache_release(FormatCache *cache, FormatHold *hold);

static inline bool format_hold_has(const FormatHold *hold, CoreCell key) {
    return hold->entry && core_cell_equal(hold->key, key);
}
#endif
