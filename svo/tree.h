// The sparse voxel octree: a cache of a CoreSource, grown by whoever first reaches a node.
// Any part may be dropped and built again, so nothing that is read from it depends on its history.
#ifndef SVO_TREE_H
#define SVO_TREE_H
#include "core/source.h"

typedef struct SvoTree SvoTree;

typedef struct {
    CoreSource source; // Must outlive the tree.
    size_t budget;     // The most bytes that nodes may take.
    bool has_coarse;   // Keep coarser levels of detail too. Without them, boxes are tighter.
} SvoTreeOptions;

SvoTree *svo_tree_create(const SvoTreeOptions *options); // NULL when out of memory.
void svo_tree_destroy(SvoTree *tree);                    // Accepts NULL.

// The functions below must not run while any thread reads the tree.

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
    size_t nodes, bytes;       // Totals over the variants.
    size_t reserved_bytes;     // What the pools hold, spare records included.
    size_t fixed_record_bytes; // The size of one record with room for every part.
} SvoUsage;

SvoUsage svo_tree_usage(const SvoTree *tree);
#endif
