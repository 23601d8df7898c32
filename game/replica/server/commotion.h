// The sounds and particles of the last round, for the guests that are near enough.
#ifndef GAME_REPLICA_SERVER_COMMOTION_H
#define GAME_REPLICA_SERVER_COMMOTION_H
#include "game/replica/forms/effects.h"

typedef struct {
    int64_t clock;
    int level;
    CoreVec3 position;
    double reach; // Infinite for a sound that is everywhere.
    GameEffect effect;
} GameOutburst;

// Starts as {0}, and `at` is its owner's to free.
typedef struct {
    GameOutburst *at; // Oldest first.
    int count, capacity;
} GameCommotion;

// Of a great many, some are left out.
void game_commotion_add(GameCommotion *commotion, int64_t clock, int level,
                        const GameEffect *effect);
void game_commotion_forget(GameCommotion *commotion, int64_t before);
// As many as fit in about so many bytes, the nearest before the rest, with their size first.
void game_commotion_write(const GameCommotion *commotion, int64_t since, int level, CoreVec3 viewer,
                          GameArchive *snapshot, GameArchive *scratch, size_t most);
#endif
