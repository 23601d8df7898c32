// Follows a source's changes. A node that one touches is left as if it had just been bounded, so
// the tree is the same as one that was grown after the change.
#include "svo/tree/bounds.h"
#include "svo/tree/tree.h"

typedef struct {
    SvoTree *tree;
    SvoSpares spares;
    CoreBox changed;
} Refresher;

static void forget_child(Refresher *refresher, SvoLazy *lazy, int child) {
    SvoBranch *branch = &lazy->branch;
    svo_pools_release(&refresher->tree->pools, &refresher->spares, svo_branch_child(branch, child));
    atomic_store_explicit(&branch->children[child], SVO_EMPTY, memory_order_relaxed);
    branch->filled &= (uint8_t) ~(1U << child);
    lazy->settled &= (uint8_t) ~(1U << child);
}

static bool is_touched(const Refresher *refresher, CoreBox cube, int level) {
    const int detail = level - CORE_BLOCK_LEVEL;
    if (refresher->tree->has_coarse && detail > 0)
        cube.high.y += CORE_COVER_CELLS << core_min(detail, CORE_MAX_DETAIL);
    return core_box_overlaps(cube, refresher->changed);
}

// False if the pools ran out.
static bool refresh_branch(Refresher *refresher, SvoLazy *fine, SvoLazy *coarse, CoreCell origin,
                           int level) {
    SvoTree *tree = refresher->tree;
    for (int child = 0; child < 8; child++) {
        CoreCell corner = svo_child_origin(origin, level, child);
        CoreBox cube = core_box_cube(corner, level - 1);
        if (!is_touched(refresher, cube, level - 1)) continue;
        // The root's children are never bounded: see svo_reset_root.
        CoreBound bound = level == CORE_WORLD_LEVEL
                              ? (CoreBound){.box = cube}
                              : svo_ask_bound(tree, tree->refresh_reader, corner, level - 1);
        SvoRef subtree = svo_branch_child(&fine->branch, child);
        bool keeps_subtree =
            svo_ref_is_lazy(subtree) && bound.fill == CORE_AIR && !core_box_is_empty(bound.box);
        if (keeps_subtree)
            atomic_store_explicit(&fine->branch.children[child], SVO_EMPTY, memory_order_relaxed);
        forget_child(refresher, fine, child);
        if (coarse) forget_child(refresher, coarse, child);
        if (!svo_bound_child(tree, &refresher->spares, fine, coarse, child, origin, level, bound))
            return false;
        if (!keeps_subtree) continue;
        atomic_store_explicit(&fine->branch.children[child], subtree, memory_order_relaxed);
        if (!refresh_branch(refresher, svo_pools_record(&tree->pools, subtree),
                            svo_coarse_part(&tree->pools, subtree), corner, level - 1))
            return false;
    }
    return true;
}

bool svo_tree_set_walls(SvoTree *tree, const CoreInstance *walls, int count) {
    const uint64_t seen = tree->changes.count;
    if (!svo_replace_walls(&tree->walls, walls, count, &tree->changes)) return false;
    const CoreBacklog backlog = core_changes_since(&tree->changes, seen);
    if (backlog.has_lost_track)
        svo_light_clear(&tree->light, &tree->pools);
    else if (backlog.count)
        svo_light_follow(&tree->light, &tree->pools, &backlog);
    return true;
}

const CoreChanges *svo_tree_changes(const SvoTree *tree) { return &tree->changes; }

static void log_changes(SvoTree *tree) {
    const CoreBacklog backlog = core_catch_up(tree->source.changes, &tree->changes_logged);
    for (int i = 0; i < backlog.count; i++)
        core_note_change(&tree->changes, core_backlog_box(&backlog, i));
    if (backlog.has_lost_track) tree->changes.count += CORE_RECENT_CHANGES; // So do its readers.
}

void svo_tree_refresh(SvoTree *tree) {
    log_changes(tree);
    const CoreBacklog backlog = core_catch_up(tree->source.changes, &tree->changes_seen);
    if (backlog.count == 0) return;
    Refresher refresher = {.tree = tree};
    bool is_current = !backlog.has_lost_track;
    if (is_current) svo_light_follow(&tree->light, &tree->pools, &backlog);
    for (int i = 0; is_current && i < backlog.count; i++) {
        refresher.changed = core_backlog_box(&backlog, i);
        is_current =
            refresh_branch(&refresher, &tree->root, NULL, svo_root_origin(), CORE_WORLD_LEVEL);
    }
    svo_pools_return_spares(&tree->pools, &refresher.spares);
    atomic_store(&tree->grown_count, SVO_MOST_NOTED_GROWTH + 1);
    if (!is_current) svo_tree_clear(tree);
}
