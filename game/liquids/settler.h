// For edits that are made while no game runs: brings liquids to rest after them, all at once.
#ifndef GAME_LIQUIDS_SETTLER_H
#define GAME_LIQUIDS_SETTLER_H
#include "gdl/game.h"
#include "svo/edits/edits.h"

enum {
    // It keeps each block as it was before the edits, to find the cells that they opened.
    GAME_MOST_SETTLED_BLOCKS = 4096,
    GAME_MOST_SETTLING_MOVES = 1 << 25,
};

typedef struct GameSettler GameSettler;

// Borrows all three, and watches the edits until it is destroyed. NULL when out of memory.
GameSettler *game_settler_create(const GdlGame *definition, CorePalette *palette, SvoEdits *edits);
void game_settler_destroy(GameSettler *settler); // Accepts NULL.

// For the edits since the last call. Past the limits above some liquid is left as it is, and
// *is_whole is false. With no such edits it changes nothing, so threads may then call it at once.
bool game_settle_liquids(GameSettler *settler, bool *is_whole, CoreError *error);
#endif
