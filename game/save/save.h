// The saved form of a game. It names kinds and trees by their names, and levels by their keys, so
// it outlives changes to the game's text.
#ifndef GAME_SAVE_SAVE_H
#define GAME_SAVE_SAVE_H
#include "game/state/options.h"

enum { GAME_SAVE_VERSION = 1 };

// Into a game that has its catalog and nothing else. Its level stays -1 if the saved one is gone.
bool game_load(Game *game, const uint8_t *bytes, size_t size, CoreError *error);

// Writes the records that have changed, and gives all else but the cells, in the same bytes on
// every platform. Free with core_bytes_free.
bool game_save(Game *game, CoreBytes *saved, CoreError *error);
// Of all that is saved, and of the edits.
bool game_state_hash(Game *game, uint64_t *hash, CoreError *error);
#endif
