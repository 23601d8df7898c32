// Where a player is put as it comes into the level at hand.
#ifndef GAME_SYSTEMS_ARRIVAL_H
#define GAME_SYSTEMS_ARRIVAL_H
#include "game/state/state.h"

// At the level's start, facing as that says, and beside any other players who are there.
void game_place_at_start(Game *game, GameObject *player);
// Where it was. If that has been built over: close by, or else on top, or else at the start.
void game_place_again(Game *game, GameObject *player);
#endif
