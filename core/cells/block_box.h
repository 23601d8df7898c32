#ifndef CORE_CELLS_BLOCK_BOX_H
#define CORE_CELLS_BLOCK_BOX_H
#include "core/cells/source.h"

// Tightly round those that are not air, from their own corner. They are laid out as a CoreBlock.
CoreBox core_block_box(const CoreMaterialId cells[CORE_BLOCK_CELLS]);
#endif
