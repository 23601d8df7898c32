// Upkeep between frames, when no thread reads the tree. None of it changes what the tree holds.
#include "svo/tree/internal.h"
#include "svo/tree/tree.h"

typedef struct {
    SvoTree *tree;
    SvoSpares freed;
} Tidier;

// Where a branch has grown: at these origins, or anywhere if they are NULL.
typedef struct {
    CoreCell *origins;
    unsigned count;
} Growth;

// Moves those in the cube to the front, and gives them.
static Growth growth_within(Growth growth, CoreBox cube) {
    unsigned inside = 0;
    for (unsigned i = 0; growth.origins && i < growth.count; i++) {
        CoreCell origin = growth.origins[i];
        if (!core_box_contains(cube, origin)) continue;
        growth.origins[i] = growth.origins[inside];
        growth.origins[inside++] = origin;
    }
    return (Growth){growth.origins, inside};
}

static int age_of(const Tidier *tidier, const SvoLazy *lazy, int child) {
    return (uint8_t)(tidier->tree->clock - lazy->last_used[child]);
}

static void replace_child(Tidier *tidier, SvoLazy *lazy, int child, SvoRef ref) {
    svo_pools_release(&tidier->tree->pools, &tidier->freed, svo_branch_child(&lazy->branch, child));
    atomic_store_explicit(&lazy->branch.children[child], ref, memory_order_relaxed);
}

static bool fills_its_bounds(const SvoBranch *brick, CoreCell origin, CoreBox bounds) {
    if (brick->filled != brick->present) return false;
    double volume = 0;
    for (int child = 0; child < 8; child++)
        volume += core_box_volume(svo_branch_box(brick, child, origin, 0));
    return volume == core_box_volume(bounds);
}

// A brick knows its own box exactly, where its parent had only a bound.
static void settle_brick(Tidier *tidier, SvoLazy *lazy, int child, CoreCell origin, int level) {
    SvoBranch *branch = &lazy->branch;
    SvoRef ref = svo_branch_child(branch, child);
    int detail = level - 1 - CORE_BLOCK_LEVEL;
    CoreBox box = {0};
    bool filled = false;
    if (svo_ref_variant(ref) == SVO_BOX) {
        SvoBox solid = *(const SvoBox *)svo_pools_record(&tidier->tree->pools, ref);
        box = solid.box;
        filled = svo_is_opaque(tidier->tree, solid.material);
        replace_child(tidier, lazy, child, svo_ref(SVO_SOLID, solid.material));
    } else if (svo_ref_variant(ref) == SVO_BRANCH) {
        const SvoBranch *brick = svo_pools_record(&tidier->tree->pools, ref);
        CoreCell corner = svo_child_origin(origin, level, child);
        box = svo_branch_bounds(brick, corner, detail);
        // A ray that starts part of the way through a coarse cell could tell a box from its cells.
        filled = detail == 0 && fills_its_bounds(brick, corner, box);
    }
    svo_branch_set_box(branch, child, origin, svo_unit_level(level, 0), box);
    branch->filled |= (uint8_t)(filled << child);
    lazy->settled |= (uint8_t)(1U << child);
}

static void settle_children(Tidier *tidier, SvoLazy *lazy, CoreCell origin, int level,
                            Growth growth);

static void settle_subtree(Tidier *tidier, SvoLazy *lazy, int child, CoreCell origin, int level,
                           Growth growth) {
    SvoPools *pools = &tidier->tree->pools;
    SvoRef ref = svo_branch_child(&lazy->branch, child);
    CoreCell corner = svo_child_origin(origin, level, child);
    growth = growth_within(growth, core_box_cube(corner, level - 1));
    if (growth.origins && growth.count == 0) return;
    SvoLazy *parts[2] = {svo_pools_record(pools, ref), svo_coarse_part(pools, ref)};
    CoreBox box = {0};
    for (int part = 0; part < 2 && parts[part]; part++) {
        settle_children(tidier, parts[part], corner, level - 1, growth);
        box = core_box_join(
            box, svo_branch_bounds(&parts[part]->branch, corner, svo_unit_level(level - 1, 0)));
    }
    int unit_level = svo_unit_level(level, 0);
    box = core_box_intersect(box, svo_branch_box(&lazy->branch, child, origin, unit_level));
    svo_branch_set_box(&lazy->branch, child, origin, unit_level, box);
    if (core_box_is_empty(box)) replace_child(tidier, lazy, child, SVO_EMPTY);
}

static void settle_children(Tidier *tidier, SvoLazy *lazy, CoreCell origin, int level,
                            Growth growth) {
    for (unsigned rest = lazy->branch.present & ~lazy->settled; rest; rest &= rest - 1) {
        int child = __builtin_ctz(rest);
        SvoRef ref = svo_branch_child(&lazy->branch, child);
        if (ref == SVO_PENDING || age_of(tidier, lazy, child) > 0) continue;
        if (svo_ref_is_lazy(ref))
            settle_subtree(tidier, lazy, child, origin, level, growth);
        else
            settle_brick(tidier, lazy, child, origin, level);
    }
}

// A dropped child keeps its box, which still holds whatever is built there again.
static void drop_older(Tidier *tidier, SvoLazy *lazy, int age) {
    SvoPools *pools = &tidier->tree->pools;
    for (int child = 0; child < 8; child++) {
        SvoRef ref = svo_branch_child(&lazy->branch, child);
        if (svo_ref_variant(ref) != SVO_BRANCH && !svo_ref_is_lazy(ref)) continue;
        if (age_of(tidier, lazy, child) >= age) {
            replace_child(tidier, lazy, child, SVO_PENDING);
        } else if (svo_ref_is_lazy(ref)) {
            drop_older(tidier, svo_pools_record(pools, ref), age);
            SvoLazy *coarse = svo_coarse_part(pools, ref);
            if (coarse) drop_older(tidier, coarse, age);
        }
    }
}

void svo_tree_tidy(SvoTree *tree) {
    Tidier tidier = {.tree = tree};
    SvoPools *pools = &tree->pools;
    unsigned grown = atomic_exchange(&tree->grown_count, 0);
    if (grown > 0) {
        Growth growth = {grown <= SVO_MOST_NOTED_GROWTH ? tree->grown : NULL, grown};
        settle_children(&tidier, &tree->root, svo_root_origin(), CORE_WORLD_LEVEL, growth);
        svo_pools_return_spares(pools, &tidier.freed);
        // Start at three quarters of the budget and stop at half, so that this is seldom needed.
        bool crowded = svo_pools_bytes_used(pools) > pools->budget / 4 * 3;
        for (int age = SVO_OLDEST_AGE; crowded && age >= 1; age /= 2) {
            drop_older(&tidier, &tree->root, age);
            svo_pools_return_spares(pools, &tidier.freed);
            crowded = svo_pools_bytes_used(pools) > pools->budget / 2;
        }
    }
    svo_light_tidy(&tree->light, pools, tree->clock);
    tree->clock++;
}
