// Internal to physics.
#ifndef GAME_PHYSICS_IMPACTS_H
#define GAME_PHYSICS_IMPACTS_H
#include "game/physics/members.h"

// Stops solid bodies where they met, and drops the touches that then never happened.
void game_resolve_impacts(GameStep *step);
#endif
