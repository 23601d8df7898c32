// Which models of a draw list may be read after the next tick.
#ifndef GAME_VIEW_LASTING_H
#define GAME_VIEW_LASTING_H
#include "core/cells/grid.h"

typedef struct Game Game;

// Does it stay as it is for as long as the game does? Ask before the next tick.
bool game_model_lasts(const Game *game, const CoreGrid *model);
#endif
