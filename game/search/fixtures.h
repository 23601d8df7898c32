// Fixtures: objects that turn into cells and back, such as doors. See docs/physics.md.
#ifndef GAME_SEARCH_FIXTURES_H
#define GAME_SEARCH_FIXTURES_H
#include "game/search/search.h"

const GameObjects *game_fixtures(Game *game); // In this level, asleep or awake, cells or not.
GameObject *game_owner_of(Game *game, CoreCell cell); // NULL if it is nobody's.
// The first on the ray, before any solid cell, of those that are not cells now.
GameObject *game_trace_open_fixtures(Game *game, GameRay ray);
// The fixtures that this walker may plan a route through. They last until the next call.
GamePassages game_passages_for(Game *game, const GameObject *walker);
void game_use_passage_ahead(Game *game, const GameObject *walker, CoreVec3 walk);
#endif
