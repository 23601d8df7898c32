// Looks at a game's objects, without paging any in.
#ifndef TESTS_SUPPORT_OBJECTS_H
#define TESTS_SUPPORT_OBJECTS_H
#include "game/inspect.h"
#include "game/state/state.h"

// This level's objects that are in memory, in order of spawning. Carried items are not in it.
static inline int game_object_count(const Game *game) { return game->roster.placed.count; }

static inline GameId game_object_at(const Game *game, int index) {
    return game->roster.placed.at[index]->id;
}

// Empty if it is gone.
static inline GameAttributes game_object_attributes(const Game *game, GameId id) {
    const GameObject *object = game_find(game, id);
    return object ? object->attributes : (GameAttributes){0};
}
#endif
