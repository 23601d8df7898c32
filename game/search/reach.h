// Searches for objects by their bodies, where neighbours.c goes by their positions.
#ifndef GAME_SEARCH_REACH_H
#define GAME_SEARCH_REACH_H
#include "game/search/search.h"

// Offers to the search's `accepts`, perhaps twice, at least each object that reaches into its ball.
// Returns whether any was accepted. The search names no kind.
bool game_any_reaching(Game *game, GameSearch search);
#endif
