// Looks up cells by address, and builds the pending nodes on the way from the tree's source.
#include "svo/tree/reader.h"

#include "core/math/common_level.h"
#include "core/os/thread.h"
#include "core/simd/simd.h"
#include "svo/tree/bounds.h"
#include "svo/tree/filter.h"

#include <stdlib.h>

// A pending node that some thread has claimed.
#define BEING_BUILT svo_ref(SVO_PENDING, 1)

SvoReader *svo_reader_create(SvoTree *tree) {
    SvoReader *reader = calloc(1, sizeof *reader);
    if (!reader) return NULL;
    reader->tree = tree;
    reader->source_reader = tree->source.type->open_reader(tree->source.self);
    if (!reader->source_reader) {
        free(reader);
        return NULL;
    }
    svo_reader_rest(reader);
    return reader;
}

void svo_reader_destroy(SvoReader *reader) {
    if (!reader) return;
    svo_reader_rest(reader);
    reader->tree->source.type->close_reader(reader->source_reader);
    free(reader);
}

void svo_reader_rest(SvoReader *reader) {
    svo_pools_return_spares(&reader->tree->pools, &reader->spares);
    for (int slot = 0; slot < SVO_BRICK_MEMO_SIZE; slot++) reader->bricks[slot].detail = -1;
    reader->path_end = CORE_WORLD_LEVEL;
    reader->starved = reader->has_refused = false;
    reader->allowance = SVO_ANY_ALLOWANCE;
    reader->rests++;
    memset((void *)reader->light_bricks, 0, sizeof reader->light_bricks);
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

// Out of line, to keep its block off the stack of every look-up.
__attribute__((noinline)) SvoRef svo_reader_build(SvoReader *reader, SvoLazy *lazy, int child,
                                                  CoreCell origin, int level, bool is_coarse) {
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

// Of the branch of this level that holds the cell. Only the root is not aligned to its size.
SIMD_INLINE int child_holding(CoreCell cell, int level) {
    int bit = level - 1;
    int child = (cell.x >> bit & 1) | (cell.y >> bit & 1) << 1 | (cell.z >> bit & 1) << 2;
    return level == CORE_WORLD_LEVEL ? child ^ 7 : child;
}

// The child that holds `cell`, of the lazy branch of this level that holds it.
SIMD_INLINE SvoRef step_down(SvoReader *reader, SvoLazy *lazy, int level, CoreCell cell,
                             bool is_coarse) {
    int child = child_holding(cell, level);
    SvoRef ref = svo_branch_child(&lazy->branch, child);
    svo_reader_touch(reader, lazy, child);
    if (svo_ref_variant(ref) != SVO_PENDING) return ref;
    return svo_reader_build(reader, lazy, child, core_cell_align(cell, level - 1), level - 1,
                            is_coarse);
}

// Of that child.
SIMD_INLINE CoreBox child_box(const SvoReader *reader, const SvoLazy *lazy, int level,
                              CoreCell cell, SvoRef ref) {
    if (svo_ref_variant(ref) == SVO_BOX)
        return ((const SvoBox *)svo_reader_record(reader, ref))->box;
    CoreCell origin = level == CORE_WORLD_LEVEL ? svo_root_origin() : core_cell_align(cell, level);
    return svo_branch_box(&lazy->branch, child_holding(cell, level), origin,
                          svo_unit_level(level, 0));
}

SvoPlace svo_reader_enclosing(SvoReader *reader, CoreBox box, int level) {
    CoreCell last = core_cell(box.high.x - 1, box.high.y - 1, box.high.z - 1);
    level = core_max(level, core_common_level(box.low, last));
    SvoLazy *lazy = &reader->tree->root;
    for (int at = CORE_WORLD_LEVEL;; at--) {
        SvoRef ref = step_down(reader, lazy, at, box.low, false);
        if (at - 1 <= level || !svo_ref_is_lazy(ref))
            return (SvoPlace){ref, core_cell_align(box.low, at - 1), at - 1,
                              child_box(reader, lazy, at, box.low, ref)};
        lazy = svo_reader_record(reader, ref);
    }
}

// The brick that holds the cell, or the larger node without children that stands for it.
static SvoRef descend_to_brick(SvoReader *reader, CoreCell cell, int detail, CoreBox *box) {
    int parent_level = detail + CORE_BLOCK_LEVEL + 1;
    int level = core_max(core_max(reader->path_end, parent_level),
                         core_common_level(cell, reader->path_cell));
    reader->path_cell = cell;
    for (; level > CORE_BLOCK_LEVEL; level--) {
        bool is_coarse = level == parent_level && detail > 0;
        SvoLazy *lazy = level == CORE_WORLD_LEVEL ? &reader->tree->root
                        : is_coarse ? svo_coarse_part(&reader->tree->pools, reader->path[level])
                                    : svo_reader_record(reader, reader->path[level]);
        SvoRef ref = step_down(reader, lazy, level, cell, is_coarse);
        if (!svo_ref_is_lazy(ref)) {
            reader->path_end = level;
            *box = child_box(reader, lazy, level, cell, ref);
            return ref;
        }
        reader->path[level - 1] = ref;
    }
    return SVO_EMPTY; // No brick is lazy.
}

// The leaf, solid box or empty node that holds a cell.
typedef struct {
    SvoRef ref;
    const CoreBox *brick_box;
    const SvoBranch *parent; // NULL if it is the whole brick.
    int child, parent_level;
} Found;

// These are inlined, and copy no box, because passing one in pieces stalls the processor.
SIMD_INLINE Found find_brick(SvoReader *reader, CoreCell origin, int detail) {
    int level = detail + CORE_BLOCK_LEVEL;
    uint32_t slot = ((uint32_t)(origin.x >> level) + 7 * (uint32_t)(origin.z >> level) +
                     53 * (uint32_t)(origin.y >> level) + 101 * (uint32_t)detail) %
                    SVO_BRICK_MEMO_SIZE;
    if (reader->bricks[slot].detail != detail ||
        !core_cell_equal(reader->bricks[slot].origin, origin)) {
        reader->bricks[slot].origin = origin;
        reader->bricks[slot].detail = detail;
        reader->bricks[slot].ref =
            descend_to_brick(reader, origin, detail, &reader->bricks[slot].box);
    }
    return (Found){.ref = reader->bricks[slot].ref, .brick_box = &reader->bricks[slot].box};
}

SvoPlace svo_reader_brick(SvoReader *reader, CoreCell origin, int detail) {
    Found found = find_brick(reader, origin, detail);
    return (SvoPlace){found.ref, origin, detail + CORE_BLOCK_LEVEL, *found.brick_box};
}

SIMD_INLINE Found find_leaf(SvoReader *reader, CoreCell cell, int detail) {
    if (!core_box_contains(core_box_world(), cell)) return (Found){0};
    int level = detail + CORE_BLOCK_LEVEL;
    Found found = find_brick(reader, core_cell_align(cell, level), detail);
    for (; svo_ref_variant(found.ref) == SVO_BRANCH; level--) {
        found.parent = svo_reader_record(reader, found.ref);
        found.parent_level = level;
        found.child = child_holding(cell, level);
        found.ref = svo_branch_child(found.parent, found.child);
    }
    return found;
}

// Of a solid box.
SIMD_INLINE CoreBox box_of(Found found, CoreCell cell, int detail) {
    if (!found.parent) return *found.brick_box;
    return svo_branch_box(found.parent, found.child, core_cell_align(cell, found.parent_level),
                          detail);
}

CoreMaterialId svo_reader_cell(SvoReader *reader, CoreCell cell, int detail) {
    Found found = find_leaf(reader, cell, detail);
    if (svo_ref_is_box(found.ref))
        return core_box_contains(core_box_align(box_of(found, cell, detail), detail), cell)
                   ? svo_reader_box_material(reader, found.ref)
                   : CORE_AIR;
    if (!svo_ref_is_leaf(found.ref)) return CORE_AIR;
    const SvoLeaf *leaf = svo_reader_record(reader, found.ref);
    int index = svo_mask_index_of(cell, detail);
    if (!(svo_leaf_occupied(leaf) >> index & 1)) return CORE_AIR;
    return svo_leaf_material(leaf, svo_ref_variant(found.ref), found.parent->material, index);
}

int svo_reader_leaf_parts(SvoReader *reader, CoreCell origin, SvoLeafPart parts[SVO_LEAF_CELLS]) {
    Found found = find_leaf(reader, origin, 0);
    if (svo_ref_is_box(found.ref)) {
        parts[0] = (SvoLeafPart){svo_mask_within(box_of(found, origin, 0), origin, 0),
                                 svo_reader_box_material(reader, found.ref)};
        return parts[0].cells != 0;
    }
    if (!svo_ref_is_leaf(found.ref)) return 0;
    return svo_leaf_parts(svo_reader_record(reader, found.ref), svo_ref_variant(found.ref),
                          found.parent->material, parts);
}

SvoMask svo_reader_opaque_cells(SvoReader *reader, CoreCell origin, int detail) {
    Found found = find_leaf(reader, origin, detail);
    if (svo_ref_is_box(found.ref))
        return svo_is_opaque(reader->tree, svo_reader_box_material(reader, found.ref))
                   ? svo_mask_within(box_of(found, origin, detail), origin, detail)
                   : 0;
    if (!svo_ref_is_leaf(found.ref)) return 0;
    const SvoFilter opaque_only = {.skips_all = true};
    return svo_filter_leaf(&opaque_only, reader->tree->source.palette,
                           svo_reader_record(reader, found.ref), svo_ref_variant(found.ref),
                           found.parent->material);
}

SvoMask svo_reader_filled_cells(SvoReader *reader, CoreCell origin, int detail) {
    Found found = find_leaf(reader, origin, detail);
    if (svo_ref_is_box(found.ref))
        return svo_mask_within(core_box_align(box_of(found, origin, detail), detail), origin,
                               detail);
    return svo_ref_is_leaf(found.ref) ? svo_leaf_occupied(svo_reader_record(reader, found.ref)) : 0;
}
