// A body that is put elsewhere or turned between steps, as a lift is, takes along what stood on it.
// A static one also pushes what was in its way. Internal to physics.
#ifndef GAME_PHYSICS_SHIFTS_H
#define GAME_PHYSICS_SHIFTS_H
#include "game/physics/members.h"

bool game_add_shift(GameCrowd *crowd, const GameBody *before, const GameBody *after);
void game_apply_shifts(GameStep *step); // Once the members have their boxes.
#endif
