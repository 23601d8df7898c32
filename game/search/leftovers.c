// A restart keeps the objects that may be the player's. Those that were the game's after all show
// it by being spawned again, and must not double.
#include "game/paging/paging.h"
#include "game/search/search.h"

#define SAME_PLACE 0.9 // Becoming cells moves an object by up to half a cell on each axis.

static void list_leftovers(Game *game) {
    GameRoster *roster = &game->roster;
    if (roster->leftovers.is_fresh) return;
    roster->leftovers.is_fresh = true;
    roster->leftovers.count = 0;
    for (int i = 0; i < roster->objects.count; i++)
        if (roster->objects.at[i]->maker == GAME_MADE_BY_EITHER_EARLIER)
            game_has_memory(game, CORE_APPEND(roster->leftovers, roster->objects.at[i]->id));
}

// As a lift does. Only a spawn that is surely the game's reaches so far.
static bool may_have_strayed(const GameObject *leftover, const GameObject *newcomer) {
    return leftover->mind.routine && !leftover->fixture && newcomer->maker == GAME_MADE_BY_GAME;
}

// NULL if there is none.
static GameObject *find_double(Game *game, const GameObject *object) {
    game_page_in_within(game, &(GameSearch){object->position, SAME_PLACE,
                                            .kind = game_meaning(object->kind->name)});
    list_leftovers(game);
    GameObject *nearest = NULL;
    double least = INFINITY;
    for (int i = 0; i < game->roster.leftovers.count; i++) {
        GameObject *other = game_find(game, game->roster.leftovers.at[i]);
        if (!other || other->kind != object->kind || !game_is_placed(game, other) ||
            other->maker != GAME_MADE_BY_EITHER_EARLIER)
            continue;
        CoreVec3 gap = core_vec3_subtract(other->position, object->position);
        double distance = core_vec3_length(gap);
        if (distance >= least || (distance > SAME_PLACE && !may_have_strayed(other, object)))
            continue;
        least = distance;
        nearest = other;
    }
    return nearest;
}

GameObject *game_spawn_in_level(Game *game, const GameKind *kind, CoreVec3 position,
                                GdlDatum sender, GdlDatum value) {
    GameObject *object = game_spawn(game, kind, game->level, position, sender, value);
    bool may_double = object && game->paging.restarts && object->maker != GAME_MADE_BY_PLAYER;
    GameObject *leftover = may_double ? find_double(game, object) : NULL;
    if (leftover) game_remove(game, leftover);
    return object;
}
