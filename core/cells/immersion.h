// Liquid never enters a shaped cell. But to an eye or a swimmer, a plant or a fence in a lake is
// as wet as the lake.
#ifndef CORE_CELLS_IMMERSION_H
#define CORE_CELLS_IMMERSION_H
#include "core/cells/material.h"

typedef CoreMaterialId CoreCellReader(void *context, CoreCell cell);

// The liquid that a shaped cell stands in: one that fills a cell over or beside it, at a face that
// the shape leaves open. Air if such a face at its side or bottom meets air, as at the door of a
// room, and for any other cell.
CoreMaterialId core_liquid_round(const CorePalette *palette, CoreCellReader *read, void *context,
                                 CoreCell cell);
#endif
