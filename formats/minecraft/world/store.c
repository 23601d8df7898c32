#include "formats/minecraft/world/store.h"

#include <stdio.h>
#include <stdlib.h>

// In eighths of the budget. The chunks' share of the usual one holds a whole region.
enum { CHUNKS_SHARE = 5, STACKS_SHARE = 2, OUTLINES_SHARE = 1, SHARES = 8 };

// A region's. Each is an outline's bytes, or 0 while it is unknown.
typedef struct {
    _Atomic uint64_t of[FORMAT_REGION_CHUNKS];
} Outlines;
_Static_assert(sizeof(FormatOutline) == sizeof(uint64_t), "an outline is stored at one stroke");

bool format_store_open(FormatStore *store, size_t budget) {
    store->chunks = format_cache_create(budget / SHARES * CHUNKS_SHARE);
    store->stacks = format_cache_create(budget / SHARES * STACKS_SHARE);
    store->outlines = format_cache_create(budget / SHARES * OUTLINES_SHARE);
    return store->chunks && store->stacks && store->outlines;
}

void format_store_free(FormatStore *store) {
    format_cache_destroy(store->chunks);
    format_cache_destroy(store->stacks);
    format_cache_destroy(store->outlines);
}

FormatStoreReader format_store_reader(FormatStore *store) {
    return (FormatStoreReader){
        .store = store,
        .loader = {.regions = &store->regions, .blocks = store->blocks, .palette = store->palette}};
}

void format_store_reader_free(FormatStoreReader *reader) {
    for (size_t i = 0; i < CORE_COUNT(reader->chunks); i++)
        format_cache_release(reader->store->chunks, &reader->chunks[i]);
    format_cache_release(reader->store->outlines, &reader->outlines);
    format_cache_release(reader->store->stacks, &reader->stack);
    format_loader_free(&reader->loader);
}

void format_store_note_no_memory(FormatStore *store) {
    store->regions.has_lost_others = true;
    format_damage_note(store->regions.damage, "%s: out of memory; some chunks are left out",
                       store->regions.place.regions);
}

void *format_store_hold(FormatStoreReader *reader, FormatCache *cache, FormatHold *hold,
                        CoreCell key, FormatMaker *make) {
    if (!format_hold_has(hold, key) && !format_cache_hold(cache, hold, key, make, reader))
        format_store_note_no_memory(reader->store);
    return hold->value;
}

static void *make_outlines(void *reader, CoreCell region, size_t *bytes) {
    (void)reader;
    (void)region;
    return calloc(1, *bytes = sizeof(Outlines));
}

// NULL when out of memory, which only costs time.
static _Atomic uint64_t *find_outline(FormatStoreReader *reader, CoreCell chunk) {
    Outlines *outlines =
        format_store_hold(reader, reader->store->outlines, &reader->outlines,
                          core_cell_align(chunk, FORMAT_REGION_LEVEL), make_outlines);
    return outlines ? &outlines->of[format_region_slot(chunk)] : NULL;
}

static FormatOutline note_outline(FormatStoreReader *reader, CoreCell place,
                                  const FormatChunk *chunk) {
    FormatOutline outline = {.low_y = 1, .high_y = 1}; // Empty, and yet not all zeros.
    if (chunk && chunk->section_count)
        outline = (FormatOutline){.low_y = (int16_t)chunk->low_y, .high_y = (int16_t)chunk->high_y};
    for (int i = 0; chunk && i < chunk->section_count; i++) {
        const FormatSection *section = &chunk->sections[i];
        if (reader->store->is_surveyed ? section->has_glow : section->has_lamp)
            outline.glowing |= 1U << ((chunk->first_section + i) & 31);
    }
    uint64_t word;
    memcpy(&word, &outline, sizeof word);
    _Atomic uint64_t *slot = find_outline(reader, place);
    if (slot) atomic_store_explicit(slot, word, memory_order_relaxed);
    return outline;
}

static void *make_chunk(void *context, CoreCell place, size_t *bytes) {
    FormatStoreReader *reader = context;
    FormatStore *store = reader->store;
    const FormatRegion *region = format_regions_find(&store->regions, place);
    if (!region) return NULL;
    atomic_fetch_add_explicit(&store->loads, 1, memory_order_relaxed);
    const FormatDecoded decoded = format_load_chunk(&reader->loader, region, place);
    FormatChunk *chunk = decoded.chunk;
    *bytes = decoded.bytes;
    // A surveyed extent is tight, so only the game's building since then can pass it.
    if (chunk && chunk->section_count && !store->is_surveyed &&
        (chunk->low_y < store->extent.low.y || chunk->high_y > store->extent.high.y)) {
        char cause[96];
        (void)snprintf(cause, sizeof cause, "it has blocks beyond the world's heights, %d to %d",
                       store->extent.low.y, store->extent.high.y - 1);
        format_note_chunk(&store->regions, region, place, cause);
        free(chunk);
        chunk = NULL;
        *bytes = 0;
    }
    note_outline(reader, place, chunk);
    return chunk;
}

const FormatChunk *format_store_chunk(FormatStoreReader *reader, CoreCell chunk) {
    FormatHold *hold = &reader->chunks[(chunk.x & 1) | (chunk.z & 1) << 1];
    return format_store_hold(reader, reader->store->chunks, hold, chunk, make_chunk);
}

FormatOutline format_store_outline(FormatStoreReader *reader, CoreCell chunk) {
    const _Atomic uint64_t *slot = find_outline(reader, chunk);
    const uint64_t word = slot ? atomic_load_explicit(slot, memory_order_relaxed) : 0;
    if (!word) return note_outline(reader, chunk, format_store_chunk(reader, chunk));
    FormatOutline outline;
    memcpy(&outline, &word, sizeof outline);
    return outline;
}
