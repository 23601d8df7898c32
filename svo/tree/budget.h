// For trees that share one budget.
#ifndef SVO_TREE_BUDGET_H
#define SVO_TREE_BUDGET_H
#include "svo/tree/tree.h"

// With nothing lent, and no more than it was created with. Drops every node if they no longer fit.
void svo_tree_set_budget(SvoTree *tree, size_t bytes);
#endif
