// Gives a lazy branch's children what the source can prove of them, before they are built.
#ifndef SVO_TREE_BOUNDS_H
#define SVO_TREE_BOUNDS_H
#include "svo/tree/internal.h"

// Bounds an empty child of a lazy branch afresh, in the branch's `coarse` part too if it has one.
// False if the pools ran out. `origin` and `level` are the branch's.
bool svo_bound_child(SvoTree *tree, SvoSpares *spares, SvoLazy *fine, SvoLazy *coarse, int child,
                     CoreCell origin, int level, CoreBound bound);
CoreBound svo_ask_bound(const SvoTree *tree, void *source_reader, CoreCell origin, int level);

// Gives the root eight pending children.
void svo_reset_root(SvoTree *tree);
#endif
