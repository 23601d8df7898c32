// What music a player hears.
#ifndef GAME_VIEW_MUSIC_H
#define GAME_VIEW_MUSIC_H
#include "game/state/options.h"

// The name that the player's attribute gives, or else its level's, or else the game's; or "". It
// lasts until the next tick.
const char *game_music(const Game *game, int player);
#endif
