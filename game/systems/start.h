// Where a level starts, for the player and for a camera alike.
#ifndef GAME_SYSTEMS_START_H
#define GAME_SYSTEMS_START_H
#include "core/cells/source.h"

// A spawn point that is in solid cells moves to open air within this many cells, if there is any.
enum { GAME_START_REACH = 6 };

// The nearest cell of air within that reach. False if there is none.
bool game_find_air_near(CoreSource cells, CoreVec3 point, CoreCell *air);

// The nearest point on the surface that is not under liquid, looking out from this one's column.
// With no dry ground in reach, it is on the liquid. False if there is no surface at all.
bool game_find_dry_ground(CoreSource cells, CoreVec3 from, CoreVec3 *ground);
#endif
