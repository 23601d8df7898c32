// The full-detail cells that a tree's walls close, or that hold a screening shape. Such a cell
// takes light from those beside it, since only a part of it may be filled, and passes none on.
#ifndef SVO_LIGHT_WALLS_H
#define SVO_LIGHT_WALLS_H
#include "svo/light/parts.h"
#include "svo/tree/leaves.h"

// Of the brick at `origin`. NULL for none.
const SvoLeaves *svo_walled_leaves(SvoReader *reader, CoreCell origin);
// Adds those to the leaves of that brick.
void svo_add_walled_leaves(SvoReader *reader, CoreCell origin, SvoLeaves *leaves);
// The height at which the walls that reach into the box end, or its floor.
int32_t svo_top_of_walls(const SvoTree *tree, CoreBox box);

static inline bool svo_may_have_walled(const SvoTree *tree) {
    return tree->walls.count || tree->source.palette->has_shapes;
}

static inline SvoMask svo_walled_cells(SvoReader *reader, SvoLeafMemo *leaf) {
    if (leaf->knows_walled) return leaf->walled;
    const SvoLeaves *leaves =
        svo_walled_leaves(reader, core_cell_align(leaf->origin, CORE_BLOCK_LEVEL));
    leaf->walled = leaves ? leaves->of[svo_mask_index_of(leaf->origin, SVO_LEAF_LEVEL)] : 0;
    leaf->knows_walled = !reader->starved;
    return leaf->walled;
}

static inline bool svo_is_walled(SvoReader *reader, CoreCell cell) {
    if (!svo_may_have_walled(reader->tree)) return false;
    SvoLeafMemo *leaf = svo_light_memo(reader, core_cell_align(cell, SVO_LEAF_LEVEL));
    return svo_walled_cells(reader, leaf) >> svo_mask_index_of(cell, 0) & 1;
}

// Is it opaque or walled?
static inline bool svo_stops_light(SvoReader *reader, CoreCell cell) {
    SvoLeafMemo *leaf = svo_light_memo(reader, core_cell_align(cell, SVO_LEAF_LEVEL));
    const SvoMask walled = svo_may_have_walled(reader->tree) ? svo_walled_cells(reader, leaf) : 0;
    return (leaf->opaque | walled) >> svo_mask_index_of(cell, 0) & 1;
}

// Bit f is set if no light gets into a walled cell by face f, which its shape fills.
static inline unsigned svo_screened_faces(SvoReader *reader, CoreCell cell) {
    const CorePalette *palette = reader->tree->source.palette;
    const CoreMaterialId id = palette->has_shapes ? svo_reader_cell(reader, cell, 0) : CORE_AIR;
    return id && svo_is_of_kind(palette, id, SVO_SCREENING_CELLS)
               ? core_material_covers(palette, id)
               : 0;
}
#endif
