// What the landscape has spawned, so that it gives each object once, and gives those that a change
// to the text adds. Failures stop the game.
#ifndef GAME_RECORDS_LEDGER_H
#define GAME_RECORDS_LEDGER_H
#include "game/state/state.h"

typedef enum {
    GAME_CHUNK_NEW,
    GAME_CHUNK_VISITED, // Perhaps under another text.
    GAME_CHUNK_DONE,
} GameChunkState;

// Both are for the level at hand. A chunk is named by its lowest corner.
GameChunkState game_chunk_state(Game *game, CoreCell chunk);
// Calls `spawn` for each of the chunk's spawns that is yet to be given. If that returns false, so
// does this, and the rest wait for another call.
bool game_populate_chunk(Game *game, CoreCell chunk, GdlSpawnVisitor *spawn, void *context);

// Enters all that this landscape has in the chunk, and spawns nothing.
void game_mark_chunk_populated(Game *game, const GdlString *level, GdlSpawnFinder *finder,
                               CoreCell chunk);
#endif
