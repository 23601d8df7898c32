// Breaks a loose piece into clumps, and sets them moving.
#ifndef GAME_COLLAPSE_BREAKING_H
#define GAME_COLLAPSE_BREAKING_H
#include "game/collapse/cell_set.h"
#include "game/collapse/clump.h"
#include "game/physics/terrain.h"

// The piece is sorted, and its cells are still in the terrain. Each goes into one of the clumps
// that are appended. False, with none appended, when out of memory.
bool game_break_piece(const GameCellSet *piece, GameTerrain *terrain, uint64_t seed, double gravity,
                      GameClumps *clumps);
#endif
