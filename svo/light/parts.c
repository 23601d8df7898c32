#include "svo/light/parts.h"

void *svo_light_make_room(SvoReader *reader, size_t bytes) {
    void *memory = svo_light_allocate(&reader->tree->light, &reader->tree->pools, bytes);
    reader->starved |= !memory;
    return memory;
}

static SvoLightBrick *find_brick(SvoReader *reader, SvoBrickAddress address) {
    const int level = CORE_BLOCK_LEVEL + address.detail;
    const CoreCell origin = address.origin;
    SvoLightBrick **kept =
        &reader->light_bricks[((uint32_t)(origin.x >> level) + 5 * (uint32_t)(origin.z >> level) +
                               27 * (uint32_t)(origin.y >> level) + 61 * (uint32_t)level) %
                              SVO_LIGHT_MEMO_SIZE];
    SvoLightBrick *brick = *kept;
    if (brick && core_cell_equal(brick->origin, address.origin) && brick->detail == address.detail)
        return brick;
    SvoTree *tree = reader->tree;
    brick = *kept = svo_light_brick(&tree->light, &tree->pools, address);
    reader->starved |= !brick;
    if (brick && atomic_load_explicit(&brick->last_used, memory_order_relaxed) != tree->clock)
        atomic_store_explicit(&brick->last_used, tree->clock, memory_order_relaxed);
    return brick;
}

void *svo_light_part(SvoReader *reader, SvoBrickAddress address, SvoLightPart part,
                     SvoLightMaker *make) {
    SvoLightBrick *brick = find_brick(reader, address);
    if (reader->starved) return NULL;
    void *known = atomic_load_explicit(&brick->parts[part], memory_order_acquire);
    // The others take next to no time, but for the nodes that they build.
    const bool is_slow =
        address.detail == 0 && part < SVO_LIGHT_OPAQUE && part != SVO_LIGHT_EMITTERS;
    if (known || (is_slow && !svo_reader_spend(reader))) return known;
    void *made = make(reader, address);
    // A starved reader saw air in place of cells.
    if (!reader->starved && atomic_compare_exchange_strong(&brick->parts[part], &known, made))
        return made;
    svo_light_release(&reader->tree->light, &reader->tree->pools, made);
    return known;
}
