// What comes loose round a disturbance, and what it leaves behind.
#ifndef GAME_COLLAPSE_LOOSE_H
#define GAME_COLLAPSE_LOOSE_H
#include "game/collapse/batch.h"
#include "game/collapse/support.h"

// Sets `piece`, sorted, to all that is unsupported and reaches a disturbed cell or a face of one.
// What is unsupported and touches that by an edge or a corner comes too, such as a tree's stray
// leaves. The whole pieces in `lifted` are left out. False when out of memory.
bool game_find_piece(GameSupport *support, GameLeafCells disturbed, const GameCellSet *lifted,
                     GameCellSet *piece);

// Appends what takes the place of each cell: liquid from beside or above it, or else air. Empties
// the set. False when out of memory.
bool game_list_holes(GameCellSet *lifted, GameTerrain *terrain, GameBatch *changes);
#endif
