// Routes for walkers: round obstacles, up steps and down safe drops, by land rather than water.
#ifndef GAME_PHYSICS_PATH_H
#define GAME_PHYSICS_PATH_H
#include "game/physics/walker.h"

// Scratch space: nothing in it affects the next search, so there is nothing to save.
typedef struct GamePathfinder GamePathfinder;

GamePathfinder *game_pathfinder_create(void);         // NULL when out of memory.
void game_pathfinder_destroy(GamePathfinder *finder); // Accepts NULL.
// How many places all searches have reached, to charge to a budget of work.
uint64_t game_pathfinder_work(const GamePathfinder *finder);

// A place is the lowest corner of the whole cells that the walker needs there.
typedef struct {
    const CoreCell *places; // From the start, each next to the last. Valid until the next search.
    uint32_t count;         // 0 if the walker has nowhere to stand.
    bool is_complete;       // If not, it ends at the place found nearest to the goal.
} GamePath;

// A* that reaches at most `max_places` places.
GamePath game_path_find(GamePathfinder *finder, const GameJourney *journey, uint32_t max_places);
#endif
