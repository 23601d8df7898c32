#include "formats/minecraft/world/survey.h"

#include <stdlib.h>

enum { MOST_CHUNKS_TRIED = 8 * FORMAT_REGION_CHUNKS };

static CoreCell chunk_at(const FormatRegion *region, int slot) {
    return core_cell_add(format_region_chunks(region).low,
                         core_cell(slot % FORMAT_REGION_SIDE, 0, slot / FORMAT_REGION_SIDE));
}

static void widen(CoreBox *box, const FormatChunk *chunk, CoreCell place) {
    const CoreBox column = format_cells_of(core_box_cube(place, 0), chunk->low_y, chunk->high_y);
    for (int i = 0; i < chunk->section_count; i++) {
        if (core_box_equal(core_box_join(*box, column), *box)) return;
        if (!chunk->sections[i].ids) continue;
        const CoreCell corner =
            core_cell(column.low.x, (chunk->first_section + i) * CORE_BLOCK_SIDE, column.low.z);
        *box = core_box_join(*box, core_box_move(format_section_box(&chunk->sections[i]), corner));
    }
}

static int count_section(const FormatSection *section, FormatBlocks *blocks, bool *is_held) {
    if (!section->words && !section->biomes) {
        is_held[section->ids[0]] = true;
        return section->ids[0] ? CORE_BLOCK_CELLS : 0;
    }
    CoreBlock block;
    format_section_read(section, blocks, &block);
    int count = 0;
    for (int cell = 0; cell < CORE_BLOCK_CELLS; cell++) count += block.cells[cell] != CORE_AIR;
    for (int cell = 0; cell < CORE_BLOCK_CELLS; cell++) is_held[block.cells[cell]] = true;
    return count;
}

// It counts only if it is given `is_held`.
static uint64_t survey(FormatStore *store, CoreBox *box, bool *is_held) {
    const int64_t slots = (int64_t)store->regions.count * FORMAT_REGION_CHUNKS;
    uint64_t count = 0;
    CoreMutex lock;
    core_mutex_init(&lock);
    *box = (CoreBox){0};
#pragma omp parallel num_threads(store->threads) reduction(+ : count)
    {
        FormatStoreReader reader = format_store_reader(store);
        CoreBox own = {0};
        bool is_met[CORE_MAX_MATERIALS] = {0};
#pragma omp for schedule(dynamic, 8) nowait
        for (int64_t slot = 0; slot < slots; slot++) {
            const CoreCell place = chunk_at(&store->regions.at[slot / FORMAT_REGION_CHUNKS],
                                            (int)(slot % FORMAT_REGION_CHUNKS));
            if (!format_regions_find(&store->regions, place)) continue;
            const FormatChunk *chunk = format_store_chunk(&reader, place);
            if (chunk) widen(&own, chunk, place);
            for (int i = 0; is_held && chunk && i < chunk->section_count; i++)
                if (chunk->sections[i].ids)
                    count += (uint64_t)count_section(&chunk->sections[i], store->blocks, is_met);
        }
        format_store_reader_free(&reader);
        core_mutex_lock(&lock);
        *box = core_box_join(*box, own);
        for (int id = 0; is_held && id < CORE_MAX_MATERIALS; id++) is_held[id] |= is_met[id];
        core_mutex_unlock(&lock);
    }
    core_mutex_destroy(&lock);
    if (core_box_is_empty(*box)) *box = (CoreBox){0};
    return count;
}

CoreBox format_store_measure(FormatStore *store) {
    CoreBox box;
    survey(store, &box, NULL);
    return box;
}

uint64_t format_store_count(FormatStore *store, CoreBox *box, bool is_held[CORE_MAX_MATERIALS]) {
    return survey(store, box, is_held);
}

typedef struct {
    int64_t distance; // Squared.
    int index;
} Candidate;

static int compare_candidates(const void *a, const void *b) {
    const Candidate *first = a, *second = b;
    if (first->distance != second->distance) return first->distance < second->distance ? -1 : 1;
    return first->index - second->index;
}

static int64_t distance_to(CoreBox chunks, CoreCell from) {
    const int64_t x = core_clamp(from.x, chunks.low.x, chunks.high.x - 1) - from.x,
                  z = core_clamp(from.z, chunks.low.z, chunks.high.z - 1) - from.z;
    return x * x + z * z;
}

static bool search_region(FormatStoreReader *reader, const FormatRegion *region, CoreCell *chunk,
                          int *tries) {
    Candidate slots[FORMAT_REGION_CHUNKS];
    for (int slot = 0; slot < FORMAT_REGION_CHUNKS; slot++)
        slots[slot] =
            (Candidate){distance_to(core_box_cube(chunk_at(region, slot), 0), *chunk), slot};
    qsort(slots, FORMAT_REGION_CHUNKS, sizeof *slots, compare_candidates);
    for (int i = 0; i < FORMAT_REGION_CHUNKS; i++) {
        const CoreCell place = chunk_at(region, slots[i].index);
        if (!format_regions_find(&reader->store->regions, place)) continue;
        ++*tries;
        const FormatChunk *found = format_store_chunk(reader, place);
        if (!found || !found->section_count) continue;
        *chunk = place;
        return true;
    }
    return false;
}

bool format_store_find_land(FormatStore *store, CoreCell *chunk) {
    const FormatRegions *regions = &store->regions;
    Candidate *order = calloc((size_t)regions->count + 1, sizeof *order);
    if (!order) return false;
    for (int i = 0; i < regions->count; i++)
        order[i] = (Candidate){distance_to(format_region_chunks(&regions->at[i]), *chunk), i};
    qsort(order, (size_t)regions->count, sizeof *order, compare_candidates);
    FormatStoreReader reader = format_store_reader(store);
    bool is_found = false;
    for (int i = 0, tries = 0; i < regions->count && tries < MOST_CHUNKS_TRIED && !is_found; i++)
        is_found = search_region(&reader, &regions->at[order[i].index], chunk, &tries);
    format_store_reader_free(&reader);
    free(order);
    return is_found;
}
