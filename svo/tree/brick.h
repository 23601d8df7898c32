// Packs a block of cells into nodes.
#ifndef SVO_TREE_BRICK_H
#define SVO_TREE_BRICK_H
#include "svo/tree/pools.h"

// Where a brick lies, and how coarse its cells are.
typedef struct {
    CoreCell origin;
    int detail;
} SvoBrickAddress;

// An empty node, an SVO_BOX or a branch. SVO_PENDING if the pools ran out, with nothing kept.
SvoRef svo_brick_pack(SvoPools *pools, SvoSpares *spares, const CorePalette *palette,
                      const CoreBlock *block, SvoBrickAddress address);
#endif
