// Which transparent materials a query passes through. Opaque ones always stop it.
#ifndef SVO_TREE_FILTER_H
#define SVO_TREE_FILTER_H
#include "svo/tree/node.h"

// {0} stops at every cell but air.
typedef struct {
    CoreMaterialId skipped[2]; // Air for none.
    bool skips_all;
} SvoFilter;

static inline bool svo_filter_stops_at(const SvoFilter *filter, const CorePalette *palette,
                                       CoreMaterialId material) {
    if (material == CORE_AIR) return false;
    if (filter->skips_all) return palette->materials[material].transparency == 0;
    return material != filter->skipped[0] && material != filter->skipped[1];
}

// The cells of a leaf at which the filter stops.
static inline SvoMask svo_filter_leaf(const SvoFilter *filter, const CorePalette *palette,
                                      const SvoLeaf *leaf, SvoVariant variant,
                                      CoreMaterialId inherited) {
    SvoMask cells = svo_leaf_occupied(leaf);
    if (!leaf->has_transparent || (!filter->skips_all && !filter->skipped[0])) return cells;
    for (SvoMask rest = cells; rest;) {
        int first = __builtin_ctzll(rest);
        SvoMask alike = svo_leaf_cells_like(leaf, variant, first);
        rest &= ~alike;
        if (!svo_filter_stops_at(filter, palette,
                                 svo_leaf_material(leaf, variant, inherited, first)))
            cells &= ~alike;
    }
    return cells;
}
#endif
