// One cell's material as a model, for when it falls, is held or lies loose.
#ifndef GAME_VIEW_MINIATURES_H
#define GAME_VIEW_MINIATURES_H
#include "game/state/state.h"

// A cube of cells: one, or more for a shape. NULL when out of memory.
const CoreGrid *game_miniature(Game *game, CoreMaterialId id);
void game_free_miniatures(Game *game);
#endif
