// Tells what stands from what is cut off. A cell is supported when it is one of at least
// GAME_SUPPORT_CELLS that are joined by faces. No answer depends on what is cached or remembered.
#ifndef GAME_COLLAPSE_SUPPORT_H
#define GAME_COLLAPSE_SUPPORT_H
#include "game/collapse/footing.h"

typedef struct GameSupport GameSupport;

// Borrows the terrain, and notices its edits by itself. NULL when out of memory.
GameSupport *game_support_create(GameTerrain *terrain);
void game_support_destroy(GameSupport *support); // Accepts NULL.
// It remembers more support, for so many who may dig in different places.
void game_support_expect_diggers(GameSupport *support, int count);

// Leaves only the suspects that are structure and not in `known`. False if there are none.
bool game_support_narrow(GameSupport *support, GameLeafCells *suspects, const GameCellSet *known);
// Takes from such suspects the first, and those joined to it within their leaf. Sets `piece` to the
// whole of their piece, or empties it if they are supported. False when out of memory.
bool game_support_take_piece(GameSupport *support, GameLeafCells *suspects, GameCellSet *piece);
uint64_t game_support_work(const GameSupport *support); // How many leaves it has searched.
#endif
