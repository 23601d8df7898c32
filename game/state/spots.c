#include "game/state/spots.h"

#include <math.h>

static double spread_along(const GameSpots *spots, int axis) {
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < spots->count; i++) {
        const double at = spots->at[i].position.at[axis];
        low = at < low ? at : low;
        high = at > high ? at : high;
    }
    return high - low;
}

void game_sort_spots(GameSpots *spots) {
    spots->axis = spread_along(spots, 2) > spread_along(spots, 0) ? 2 : 0;
    for (int i = 0; i < spots->count; i++) {
        GameSpot spot = spots->at[i];
        spot.key = spot.position.at[spots->axis];
        int place = i;
        for (; place > 0 && spots->at[place - 1].key > spot.key; place--)
            spots->at[place] = spots->at[place - 1];
        spots->at[place] = spot;
    }
}

// False if neither it nor any beyond it can be as near.
static inline bool consider(const GameSpot *spot, CoreVec3 point, double key,
                            GameNearestSpot *best) {
    if ((spot->key - key) * (spot->key - key) > best->square) return false;
    const CoreVec3 gap = core_vec3_subtract(spot->position, point);
    const double square = core_vec3_dot(gap, gap);
    if (square < best->square || (square == best->square && spot->id < best->id) || best->id < 0)
        *best = (GameNearestSpot){spot->id, square};
    return true;
}

GameNearestSpot game_nearest_spot(const GameSpots *spots, CoreVec3 point) {
    const double key = point.at[spots->axis];
    int first = 0;
    for (int left = spots->count; left > 1; left -= left / 2)
        first += spots->at[first + left / 2].key <= key ? left / 2 : 0;
    GameNearestSpot best = {-1, INFINITY};
    for (int down = spots->count ? first : -1, up = first + 1; down >= 0 || up < spots->count;) {
        if (down >= 0) down = consider(&spots->at[down], point, key, &best) ? down - 1 : -1;
        if (up < spots->count)
            up = consider(&spots->at[up], point, key, &best) ? up + 1 : spots->count;
    }
    return best;
}
