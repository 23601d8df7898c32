#include "raycast/path/cells/store.h"

#include "core/os/memory.h"

#include <stdlib.h>

// Materials are half words, and their places are signed.
#define MOST_WORDS ((size_t)1 << 30)

static size_t table_bytes(const PathStore *store) {
    const size_t granule = 1 << 16; // A multiple of any size of page.
    return ((store->capacity + PATH_STORE_UNIT) * sizeof *store->words + granule - 1) / granule *
           granule;
}

bool path_store_open(PathStore *store, size_t bytes) {
    const size_t words = bytes / sizeof *store->words;
    store->capacity = words < MOST_WORDS ? words : MOST_WORDS;
    // The system gives it a page at a time, as it is first written. Rays read all over it, so huge
    // pages spare them many waits.
    store->words = core_allocate_table(table_bytes(store));
    store->runs = calloc(CORE_MAX_MATERIALS, sizeof *store->runs);
    atomic_store(&store->used, PATH_STORE_UNIT);
    if (store->words && store->runs) return true;
    path_store_close(store);
    return false;
}

void path_store_close(PathStore *store) {
    core_free_table(store->words, table_bytes(store));
    free((void *)store->runs);
    *store = (PathStore){0};
}

void path_store_clear(PathStore *store) {
    atomic_store(&store->used, PATH_STORE_UNIT);
    memset((void *)store->runs, 0, CORE_MAX_MATERIALS * sizeof *store->runs);
}

static size_t in_units(size_t words) {
    return (words + PATH_STORE_UNIT - 1) / PATH_STORE_UNIT * PATH_STORE_UNIT;
}

void path_store_shorten(PathStore *store, uint32_t place, size_t words) {
    size_t end = place + in_units(words);
    atomic_compare_exchange_strong(&store->used, &end, (size_t)place + PATH_STORE_UNIT);
}

uint32_t path_store_take(PathStore *store, size_t words) {
    words = in_units(words);
    const size_t place = atomic_fetch_add(&store->used, words);
    return place + words <= store->capacity ? (uint32_t)place : PATH_NO_ROOM;
}

// Two threads may each make one, which wastes a little and harms nothing.
uint32_t path_store_run_of(PathStore *store, CoreMaterialId material) {
    uint32_t place = atomic_load_explicit(&store->runs[material], memory_order_acquire);
    if (place != PATH_NO_ROOM) return place;
    place = path_store_take(store, PATH_STORE_UNIT);
    if (place == PATH_NO_ROOM) return place;
    for (int word = 0; word < PATH_STORE_UNIT; word++)
        store->words[place + (uint32_t)word] = material * 0x10001U;
    atomic_store_explicit(&store->runs[material], place, memory_order_release);
    return place;
}
