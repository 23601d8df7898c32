// Draws falling cells. An instance has only cubes, so each shaped cell is a small model of its own.
#ifndef GAME_VIEW_CLUMPS_H
#define GAME_VIEW_CLUMPS_H
#include "game/state/state.h"

bool game_draw_clumps(Game *game, double blend); // False when out of memory.
#endif
