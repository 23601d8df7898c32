// What cells leave behind when they are lifted out.
#ifndef GAME_COLLAPSE_HOLES_H
#define GAME_COLLAPSE_HOLES_H
#include "game/collapse/batch.h"
#include "game/collapse/support.h"

// Appends what takes the place of each cell: liquid from beside or above it, or else air. Empties
// the set. False when out of memory.
bool game_list_holes(GameCellSet *lifted, GameTerrain *terrain, GameBatch *changes);
#endif
