// A game's values, for tools that report them. All last until the next tick.
#ifndef GAME_INSPECT_H
#define GAME_INSPECT_H
#include "game/game.h"
#include "game/state/object.h"

GameAttributes game_level_attributes(const Game *game);

// The number of the object that a value refers to, or 0 if it is gone or unseen.
uint32_t game_number_in_value(Game *game, const GdlDatum *value);

// All of this level's objects, in memory or not.
int64_t game_level_population(Game *game);
// Visits them in order of spawning, one in memory at a time, until `visit` returns false.
typedef bool GameObjectVisitor(void *context, const GameObjectInfo *info,
                               GameAttributes attributes);
bool game_visit_objects(Game *game, GameObjectVisitor *visit, void *context, CoreError *error);
// Likewise for one, in any level, if there is such an object.
bool game_visit_object(Game *game, uint32_t number, GameObjectVisitor *visit, void *context,
                       CoreError *error);
int game_awake_count(const Game *game); // In this level.

// Of a player who is playing.
int game_slot_count(const Game *game, int player);
GameId game_slot(const Game *game, int player, int index, const char **name);
#endif
