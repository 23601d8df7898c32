#include "game/state/pins.h"

#include <math.h>

static double spread_along(const GamePins *pins, int axis) {
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < pins->count; i++) {
        const double at = pins->at[i].position.at[axis];
        low = at < low ? at : low;
        high = at > high ? at : high;
    }
    return high - low;
}

void game_sort_pins(GamePins *pins) {
    pins->axis = spread_along(pins, 2) > spread_along(pins, 0) ? 2 : 0;
    for (int i = 0; i < pins->count; i++) {
        GamePin pin = pins->at[i];
        pin.key = pin.position.at[pins->axis];
        int place = i;
        for (; place > 0 && pins->at[place - 1].key > pin.key; place--)
            pins->at[place] = pins->at[place - 1];
        pins->at[place] = pin;
    }
}

// False if neither it nor any beyond it can be as near.
static inline bool consider(const GamePin *pin, CoreVec3 point, double key, GameNearestPin *best) {
    if ((pin->key - key) * (pin->key - key) > best->square) return false;
    const CoreVec3 gap = core_vec3_subtract(pin->position, point);
    const double square = core_vec3_dot(gap, gap);
    if (square < best->square || (square == best->square && pin->id < best->id) || best->id < 0)
        *best = (GameNearestPin){pin->id, square};
    return true;
}

GameNearestPin game_nearest_pin(const GamePins *pins, CoreVec3 point) {
    const double key = point.at[pins->axis];
    int first = 0;
    for (int left = pins->count; left > 1; left -= left / 2)
        first += pins->at[first + left / 2].key <= key ? left / 2 : 0;
    GameNearestPin best = {-1, INFINITY};
    for (int down = pins->count ? first : -1, up = first + 1; down >= 0 || up < pins->count;) {
        if (down >= 0) down = consider(&pins->at[down], point, key, &best) ? down - 1 : -1;
        if (up < pins->count)
            up = consider(&pins->at[up], point, key, &best) ? up + 1 : pins->count;
    }
    return best;
}
