#include "svo/tree/budget.h"

#include "svo/tree/internal.h"

#include <assert.h>

void svo_tree_set_budget(SvoTree *tree, size_t bytes) {
    assert(tree->lent == 0);
    tree->pools.budget = bytes;
    if (tree->pools.reserved > bytes) svo_tree_clear(tree);
}
