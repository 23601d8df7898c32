// The checks that the functions of games share.
#ifndef ENGINE_API_GAMES_H
#define ENGINE_API_GAMES_H
#include "engine/api/world.h"

Game *engine_game_of(const VxkWorld *world, CoreError *error); // NULL with no game or no level.
// Likewise, and if the game has no such player. A game with no Player still has player 0's input
// and HUD.
Game *engine_game_with_player(const VxkWorld *world, int player, CoreError *error);
#endif
