#include "svo/tree/bounds.h"

void svo_reset_root(SvoTree *tree) {
    memset(&tree->root, 0, sizeof tree->root);
    tree->changes_seen = core_change_count(tree->source.changes);
    for (int child = 0; child < 8; child++) {
        CoreCell corner = svo_child_origin(svo_root_origin(), CORE_WORLD_LEVEL, child);
        svo_branch_set_box(&tree->root.branch, child, svo_root_origin(),
                           svo_unit_level(CORE_WORLD_LEVEL, 0),
                           core_box_cube(corner, CORE_WORLD_LEVEL - 1));
        atomic_init(&tree->root.branch.children[child], SVO_PENDING);
    }
}

static bool adopt_bound(SvoTree *tree, SvoSpares *spares, SvoLazy *lazy, int child, CoreCell origin,
                        int level, CoreBound bound) {
    SvoBranch *branch = &lazy->branch;
    bool fits = svo_branch_set_box(branch, child, origin, svo_unit_level(level, 0), bound.box);
    if (core_box_is_empty(bound.box)) return true;
    SvoRef ref = SVO_PENDING;
    if (bound.fill != CORE_AIR && fits) {
        ref = svo_ref(SVO_SOLID, bound.fill);
        if (svo_is_opaque(tree, bound.fill)) branch->filled |= (uint8_t)(1U << child);
    } else if (bound.fill != CORE_AIR) {
        ref = svo_pools_allocate(&tree->pools, spares, SVO_BOX);
        if (ref == SVO_EMPTY) return false;
        *(SvoBox *)svo_pools_record(&tree->pools, ref) = (SvoBox){bound.box, bound.fill};
    }
    if (ref != SVO_PENDING) lazy->settled |= (uint8_t)(1U << child);
    atomic_store_explicit(&branch->children[child], ref, memory_order_relaxed);
    return true;
}

bool svo_bound_child(SvoTree *tree, SvoSpares *spares, SvoLazy *fine, SvoLazy *coarse, int child,
                     CoreCell origin, int level, CoreBound bound) {
    return adopt_bound(tree, spares, fine, child, origin, level, bound) &&
           (!coarse || adopt_bound(tree, spares, coarse, child, origin, level, bound));
}

CoreBound svo_ask_bound(const SvoTree *tree, void *source_reader, CoreCell origin, int level) {
    int coarsest = tree->has_coarse ? core_min(level - CORE_BLOCK_LEVEL, CORE_MAX_DETAIL) : 0;
    return tree->source.type->bound(source_reader, origin, level, coarsest);
}
