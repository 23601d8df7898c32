// Routes for walkers: round obstacles, up steps and down safe drops, by land rather than water.
#ifndef GAME_PHYSICS_PATH_H
#define GAME_PHYSICS_PATH_H
#include "game/physics/crowd.h"

enum {
    GAME_MAX_DROP = 3,          // The furthest that a route falls, in cells.
    GAME_MAX_PATH_PLACES = 8192 // The most places that a search can keep.
};

// Scratch space: nothing in it affects the next search, so there is nothing to save.
typedef struct GamePathfinder GamePathfinder;

GamePathfinder *game_pathfinder_create(void);         // NULL when out of memory.
void game_pathfinder_destroy(GamePathfinder *finder); // Accepts NULL.
// How many places all searches have reached, to charge to a budget of work.
uint64_t game_pathfinder_work(const GamePathfinder *finder);

// Boxes of cells that will open for the walker, such as shut doors.
typedef struct {
    const CoreBox *at;
    int count;
} GamePassages;

typedef struct {
    GameTerrain *terrain;
    GameBodies bodies; // The static ones are obstacles. May be empty.
    const GameBody *walker;
    CoreVec3 goal; // For its feet. In the air or underground, it means the ground nearest to that.
    double reach;  // How near is near enough, horizontally.
    GamePassages passages;
} GameJourney;

// A place is the lowest corner of the whole cells that the walker needs there.
typedef struct {
    const CoreCell *places; // From the start, each next to the last. Valid until the next search.
    uint32_t count;         // 0 if the walker has nowhere to stand.
    bool is_complete;       // If not, it ends at the place found nearest to the goal.
} GamePath;

// A* that reaches at most `max_places` places.
GamePath game_path_find(GamePathfinder *finder, const GameJourney *journey, uint32_t max_places);
// Where the walker's position is, at a place.
CoreVec3 game_path_position(const GameBody *walker, CoreCell place);
#endif
