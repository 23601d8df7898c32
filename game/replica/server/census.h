// The things that any guest knows of. Each is looked at and written once a round, however many
// guests are told of it.
#ifndef GAME_REPLICA_SERVER_CENSUS_H
#define GAME_REPLICA_SERVER_CENSUS_H
#include "game/replica/forms/things.h"

typedef struct {
    GameThingKey key;
    int level;
    bool is_gone, is_player;
    bool is_wall; // Its placement is always fine, since players are predicted against it.
    // The rounds in which each last changed.
    int64_t moved, looks_changed, attributes_changed;
    GamePlacement placement; // As of `moved`.
    GamePlacement exact;
    CoreBytes looks, attributes;
    CoreBytes
        looks_delta; // Against those that it had from the round `older_looks`, if that is not 0.
    int64_t older_looks;

    int watchers; // It is freed once it has none.
    GameId id;
    const void *model; // Of a clump, which has no id. With its age, this tells it from others.
    int32_t age, cell_count;
} GameThing;

typedef struct {
    GameThing **at;
    int count, capacity;
} GameThings;

// An object that a guest may come to know of.
typedef struct {
    GameId id;
    int level;
    bool is_player;
    CoreVec3 position;
} GameWhereabouts;

enum { GAME_REVIEW_ROUNDS = 8 };

// Starts as {0}.
typedef struct {
    int64_t round; // From 1.
    GameThings objects, clumps;
    GameThings by_slot;
    GameThingKey last_clump;
    // All that were in memory up to GAME_REVIEW_ROUNDS ago, and those that have spawned since.
    struct {
        GameWhereabouts *at;
        int count, capacity;
    } places;
    int first_newcomer; // From this place on, they spawned in this round.
    uint32_t last_number;
    GameArchive scratch, delta;
} GameCensus;

void game_census_free(GameCensus *census); // It is {0} again.
// Begins a round. With `is_thorough`, the places are all fresh. False when out of memory.
bool game_census_take(GameCensus *census, Game *game, GameMaterials *materials, bool is_thorough);
// The caller may count itself among its watchers. NULL if it is gone, or out of memory.
GameThing *game_census_find(GameCensus *census, Game *game, GameId id);
#endif
