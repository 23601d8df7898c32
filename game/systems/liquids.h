// Liquids in play. The rule is in game/liquids/.
#ifndef GAME_SYSTEMS_LIQUIDS_H
#define GAME_SYSTEMS_LIQUIDS_H
#include "game/state/state.h"

// For the terrain that has just been opened. False when out of memory.
bool game_open_liquids(Game *game);
void game_close_liquids(Game *game);

void game_stir_liquids(Game *game, GameChange change); // For a game that has a flow.
void game_move_liquids(Game *game);                    // A phase of the tick.
#endif
