// A cell's attributes: its own, and under those its voxel's. Failures stop the game.
//
// Its own stay packed, so they hold nothing of the scripts' heap and keep no object in memory.
#ifndef GAME_CELLS_ATTRIBUTES_H
#define GAME_CELLS_ATTRIBUTES_H
#include "game/state/state.h"

enum { GAME_MAX_CELL_BYTES = 1 << 20 }; // A cell's own are packed, and searched in turn.

// To the handlers of a cell that is gone, these two give what it was.
GdlString *game_cell_kind(Game *game, CoreCell cell);
GdlDatum game_cell_attribute(Game *game, CoreCell cell, const GdlString *name);
// False for air.
bool game_set_cell_attribute(Game *game, CoreCell cell, GdlString *name, GdlDatum value);
// The same, but to the handlers of a cell that is gone it changes what that was.
bool game_set_subject_attribute(Game *game, CoreCell cell, GdlString *name, GdlDatum value);
#endif
