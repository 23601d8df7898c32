#include "core/cells/cutaway.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const CoreSource *whole;
    void *inner;
    CoreBox box;
} Reader;

static void *open_reader(const void *self) {
    const CoreCutaway *cutaway = self;
    Reader *reader = malloc(sizeof *reader);
    if (!reader) return NULL;
    const CoreSource *whole = &cutaway->whole;
    *reader = (Reader){whole, whole->type->open_reader(whole->self), cutaway->box};
    if (reader->inner) return reader;
    free(reader);
    return NULL;
}

static void close_reader(void *self) {
    Reader *reader = self;
    if (reader) reader->whole->type->close_reader(reader->inner);
    free(reader);
}

static CoreMaterialId read_cell(void *self, CoreCell cell) {
    const Reader *reader = self;
    return core_box_contains(reader->box, cell) ? reader->whole->type->cell(reader->inner, cell)
                                                : CORE_AIR;
}

// In the cells of a block. It may reach outside it.
static CoreBox kept_cells(CoreBox box, CoreCell origin, int detail) {
    const int64_t half = ((int64_t)1 << detail) / 2;
    CoreBox kept;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t from = (int64_t)box.low.at[axis] - origin.at[axis];
        const int64_t to = (int64_t)box.high.at[axis] - origin.at[axis];
        int64_t low = (from + half) >> detail, high = (to + half) >> detail;
        if (low == high && from < to) high = (low = (from + to - 1) >> (detail + 1)) + 1;
        kept.low.at[axis] = (int32_t)(low < 0 ? 0 : low);
        kept.high.at[axis] = (int32_t)(high > CORE_BLOCK_SIDE ? CORE_BLOCK_SIDE : high);
    }
    return kept;
}

static void read_block(void *self, CoreCell origin, int detail, CoreBlock *block) {
    const Reader *reader = self;
    const CoreBox kept = kept_cells(reader->box, origin, detail);
    if (core_box_is_empty(kept)) {
        memset(block, 0, sizeof *block);
        return;
    }
    reader->whole->type->block(reader->inner, origin, detail, block);
    if (core_box_volume(kept) == CORE_BLOCK_CELLS) return;
    for (int y = 0; y < CORE_BLOCK_SIDE; y++)
        for (int z = 0; z < CORE_BLOCK_SIDE; z++)
            for (int x = 0; x < CORE_BLOCK_SIDE; x++)
                if (!core_box_contains(kept, core_cell(x, y, z)))
                    block->cells[core_block_index(x, y, z)] = CORE_AIR;
}

static CoreBound bound(void *self, CoreCell origin, int level, int coarsest) {
    const Reader *reader = self;
    if (!core_box_overlaps(reader->box, core_box_cube(origin, level))) return (CoreBound){0};
    const CoreBound whole = reader->whole->type->bound(reader->inner, origin, level, coarsest);
    if (core_box_is_empty(whole.box)) return (CoreBound){0};
    const CoreBox exact = core_box_intersect(whole.box, reader->box);
    if (whole.fill != CORE_AIR && !core_box_is_empty(exact)) return (CoreBound){exact, whole.fill};
    const CoreBox loose =
        core_box_intersect(whole.fill != CORE_AIR ? core_box_align(whole.box, coarsest) : whole.box,
                           core_box_align(reader->box, coarsest));
    return core_box_is_empty(loose) ? (CoreBound){0} : (CoreBound){.box = loose};
}

static void sound(void *self, CoreCell origin, int detail, CoreSoundings *soundings) {
    const Reader *reader = self;
    reader->whole->sound(reader->inner, origin, detail, soundings);
}

static CoreBox find_lamps(void *self, CoreCell origin, int level) {
    const Reader *reader = self;
    if (!core_box_overlaps(reader->box, core_box_cube(origin, level))) return (CoreBox){0};
    const CoreBox lamps =
        core_box_intersect(reader->whole->find_lamps(reader->inner, origin, level), reader->box);
    return core_box_is_empty(lamps) ? (CoreBox){0} : lamps;
}

CoreSource core_cutaway_source(const CoreCutaway *cutaway) {
    static const CoreSourceType type = {open_reader, close_reader, read_cell, read_block, bound};
    CoreSource source = cutaway->whole;
    source.type = &type;
    source.self = cutaway;
    source.extent = core_box_intersect(source.extent, cutaway->box);
    if (core_box_is_empty(source.extent)) source.extent = (CoreBox){0};
    if (source.sound) source.sound = sound;
    if (source.find_lamps) source.find_lamps = find_lamps;
    return source;
}
