#include "svo/tree/soundings.h"

static bool take(SvoSoundingSet *set) {
    return !atomic_exchange_explicit(&set->is_busy, true, memory_order_acquire);
}
static void release(SvoSoundingSet *set) {
    atomic_store_explicit(&set->is_busy, false, memory_order_release);
}

static bool recall(SvoSoundingSet *set, SvoSounded *block) {
    if (!take(set)) return false;
    int way = 0;
    while (way < SVO_SOUNDING_WAYS && !(set->keys[way].detail == block->detail &&
                                        core_cell_equal(set->keys[way].origin, block->origin)))
        way++;
    if (way < SVO_SOUNDING_WAYS) block->soundings = set->values[way];
    release(set);
    return way < SVO_SOUNDING_WAYS;
}

static void keep(SvoSoundingSet *set, const SvoSounded *block) {
    if (!take(set)) return;
    const unsigned way = set->next++ % SVO_SOUNDING_WAYS;
    set->keys[way].origin = block->origin;
    set->keys[way].detail = block->detail;
    set->values[way] = block->soundings;
    release(set);
}

void svo_reader_sound(SvoReader *reader, CoreCell cell, int detail, SvoSounded *block) {
    const CoreCell origin = core_cell_align(cell, CORE_BLOCK_LEVEL + detail);
    if (block->detail == detail && core_cell_equal(block->origin, origin)) return;
    block->origin = origin;
    block->detail = detail;
    const SvoTree *tree = reader->tree;
    const uint64_t hash = core_mix64(((uint64_t)(uint32_t)origin.x << 32 | (uint32_t)origin.z) +
                                     0x9e3779b97f4a7c15U * (uint32_t)(origin.y + detail));
    SvoSoundingSet *set = &tree->soundings[(hash >> 32) * tree->sounding_sets >> 32];
    if (recall(set, block)) return;
    tree->source.sound(reader->source_reader, origin, detail, &block->soundings);
    keep(set, block);
}

uint8_t svo_reader_sounding(SvoReader *reader, CoreCell cell, int detail, SvoSounded *block) {
    svo_reader_sound(reader, cell, detail, block);
    return block->soundings
        .depths[core_block_index_of(core_cell(cell.x >> detail, 0, cell.z >> detail))];
}
