// How flowing liquid carries what is in it.
#ifndef GAME_PHYSICS_CURRENT_H
#define GAME_PHYSICS_CURRENT_H
#include "game/physics/terrain.h"

// In cells a second: down its slope, and downwards where it falls. It is the mean over the box's
// cells of liquid, so it is nothing in a lake.
CoreVec3 game_current_in(GameTerrain *terrain, CoreBox box);

// The height of the highest liquid in a box one cell thick, in sixteenths of that. 0 if it has
// none.
int game_liquid_height(GameTerrain *terrain, CoreBox layer);
#endif
