// Upright boxes that fall, walk and swim. Lengths are in cells, and speeds in cells a second.
//
// A step rounds positions and sizes to multiples of 2^-20, which doubles hold exactly all over the
// world. So a body moves the same, to the bit, wherever it is.
#ifndef GAME_PHYSICS_BODY_H
#define GAME_PHYSICS_BODY_H
#include "game/physics/terrain.h"
#include "game/physics/types.h"

// A body that steps and floats, with the mass of its volume.
GameBody game_body_make(CoreVec3 position, CoreVec3 size);

// Only a static body turns: by `yaw` in all, about the point at `pivot` from its position, which
// stays as it is. The pivot is the same in every call.
void game_body_turn(GameBody *body, double yaw, CoreVec3 pivot);

// One step against cells alone: see crowd.h for many bodies. Gravity pulls down, in cells/s^2.
// A body that starts in solid cells first moves to the nearest free place not behind a wall.
void game_body_step(GameBody *body, GameTerrain *terrain, double gravity);

// The box round the cells that the body reaches into. It reaches into all, unless it is aslant.
CoreBox game_body_cells(const GameBody *body);
bool game_body_reaches(const GameBody *body, CoreBox cells); // Into any of them.

bool game_body_is_trapped(const GameBody *body, GameTerrain *terrain); // Partly in solid matter.

// The distance between two boxes: 0 if they touch or overlap. A point is a body of no size.
double game_body_gap(const GameBody *a, const GameBody *b);
#endif
