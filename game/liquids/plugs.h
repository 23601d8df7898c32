// A hole that has filled is all sources, so it would feed a leak for ever. Plugging it must not.
#ifndef GAME_LIQUIDS_PLUGS_H
#define GAME_LIQUIDS_PLUGS_H
#include "game/liquids/basin.h"
#include "game/liquids/stirring.h"

enum { GAME_MOST_CUT_OFF_CELLS = 1024 }; // A larger body of sources is a lake of its own.

// Adds the sources that the cells marked GAME_PLUGGED have cut off from a lake, if they spill.
// False when out of memory.
bool game_find_cut_off(GameBasin *basin, const GameCellSet *marks, GameCellSet *cut_off);
#endif
