// A game's values, for tools that report them. All last until the next tick.
#ifndef GAME_INSPECT_H
#define GAME_INSPECT_H
#include "game/object.h"

GameAttributes game_object_attributes(const Game *game, GameId id); // Empty if it is gone.
GameAttributes game_level_attributes(const Game *game);

int game_slot_count(const Game *game);
GameId game_slot(const Game *game, int index, const char **name);
#endif
