// Takes a box out of the solid cells that it is in. It may pass through what has filled its place,
// but not through the walls round that, of cells or obstacles, unless there is no room within them.
// Internal to physics.
#ifndef GAME_PHYSICS_ESCAPE_H
#define GAME_PHYSICS_ESCAPE_H
#include "game/physics/extent.h"

enum { GAME_ESCAPE_REACH = 16 }; // Obstacles this near to the box count.

// To the nearest free place. False if none is within reach.
bool game_extent_leave_cells(GameExtent *box, const GameSurroundings *around);
CoreBox game_extent_escape_cells(const GameExtent *box); // All that it looks at for that.
#endif
