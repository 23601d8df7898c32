#include "svo/tree/tree.h"

#include "core/cells/joins.h"
#include "svo/tree/bounds.h"

#include <assert.h>
#include <stdlib.h>

enum { SOUNDINGS_SHARE = 32, MOST_SOUNDING_BYTES = 8 << 20 };

// If the tree has a use for them. False when out of memory.
static bool create_soundings(SvoTree *tree) {
    if (!tree->has_coarse || !tree->source.sound) return true;
    const size_t share = tree->pools.budget / SOUNDINGS_SHARE;
    tree->sounding_sets =
        (share < MOST_SOUNDING_BYTES ? share : MOST_SOUNDING_BYTES) / sizeof *tree->soundings;
    svo_tree_borrow(tree, tree->sounding_sets * sizeof *tree->soundings);
    tree->sounding_sets += tree->sounding_sets == 0;
    tree->soundings = calloc(tree->sounding_sets, sizeof *tree->soundings);
    return tree->soundings != NULL;
}

SvoTree *svo_tree_create(const SvoTreeOptions *options) {
    SvoTree *tree = calloc(1, sizeof *tree);
    if (!tree) return NULL;
    tree->loose = options->source;
    tree->source = core_joined_source(&tree->loose);
    tree->has_coarse = options->has_coarse;
    svo_reset_root(tree);
    bool has_pools = svo_pools_init(&tree->pools, options->budget);
    if (tree->source.changes)
        tree->refresh_reader = tree->source.type->open_reader(tree->source.self);
    if (has_pools && create_soundings(tree) && (tree->refresh_reader || !tree->source.changes))
        return tree;
    svo_tree_destroy(tree);
    return NULL;
}

void svo_tree_destroy(SvoTree *tree) {
    if (!tree) return;
    if (tree->refresh_reader) tree->source.type->close_reader(tree->refresh_reader);
    svo_light_clear(&tree->light, &tree->pools);
    svo_pools_free(&tree->pools);
    free(tree->soundings);
    free(tree->walls.at);
    free(tree);
}

bool svo_tree_copy_walls(SvoTree *tree, const SvoTree *other) {
    assert(!tree->walls.at);
    if (other->walls.count == 0) return true;
    const size_t bytes = (size_t)other->walls.count * sizeof *other->walls.at;
    SvoWall *copy = malloc(bytes);
    if (!copy) return false;
    tree->walls = other->walls;
    tree->walls.at = memcpy(copy, other->walls.at, bytes);
    return true;
}

CoreSource svo_tree_source(const SvoTree *tree) { return tree->source; }
bool svo_tree_has_coarse(const SvoTree *tree) { return tree->has_coarse; }

void svo_tree_clear(SvoTree *tree) {
    svo_light_clear(&tree->light, &tree->pools);
    svo_pools_clear(&tree->pools);
    svo_reset_root(tree);
}

bool svo_tree_lacks_memory(const SvoTree *tree) { return tree->pools.was_refused; }

size_t svo_tree_budget(const SvoTree *tree) { return tree->pools.budget + tree->lent; }
size_t svo_tree_lendable(const SvoTree *tree) { return svo_tree_budget(tree) / 2 - tree->lent; }

void svo_tree_borrow(SvoTree *tree, size_t bytes) {
    assert(bytes <= svo_tree_lendable(tree));
    tree->pools.budget -= bytes;
    tree->lent += bytes;
    if (tree->pools.reserved > tree->pools.budget) svo_tree_clear(tree);
}

void svo_tree_repay(SvoTree *tree, size_t bytes) {
    tree->pools.budget += bytes;
    tree->lent -= bytes;
}

size_t svo_tree_bytes(const SvoTree *tree) { return tree->pools.reserved; }

static size_t count_solid_boxes(const SvoPools *pools, const SvoBranch *branch) {
    size_t count = 0;
    for (int child = 0; child < 8; child++) {
        SvoRef ref = svo_branch_child(branch, child);
        count += svo_ref_variant(ref) == SVO_SOLID;
        if (svo_ref_variant(ref) == SVO_BRANCH || svo_ref_is_lazy(ref))
            count += count_solid_boxes(pools, svo_pools_record(pools, ref));
        const SvoLazy *coarse = svo_coarse_part(pools, ref);
        if (coarse) count += count_solid_boxes(pools, &coarse->branch);
    }
    return count;
}

SvoUsage svo_tree_usage(const SvoTree *tree) {
    const SvoPools *pools = &tree->pools;
    SvoUsage usage = {
        .budget = svo_tree_budget(tree),
        .reserved_bytes = pools->reserved,
        .light_bytes = tree->light.bytes,
        // Room for children of both kinds, or for a plain material in each cell of a leaf.
        .fixed_record_bytes = sizeof(union {
            SvoLazyCoarse branch;
            uint8_t leaf[sizeof(SvoLeaf) + SVO_LEAF_CELLS * sizeof(CoreMaterialId)];
        }),
    };
    for (SvoVariant variant = SVO_SOLID; variant < SVO_VARIANT_COUNT; variant++) {
        size_t nodes = variant == SVO_SOLID ? count_solid_boxes(pools, &tree->root.branch)
                                            : svo_pools_records_used(pools, variant);
        size_t record_bytes = svo_record_bytes(variant);
        usage.variants[usage.variant_count++] =
            (SvoVariantUsage){svo_variant_name(variant), record_bytes, nodes, nodes * record_bytes};
        usage.nodes += nodes;
        usage.bytes += nodes * record_bytes;
    }
    return usage;
}
