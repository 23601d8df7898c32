// Liquid in the room that a shape leaves in its cell.
#ifndef CORE_CELLS_FLOODING_H
#define CORE_CELLS_FLOODING_H
#include "core/cells/shape.h"

// Adds boxes of `liquid` round the pieces, and over those that slope. Gives the new count. If that
// would pass `most`, some are left out.
int core_flood_pieces(CorePiece *pieces, int count, int most, uint16_t liquid);
#endif
