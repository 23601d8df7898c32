// What the octree's own files, and the inline functions of svo/tree/reader.h, know of a tree.
#ifndef SVO_TREE_INTERNAL_H
#define SVO_TREE_INTERNAL_H
#include "svo/light/store.h"
#include "svo/tree/tree.h"

enum { SVO_OLDEST_AGE = 128 }; // In frames: half the range of a tree's clock.

enum { SVO_MOST_NOTED_GROWTH = 512 };

typedef struct SvoSoundingSet SvoSoundingSet; // See svo/tree/soundings.h.

struct SvoTree {
    SvoPools pools;
    CoreSource source;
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
    SvoSoundingSet *soundings;
    size_t sounding_sets;
};

static inline CoreCell svo_root_origin(void) { return core_box_world().low; }

// The coarse part of a lazy branch, or NULL.
static inline SvoLazy *svo_coarse_part(const SvoPools *pools, SvoRef ref) {
    if (svo_ref_variant(ref) != SVO_LAZY_COARSE) return NULL;
    return &((SvoLazyCoarse *)svo_pools_record(pools, ref))->coarse;
}

static inline bool svo_is_opaque(const SvoTree *tree, CoreMaterialId material) {
    return tree->source.palette->materials[material].transparency == 0;
}

// Bounds an empty child of a lazy branch afresh, in the branch's `coarse` part too if it has one.
// False if the pools ran out. `origin` and `level` are the branch's.
bool svo_bound_child(SvoTree *tree, SvoSpares *spares, SvoLazy *fine, SvoLazy *coarse, int child,
                     CoreCell origin, int level, CoreBound bound);
CoreBound svo_ask_bound(const SvoTree *tree, void *source_reader, CoreCell origin, int level);

// Gives the root eight pending children.
void svo_reset_root(SvoTree *tree);
#endif
