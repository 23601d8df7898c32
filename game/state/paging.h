// What a game keeps of the land that is out of memory. See docs/world-format.md.
#ifndef GAME_STATE_PAGING_H
#define GAME_STATE_PAGING_H
#include "game/state/object.h"

enum { GAME_RECORD_CHAINS = 1024, GAME_MOST_CROWDING = 10 };

typedef struct GameRecord GameRecord;

typedef struct {
    // Saved.
    uint64_t hash;      // The sum of those of all records, as the host has them.
    int64_t count;      // Of objects that are paged out.
    int64_t next_sweep; // With this many sleepers in memory, the far ones are paged out.
    int32_t crowding;   // Halves the distance at which sleepers stay in memory, so many times.
    int32_t restarts;   // A ledger from before the last restart counts as empty.
    // The last review woke objects this near to each player's focus. 0 if there was none in this
    // level.
    double reach;

    GameRecord *chains[GAME_RECORD_CHAINS];
    int record_count;
    bool is_sealed;  // Searches leave out what is paged out, so that they change nothing.
    bool has_failed; // Part way, so the records and the objects may not agree.
    CoreError failure;
} GamePaging;

typedef struct {
    uint32_t *at;
    int count, capacity;
} GameNumbers;
#endif
