// Each player has a colour, which is the same on every machine.
#ifndef GAME_VIEW_LIVERY_H
#define GAME_VIEW_LIVERY_H
#include "game/state/state.h"

// The cells of the voxel with this name take it, in a player's looks and in what it carries.
#define GAME_LIVERY_VOXEL "PlayerColor"

int game_look_of(const Game *game, int player); // Below GAME_FIGURE_COLORS.
uint32_t game_look_color(int look);

// The model as that player wears it. Look 0 keeps the voxel's own colour. NULL when out of memory.
const CoreGrid *game_livery(Game *game, int player, const CoreGrid *model);
#endif
