// Finds the nearest of a few places, such as the players'. They are sorted along the axis that they
// spread over most, so a search looks at those nearby and gives up on the rest.
#ifndef GAME_STATE_SPOTS_H
#define GAME_STATE_SPOTS_H
#include "core/math/cell.h"
#include "game/state/options.h"

typedef struct {
    CoreVec3 position;
    double key; // Along that axis.
    int id;
} GameSpot;

// Set `count` to 0, add the spots, and sort them.
typedef struct {
    GameSpot at[GAME_MAX_PLAYERS];
    int count, axis;
} GameSpots;

static inline void game_add_spot(GameSpots *spots, int id, CoreVec3 position) {
    spots->at[spots->count++] = (GameSpot){position, .id = id};
}
void game_sort_spots(GameSpots *spots);

typedef struct {
    int id;        // The lowest, of any that tie. -1 if there is none.
    double square; // Of its distance.
} GameNearestSpot;

GameNearestSpot game_nearest_spot(const GameSpots *spots, CoreVec3 point);
#endif
