// Finds points near a point. Clear it and add every point again each tick: both take linear time.
// An answer depends only on the set of points, never on the order in which they were added.
#ifndef GAME_PHYSICS_INDEX_H
#define GAME_PHYSICS_INDEX_H
#include "core/math/cell.h"

// Kinds are small numbers, from 0: the index keeps a table as long as the greatest.
enum { GAME_ANY_KIND = -1, GAME_MAX_KINDS = 1 << 16 };

typedef struct GameIndex GameIndex;

GameIndex *game_index_create(void);        // NULL when out of memory.
void game_index_destroy(GameIndex *index); // Accepts NULL.
void game_index_clear(GameIndex *index);
// May be called between queries. False when out of memory; queries never allocate.
bool game_index_add(GameIndex *index, uint32_t id, int32_t kind, CoreVec3 position);
// Of a point that was added. It is quickest if ids were added in rising order. False if there is
// no such point.
bool game_index_move(GameIndex *index, uint32_t id, int32_t kind, CoreVec3 position);

typedef struct {
    CoreVec3 centre;
    double radius; // A point at exactly this distance counts. May be infinite.
    int32_t kind;
    // If not NULL, a further test, such as "not myself". It must not use the index.
    bool (*accepts)(void *context, uint32_t id);
    void *context;
} GameQuery;

// Of points equally near, the one with the lowest id. False if there is none.
bool game_index_nearest(GameIndex *index, const GameQuery *query, uint32_t *id);
// Also sets the points' mean position, if `centroid` is not NULL and there are any.
uint32_t game_index_count(GameIndex *index, const GameQuery *query, CoreVec3 *centroid);
// In order of id. Valid until the next call on the index.
const uint32_t *game_index_within(GameIndex *index, const GameQuery *query, uint32_t *count);

// Calls `visit` for each point, with its squared distance, until it returns false. Unlike the
// answers above, the order depends on how the points were added.
typedef bool GameVisitor(void *context, uint32_t id, CoreVec3 offset, double distance_squared);
void game_index_visit(GameIndex *index, const GameQuery *query, GameVisitor *visit, void *context);

// How many points all queries have looked at. When thousands stand in one place, each query there
// looks at them all, so charge this to a budget of work.
uint64_t game_index_work(const GameIndex *index);
#endif
