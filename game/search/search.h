// Finds objects: by place and kind, and along rays.
#ifndef GAME_SEARCH_SEARCH_H
#define GAME_SEARCH_SEARCH_H
#include "game/state/state.h"

// neighbours.c
GameObject *game_nearest(Game *game, const GameSearch *search);
// Also gives their mean position, if `centroid` is not NULL and there are any.
int64_t game_count(Game *game, const GameSearch *search, CoreVec3 *centroid);
const GameObjects *game_within(Game *game, const GameSearch *search); // In order of spawning.
GameBodies game_obstacles(Game *game);
bool game_is_cell_taken(Game *game, CoreCell cell); // By a solid object that reaches into it.

// leftovers.c
// Like game_spawn, but the object takes the place of its double from before a restart.
GameObject *game_spawn_in_level(Game *game, const GameKind *kind, CoreVec3 position,
                                GdlDatum sender, GdlDatum value);

// sight.c

// The first object on the ray before any solid cell, other than `viewer` and what rides on it.
GameObject *game_trace_objects(Game *game, GameRay ray, const GameObject *viewer);
// The first cell that can be aimed at. False if there is none, or a static object stands before it.
bool game_trace_aimed_cell(Game *game, GameRay ray, const GameObject *viewer, GameHit *hit);
// Is neither a solid cell nor a solid object between its eye and the point? `target` may be NULL.
bool game_can_see(Game *game, const GameObject *viewer, CoreVec3 point, const GameObject *target);
// How far the ray gets, within its range, before a static solid object. Cells are not looked at.
double game_range_among_walls(Game *game, const GameRay *ray, const GameObject *viewer);
#endif
