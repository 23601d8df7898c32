// The things that one guest knows of, and what it is next told of them. The further a thing is, the
// less often, and all distances shrink while the news does not fit.
#ifndef GAME_REPLICA_SERVER_INTEREST_H
#define GAME_REPLICA_SERVER_INTEREST_H
#include "game/replica/server/census.h"

typedef struct {
    GameThing *thing;
    GameThingKey key;
    // The rounds as of which the guest has each. 0 until it is first told.
    int64_t placement, looks, attributes;
    bool is_at_rest; // It has been told so.
    bool is_due;     // For this round's snapshot.
} GameAcquaintance;

// Starts as {0}.
typedef struct {
    GameAcquaintance *at; // By key.
    int count, capacity;
    int next;           // Where the last snapshot ran out of room.
    double close_range; // Things this near are in every snapshot.
    // Bytes of records, of new things and of known ones. Each round pays off some.
    int64_t meeting_debt, news_debt;
    int64_t reviewed; // A round, or 0.
    CoreVec3 reviewed_at;
} GameInterest;

typedef struct {
    int level;
    CoreVec3 position;
    double sight;
    uint32_t own; // The number of its object.
} GameOutlook;

void game_interest_free(GameInterest *interest); // It is {0} again.
// Finds the things that have come near. False when out of memory.
bool game_interest_review(GameInterest *interest, GameCensus *census, Game *game,
                          GameOutlook outlook);
// Writes the records of this round, and lets go of the things that have gone.
void game_interest_write_records(GameInterest *interest, int64_t round, GameOutlook outlook,
                                 GameArchive *batch);
// Then the placements of those that move, ending before `end` bytes of the snapshot.
void game_interest_write_motion(GameInterest *interest, int64_t round, CoreCell anchor,
                                GameArchive *snapshot, size_t end);
#endif
