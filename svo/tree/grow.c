// Builds pending nodes from the tree's source.
#include "core/os/thread.h"
#include "svo/tree/brick.h"
#include "svo/tree/reader.h"

// A pending node that some thread has claimed.
#define BEING_BUILT svo_ref(SVO_PENDING, 1)

void svo_reset_root(SvoTree *tree) {
    memset(&tree->root, 0, sizeof tree->root);
    tree->changes_seen = tree->source.changes ? tree->source.changes->count : 0;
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

static SvoRef build_lazy_branch(SvoReader *reader, CoreCell origin, int level) {
    SvoTree *tree = reader->tree;
    int child_detail = level - 1 - CORE_BLOCK_LEVEL;
    bool has_coarse = tree->has_coarse && child_detail >= 1 && child_detail <= CORE_MAX_DETAIL;
    SvoRef ref =
        svo_pools_allocate(&tree->pools, &reader->spares, has_coarse ? SVO_LAZY_COARSE : SVO_LAZY);
    if (ref == SVO_EMPTY) return SVO_PENDING;
    SvoLazy *fine = svo_reader_record(reader, ref), *coarse = svo_coarse_part(&tree->pools, ref);
    for (int child = 0; child < 8; child++) {
        CoreBound bound = svo_ask_bound(tree, reader->source_reader,
                                        svo_child_origin(origin, level, child), level - 1);
        if (svo_bound_child(tree, &reader->spares, fine, coarse, child, origin, level, bound))
            continue;
        svo_pools_release(&tree->pools, &reader->spares, ref);
        return SVO_PENDING;
    }
    return ref;
}

static SvoRef build_brick(SvoReader *reader, CoreCell origin, int detail) {
    SvoTree *tree = reader->tree;
    CoreBlock block;
    tree->source.type->block(reader->source_reader, origin, detail, &block);
    return svo_brick_pack(&tree->pools, &reader->spares, tree->source.palette, &block,
                          (SvoBrickAddress){origin, detail});
}

static void note_growth(SvoTree *tree, CoreCell origin) {
    if (atomic_load_explicit(&tree->grown_count, memory_order_relaxed) > SVO_MOST_NOTED_GROWTH)
        return;
    unsigned index = atomic_fetch_add_explicit(&tree->grown_count, 1, memory_order_relaxed);
    if (index < SVO_MOST_NOTED_GROWTH) tree->grown[index] = origin;
}

SvoRef svo_reader_build(SvoReader *reader, SvoLazy *lazy, int child, CoreCell origin, int level,
                        bool is_coarse) {
    _Atomic SvoRef *slot = &lazy->branch.children[child];
    if (!svo_reader_spend(reader)) return SVO_EMPTY;
    for (;;) {
        SvoRef seen = SVO_PENDING;
        if (atomic_compare_exchange_strong(slot, &seen, BEING_BUILT)) break;
        if (seen != BEING_BUILT) return seen;
        core_thread_yield();
    }
    SvoRef ref = is_coarse || level == CORE_BLOCK_LEVEL
                     ? build_brick(reader, origin, level - CORE_BLOCK_LEVEL)
                     : build_lazy_branch(reader, origin, level);
    atomic_store_explicit(slot, ref, memory_order_release);
    note_growth(reader->tree, origin);
    reader->starved = ref == SVO_PENDING;
    return reader->starved ? SVO_EMPTY : ref;
}

static void grow_branch(SvoReader *reader, SvoLazy *lazy, CoreCell origin, int level, CoreBox box) {
    for (int child = 0; child < 8 && !reader->starved; child++) {
        CoreBox bound = svo_branch_box(&lazy->branch, child, origin, svo_unit_level(level, 0));
        if (core_box_is_empty(core_box_intersect(bound, box))) continue;
        CoreCell corner = svo_child_origin(origin, level, child);
        svo_reader_touch(reader, lazy, child);
        SvoRef ref = svo_reader_build(reader, lazy, child, corner, level - 1, false);
        if (svo_ref_is_lazy(ref))
            grow_branch(reader, svo_reader_record(reader, ref), corner, level - 1, box);
    }
}

bool svo_tree_grow(SvoTree *tree, CoreBox box) {
    svo_tree_refresh(tree);
    SvoReader *reader = svo_reader_create(tree);
    if (!reader) return false;
    grow_branch(reader, &tree->root, svo_root_origin(), CORE_WORLD_LEVEL, box);
    bool complete = !reader->starved;
    svo_reader_destroy(reader);
    svo_tree_tidy(tree);
    return complete;
}
