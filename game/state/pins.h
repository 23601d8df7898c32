// Finds the nearest of a few places, such as the players'. They are sorted along the axis that they
// spread over most, so a search looks at those nearby and gives up on the rest.
#ifndef GAME_STATE_PINS_H
#define GAME_STATE_PINS_H
#include "core/math/cell.h"
#include "game/state/options.h"

typedef struct {
    CoreVec3 position;
    double key; // Along that axis.
    int id;
} GamePin;

// Set `count` to 0, add the pins, and sort them.
typedef struct {
    GamePin at[GAME_MAX_PLAYERS];
    int count, axis;
} GamePins;

static inline void game_add_pin(GamePins *pins, int id, CoreVec3 position) {
    pins->at[pins->count++] = (GamePin){position, .id = id};
}
void game_sort_pins(GamePins *pins);

typedef struct {
    int id;        // The lowest, of any that tie. -1 if there is none.
    double square; // Of its distance.
} GameNearestPin;

GameNearestPin game_nearest_pin(const GamePins *pins, CoreVec3 point);
#endif
