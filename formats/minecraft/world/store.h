// The chunks of one dimension, as threads share them.
#ifndef FORMATS_MINECRAFT_WORLD_STORE_H
#define FORMATS_MINECRAFT_WORLD_STORE_H
#include "formats/minecraft/world/cache.h"
#include "formats/minecraft/world/loader.h"

typedef struct {
    FormatRegions regions;
    FormatBlocks *blocks;
    const CorePalette *palette;
    int threads;
    CoreBox extent;   // Only air lies outside it. A chunk that is too tall for it is left out.
    bool is_surveyed; // Every chunk has been read once, so tight bounds cost little.
    FormatCache *chunks, *outlines, *stacks;
    atomic_ullong loads; // Of chunks from files.
} FormatStore;

// Of the caches. False when out of memory. Free it even then.
bool format_store_open(FormatStore *store, size_t budget);
void format_store_free(FormatStore *store);

// One thread's. What it gives lasts until it is next asked.
typedef struct {
    FormatStore *store;
    FormatLoader loader;
    FormatHold chunks[4]; // By the lowest bits of x and z, so that neighbours are held together.
    FormatHold outlines, stack;
} FormatStoreReader;

FormatStoreReader format_store_reader(FormatStore *store);
void format_store_reader_free(FormatStoreReader *reader);

// NULL if it is missing, unfinished or damaged.
const FormatChunk *format_store_chunk(FormatStoreReader *reader, CoreCell chunk);

// The little that bounds need of a chunk, which is kept long after the chunk has been dropped.
typedef struct {
    int16_t low_y, high_y; // Equal if it has no cells.
    uint32_t glowing; // Bit s % 32 is set if section s may hold a lamp, or if surveyed any glow.
} FormatOutline;

FormatOutline format_store_outline(FormatStoreReader *reader, CoreCell chunk);

// As format_cache_hold, but it notes a lack of memory as damage, since a reader cannot fail.
void *format_store_hold(FormatStoreReader *reader, FormatCache *cache, FormatHold *hold,
                        CoreCell key, FormatMaker *make);
void format_store_note_no_memory(FormatStore *store);

static inline CoreCell format_chunk_holding(CoreCell cell) {
    return core_cell(cell.x >> CORE_BLOCK_LEVEL, 0, cell.z >> CORE_BLOCK_LEVEL);
}
// Those that a box of cells reaches into.
static inline CoreBox format_chunks_of(CoreBox cells) {
    if (core_box_is_empty(cells)) return (CoreBox){0};
    const CoreCell last = format_chunk_holding(core_cell_add(cells.high, core_cell(-1, 0, -1)));
    return (CoreBox){format_chunk_holding(cells.low), core_cell_add(last, core_cell(1, 1, 1))};
}
static inline CoreBox format_cells_of(CoreBox chunks, int32_t low_y, int32_t high_y) {
    const int32_t side = CORE_BLOCK_SIDE;
    return (CoreBox){core_cell(chunks.low.x * side, low_y, chunks.low.z * side),
                     core_cell(chunks.high.x * side, high_y, chunks.high.z * side)};
}
#endif
