// Steps many bodies together: they stand on each other, collide, and push each other apart
// sideways.
#ifndef GAME_PHYSICS_CROWD_H
#define GAME_PHYSICS_CROWD_H
#include "game/physics/body.h"

GameCrowd *game_crowd_create(void);        // NULL when out of memory.
void game_crowd_destroy(GameCrowd *crowd); // Accepts NULL.

// Takes the place of game_body_step. False when out of memory.
bool game_crowd_step(GameCrowd *crowd, GameBodies bodies, GameTerrain *terrain, double gravity);

// Call when a body has been put elsewhere, or turned. The next step takes along what stood on it,
// and a static body pushes what was in its way. False when out of memory.
bool game_crowd_note_shift(GameCrowd *crowd, const GameBody *before, const GameBody *after);
bool game_crowd_has_shifts(const GameCrowd *crowd);
// Does now what the next step would about shifts and fresh edits. False when out of memory.
bool game_crowd_catch_up(GameCrowd *crowd, GameBodies bodies, GameTerrain *terrain, double gravity);

// The pairs that met at any moment of the last step, in order. Valid until the next.
const GameTouch *game_crowd_touches(const GameCrowd *crowd, size_t *count);
#endif
