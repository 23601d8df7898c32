// Where the paged objects of each level are: a tree of cubes, which counts each kind in each.
// Failures stop the game. Kinds that the text lacks are never found.
#ifndef GAME_RECORDS_INDEX_H
#define GAME_RECORDS_INDEX_H
#include "game/records/packed.h"
#include "game/records/records.h"

bool game_index_paged(Game *game, const GamePacked *packed);
bool game_unindex_paged(Game *game, const GamePacked *packed);

// In the level at hand.
typedef struct {
    CoreVec3 centre;
    double radius;
    double sight;            // An object is also found within this many times its size.
    const GameMeaning *kind; // NULL for all.
    int64_t work;            // Is added to: about a step for each.
} GamePagedSearch;

int64_t game_count_paged(Game *game, GamePagedSearch *search);
bool game_list_paged(Game *game, GamePagedSearch *search, GameNumbers *numbers); // Adds to them.
uint32_t game_nearest_paged(Game *game, GamePagedSearch *search);                // 0 for none.

double game_paging_reach(const GameKind *kind, double radius, double sight); // Of such a search.
#endif
