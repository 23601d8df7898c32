// What the octree's own files, and the inline functions of svo/tree/reader.h, know of a tree.
#ifndef SVO_TREE_INTERNAL_H
#define SVO_TREE_INTERNAL_H
#include "core/cells/source.h"
#include "svo/tree/light_store.h"
#include "svo/tree/walls.h"

enum { SVO_MOST_NOTED_GROWTH = 512 };

enum { SVO_SOUNDING_WAYS = 8 };

// A set of the cache of svo/tree/soundings.h. A thread that finds it busy does without, and never
// waits.
typedef struct {
    atomic_bool is_busy;
    unsigned next; // The way to fill.
    struct {
        CoreCell origin;
        int detail;
    } keys[SVO_SOUNDING_WAYS];
    CoreSoundings values[SVO_SOUNDING_WAYS];
} SvoSoundingSet;

typedef struct SvoTree SvoTree;

struct SvoTree {
    SvoPools pools;
    CoreSource loose, source; // As it was given, and with its joins.
    bool has_coarse;
    uint8_t clock; // Counts calls of svo_tree_tidy, and wraps.
    // The origins of the nodes built since the last of them. If there were more, or the source
    // changed, the count is past the list's size.
    atomic_uint grown_count;
    CoreCell grown[SVO_MOST_NOTED_GROWTH];
    size_t lent; // The pools have the rest of the budget.
    uint64_t changes_seen;
    void *refresh_reader; // Of the source, if it can change.
    SvoLazy root;
    SvoLightStore light;
    SvoWalls walls;
    CoreChanges changes;     // Of the source and of the walls.
    uint64_t changes_logged; // So many of the source's are among those.
    SvoSoundingSet *soundings;
    size_t sounding_sets;
};

static inline CoreCell svo_root_origin(void) { return core_box_world().low; }

// The coarse part of a lazy branch, or NULL.
static inline SvoLazy *svo_coarse_part(const SvoPools *pools, SvoRef ref) {
    if (svo_ref_variant(ref) != SVO_LAZY_COARSE) return NULL;
    return &((SvoLazyCoarse *)svo_pools_record(pools, ref))->coarse;
}

// And a cube.
static inline bool svo_is_opaque(const SvoTree *tree, CoreMaterialId material) {
    const CorePalette *palette = tree->source.palette;
    return palette->materials[material].transparency == 0 && !core_geometry_of(palette, material);
}
#endif
