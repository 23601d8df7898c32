// Walks a body to a goal, which may move: straight when it can, and by a search when it is blocked.
#ifndef GAME_PHYSICS_STEERING_H
#define GAME_PHYSICS_STEERING_H
#include "game/physics/path.h"

enum { GAME_STEERING_CORNERS = 8 };

// Starts as {0}. It is all int32_t, with no padding, and any values are safe to load.
typedef struct {
    CoreCell corners[GAME_STEERING_CORNERS]; // The route ahead, with the next corner last.
    CoreCell goal;                           // What the last search aimed for.
    int32_t corner_count;
    int32_t has_more;      // The route goes on past these corners.
    int32_t closest;       // To the next corner so far, in 256ths of a cell.
    int32_t stalled_steps; // In a row, without progress.
    int32_t rest_steps;    // Until it may search again, after a search that led nowhere.
    int32_t dodges;        // Its stalls since it last arrived. It tries another way at each.
} GameSteering;

typedef enum {
    GAME_WALKING,
    GAME_ARRIVED,
    GAME_NO_WAY, // It is as near as it can get. Calling again tries again now and then.
} GameProgress;

// Call once a step, and give *walk, which is level, to the walker. `speed` is above 0.
GameProgress game_steer(GameSteering *steering, GamePathfinder *finder, const GameJourney *journey,
                        double speed, CoreVec3 *walk);
#endif
