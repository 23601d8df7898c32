// Starts a loaded game over. What the player placed stays, as do hot and falling cells.
#ifndef GAME_RESTART_H
#define GAME_RESTART_H
#include "game/state/options.h"

bool game_start_over(Game *game); // On failure, it stops the game.
#endif
