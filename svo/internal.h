// What the octree's own files, and the inline functions of svo/reader.h, know of a tree.
#ifndef SVO_INTERNAL_H
#define SVO_INTERNAL_H
#include "svo/pools.h"
#include "svo/tree.h"

struct SvoTree {
    SvoPools pools;
    CoreSource source;
    bool has_coarse;
    uint8_t clock;         // Counts calls of svo_tree_tidy, and wraps.
    atomic_bool has_grown; // Since the last of them.
    SvoLazy root;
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

// Gives the root eight pending children.
void svo_reset_root(SvoTree *tree);
#endif
