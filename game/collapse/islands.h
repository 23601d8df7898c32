// Islands: land that the landscape generated afloat. That is a group of more than GAME_SPECK_CELLS
// cells, too few to be supported, that touches no other, even by a corner.
#ifndef GAME_COLLAPSE_ISLANDS_H
#define GAME_COLLAPSE_ISLANDS_H
#include "game/collapse/support.h"

enum { GAME_SPECK_CELLS = 8 };

typedef struct GameIslands GameIslands;

// Borrows the landscape, which has no edits. NULL when out of memory.
GameIslands *game_islands_create(CoreSource landscape);
void game_islands_destroy(GameIslands *islands); // Accepts NULL.

// Sets *is_held if the piece has the widest part that `now` has left of some island. False when
// out of memory.
bool game_islands_hold(GameIslands *islands, GameTerrain *now, const GameCellSet *piece,
                       bool *is_held);
#endif
