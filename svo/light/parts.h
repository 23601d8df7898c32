// What the files of svo/light share: one reader's way to the parts of a brick's light.
#ifndef SVO_LIGHT_PARTS_H
#define SVO_LIGHT_PARTS_H
#include "svo/light/light.h"

// Makes a part in memory from svo_light_make_room, or gives NULL if there is none.
typedef void *SvoLightMaker(SvoReader *reader, CoreCell origin);

// A part of the brick at `origin`, which is in the world. NULL once the reader is starved.
void *svo_light_part(SvoReader *reader, CoreCell origin, SvoLightPart part, SvoLightMaker *make);
// Zeroed. If there is none, it gives NULL and starves the reader.
void *svo_light_make_room(SvoReader *reader, size_t bytes);

// If not, no lamp lights any cell of the brick that holds this one.
bool svo_lamps_may_reach(SvoReader *reader, CoreCell cell);

// The opaque cells of the full-detail leaf at `origin`.
static inline SvoMask svo_light_blockers(SvoReader *reader, CoreCell origin) {
    uint32_t slot =
        ((uint32_t)(origin.x >> SVO_LEAF_LEVEL) + 11 * (uint32_t)(origin.z >> SVO_LEAF_LEVEL) +
         119 * (uint32_t)(origin.y >> SVO_LEAF_LEVEL)) %
        SVO_LEAF_MEMO_SIZE;
    SvoLeafMemo *memo = &reader->leaves[slot];
    if (memo->rests != reader->rests || !core_cell_equal(memo->origin, origin))
        *memo = (SvoLeafMemo){origin, reader->rests, svo_reader_opaque_cells(reader, origin, 0)};
    return memo->opaque;
}

static inline bool svo_is_in_world(CoreCell cell) {
    return core_box_contains(core_box_world(), cell);
}
#endif
