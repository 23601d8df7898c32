// Finds the cells that an edit changes, whatever its shape and whoever makes it, by comparing them
// with what they were. game/systems/cell_changes.c calls these round each edit of the level.
#ifndef GAME_CELLS_CHANGES_H
#define GAME_CELLS_CHANGES_H
#include "game/state/state.h"

// One edit may fill the world. Past so many cells, only those near a player are compared.
enum { GAME_MOST_COMPARED_CELLS = 1 << 19, GAME_COMPARED_REACH = 32 };

// These stop the game when out of memory.
void game_expect_changes(Game *game, CoreBox box);
// Fills game->changes.found, in an order that depends only on the boxes.
void game_find_changes(Game *game);
void game_free_changes(Game *game);
#endif
