// The sounds and particles that a guest has predicted, so that the server's are not made as well.
#ifndef GAME_REPLICA_GUEST_ECHOES_H
#define GAME_REPLICA_GUEST_ECHOES_H
#include "game/replica/forms/effects.h"

enum { GAME_MAX_ECHOES = 128 };

// Starts as {0}.
typedef struct {
    struct {
        GameEffect effect;
        int64_t input;
    } at[GAME_MAX_ECHOES]; // Oldest first.
    int count;
} GameEchoes;

void game_echoes_add(GameEchoes *echoes, const GameEffect *effect, int64_t input);
void game_echoes_forget(GameEchoes *echoes, int64_t played); // Those that can no longer come.
// Reads a snapshot's effects, and makes those that are no echo.
void game_echoes_read(GameEchoes *echoes, GameArchive *archive, CoreCell anchor);
#endif
