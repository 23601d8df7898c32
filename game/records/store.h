// Objects that are out of memory, in pages by their numbers. Failures stop the game.
#ifndef GAME_RECORDS_STORE_H
#define GAME_RECORDS_STORE_H
#include "game/records/packed.h"
#include "game/records/records.h"

enum { GAME_OBJECTS_PER_PAGE = 128 };

// Takes over the object's bytes, whether or not it succeeds.
bool game_store_put(Game *game, GamePacked packed);
// NULL if it is not there. It lasts until records are released. Its bytes may be added to.
GamePacked *game_store_find(Game *game, uint32_t number);
GamePacked *game_store_find_to_change(Game *game, uint32_t number);
// The caller frees its bytes. False if it is not there.
bool game_store_take(Game *game, uint32_t number, GamePacked *packed);
void game_store_drop(Game *game, uint32_t number);
// Each, newest first. `visit` may change or drop the one that it is given.
void game_store_visit(Game *game, void (*visit)(Game *game, const GamePacked *found));
#endif
