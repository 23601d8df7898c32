// Level.Reset: a level goes back to what its text gives.
#ifndef GAME_SYSTEMS_RESET_H
#define GAME_SYSTEMS_RESET_H
#include "game/state/state.h"

// For the level at hand, between trees. Players and what rides on them are left for the caller to
// place. A failure stops the game.
bool game_reset_level(Game *game);
#endif
