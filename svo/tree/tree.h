// The sparse voxel octree: a cache of a CoreSource, grown by whoever first reaches a node.
// Any part may be dropped and built again, so nothing that is read from it depends on its history.
#ifndef SVO_TREE_TREE_H
#define SVO_TREE_TREE_H
#include "core/cells/instance.h"

typedef struct SvoTree SvoTree;

typedef struct {
    CoreSource source; // Must outlive the tree.
    size_t budget;     // The most bytes that nodes and borrowers may take.
    bool has_coarse;   // Keep coarser levels of detail too. Without them, boxes are tighter.
} SvoTreeOptions;

SvoTree *svo_tree_create(const SvoTreeOptions *options); // NULL when out of memory.
void svo_tree_destroy(SvoTree *tree);                    // Accepts NULL.

CoreSource svo_tree_source(const SvoTree *tree); // Joined: see core/cells/joins.h.
bool svo_tree_has_coarse(const SvoTree *tree);

// The functions below need every reader of the tree to be at rest: see svo/tree/reader.h.

// Call between frames. Shrinks boxes to fit what was built, and drops the nodes that have gone
// unused the longest if the budget is nearly spent.
void svo_tree_tidy(SvoTree *tree);
// Catches up with the source's changes, by dropping the nodes that they touch. Call it before
// reading a source that can change; it costs nothing when there are none.
void svo_tree_refresh(SvoTree *tree);
// Says which objects keep out daylight and lamplight from now on. Their models must last until the
// next call, or the last read of light. False when out of memory.
bool svo_tree_set_walls(SvoTree *tree, const CoreInstance *walls, int count);
// The same, for a new tree that is to have those of another.
bool svo_tree_copy_walls(SvoTree *tree, const SvoTree *other);
// Where cells or their light have changed, as of the last refresh and the last walls.
const CoreChanges *svo_tree_changes(const SvoTree *tree);
// Drops every node.
void svo_tree_clear(SvoTree *tree);
// Whether the system has run out of memory since then, which a larger budget would not mend.
bool svo_tree_lacks_memory(const SvoTree *tree);

// Takes bytes from the budget for a cache of what is read from the tree, and drops every node if
// they no longer fit. Half of the budget may be lent, and svo_tree_lendable is what is left of it.
void svo_tree_borrow(SvoTree *tree, size_t bytes);
void svo_tree_repay(SvoTree *tree, size_t bytes);
size_t svo_tree_lendable(const SvoTree *tree);
size_t svo_tree_budget(const SvoTree *tree); // With what is lent.

// Builds all of `box` at full detail. False if the budget ran out first.
bool svo_tree_grow(SvoTree *tree, CoreBox box);

enum { SVO_MAX_VARIANTS = 16 };

typedef struct {
    const char *name;
    size_t record_bytes, nodes, bytes;
} SvoVariantUsage;

typedef struct {
    SvoVariantUsage variants[SVO_MAX_VARIANTS];
    int variant_count;
    size_t nodes, bytes; // Totals over the variants.
    size_t budget;
    size_t reserved_bytes;     // What the pools hold, spare records included.
    size_t light_bytes;        // The part of that which is light.
    size_t fixed_record_bytes; // The size that every node would have without variants.
} SvoUsage;

// Walks the whole tree. svo_tree_bytes gives `reserved_bytes` alone, at once.
SvoUsage svo_tree_usage(const SvoTree *tree);
size_t svo_tree_bytes(const SvoTree *tree);
#endif
