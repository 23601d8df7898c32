// What the files of svo/light share: one reader's way to the parts of a brick's light.
#ifndef SVO_LIGHT_PARTS_H
#define SVO_LIGHT_PARTS_H
#include "svo/light/light.h"

// Makes a part in memory from svo_light_make_room, or gives NULL if there is none.
typedef void *SvoLightMaker(SvoReader *reader, SvoBrickAddress brick);

// A part of a brick that is in the world. NULL once the reader is starved.
void *svo_light_part(SvoReader *reader, SvoBrickAddress address, SvoLightPart part,
                     SvoLightMaker *make);
// Zeroed. If there is none, it gives NULL and starves the reader.
void *svo_light_make_room(SvoReader *reader, size_t bytes);

// If not, no lamp lights any cell of the leaf that holds this one.
bool svo_lamps_may_reach(SvoReader *reader, CoreCell cell);

// For the full-detail leaf at `origin`. It holds until the next call.
static inline SvoLeafMemo *svo_light_memo(SvoReader *reader, CoreCell origin) {
    uint32_t slot =
        ((uint32_t)(origin.x >> SVO_LEAF_LEVEL) + 11 * (uint32_t)(origin.z >> SVO_LEAF_LEVEL) +
         119 * (uint32_t)(origin.y >> SVO_LEAF_LEVEL)) %
        SVO_LEAF_MEMO_SIZE;
    SvoLeafMemo *memo = &reader->leaves[slot];
    if (memo->rests != reader->rests || !core_cell_equal(memo->origin, origin))
        *memo = (SvoLeafMemo){origin, .rests = reader->rests,
                              .opaque = svo_reader_opaque_cells(reader, origin, 0)};
    return memo;
}

static inline bool svo_blocks_light(SvoReader *reader, CoreCell cell) {
    SvoMask blockers = svo_light_memo(reader, core_cell_align(cell, SVO_LEAF_LEVEL))->opaque;
    return blockers >> svo_mask_index_of(cell, 0) & 1;
}

static inline SvoBrickAddress svo_fine_brick(CoreCell cell) {
    return (SvoBrickAddress){core_cell_align(cell, CORE_BLOCK_LEVEL), 0};
}

// The light of a full-detail cell, from the lamps that a coarse one round it knows of.
SvoLampLight svo_lamp_light_from_afar(SvoReader *reader, CoreCell cell, int detail);

static inline bool svo_is_in_world(CoreCell cell) {
    return core_box_contains(core_box_world(), cell);
}
#endif
