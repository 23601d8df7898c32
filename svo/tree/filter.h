// Which transparent materials a query passes through. Opaque ones always stop it.
#ifndef SVO_TREE_FILTER_H
#define SVO_TREE_FILTER_H
#include "svo/tree/node.h"

// {0} stops at every cell but air. What skips a voxel skips all of its variants, and since clouds
// mingle, what skips one of those skips them all.
typedef struct SvoFilter {
    CoreMaterialId skipped; // If it is air, there is no earlier filter either.
    bool skips_all;
    const struct SvoFilter *earlier; // What that one skips, this does too. May be NULL.
    bool *notes_glass; // With `skips_all`, it is set on passing anything but a liquid. May be NULL.
} SvoFilter;

enum { SVO_MOST_SKIPPED = 255 }; // As many as a .vox has colours.

// Also skips the material, or all once there are too many. `filter` must outlive it.
static inline SvoFilter svo_filter_with(const SvoFilter *filter, CoreMaterialId material) {
    int count = 1;
    for (const SvoFilter *link = filter; link && link->skipped; link = link->earlier) count++;
    return (SvoFilter){material, filter->skips_all || count > SVO_MOST_SKIPPED, filter, NULL};
}

static inline bool svo_filter_stops_at(const SvoFilter *filter, const CorePalette *palette,
                                       CoreMaterialId material) {
    if (material == CORE_AIR) return false;
    if (filter->skips_all) {
        if (palette->materials[material].transparency == 0) return true;
        if (filter->notes_glass && !palette->materials[material].liquid)
            *filter->notes_glass = true;
        return false;
    }
    const bool is_cloud = palette->materials[material].cloud;
    for (; filter; filter = filter->earlier)
        if (core_material_base(palette, material) == core_material_base(palette, filter->skipped) ||
            (is_cloud && palette->materials[filter->skipped].cloud))
            return false;
    return true;
}

// The cubes of a leaf at which the filter stops.
static inline SvoMask svo_filter_leaf(const SvoFilter *filter, const CorePalette *palette,
                                      const SvoLeaf *leaf, SvoVariant variant,
                                      CoreMaterialId inherited) {
    SvoMask cells = svo_leaf_occupied(leaf);
    if (!leaf->others ||
        (leaf->others == SVO_CLEAR_CELLS && !filter->skips_all && !filter->skipped))
        return cells;
    for (SvoMask rest = cells; rest;) {
        int first = __builtin_ctzll(rest);
        SvoMask alike = svo_leaf_cells_like(leaf, variant, first);
        rest &= ~alike;
        const CoreMaterialId material = svo_leaf_material(leaf, variant, inherited, first);
        if (core_geometry_of(palette, material) || !svo_filter_stops_at(filter, palette, material))
            cells &= ~alike;
    }
    return cells;
}
#endif
