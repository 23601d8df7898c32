// What lies behind the widgets that take input.
#ifndef GAME_SCREENS_TARGETS_H
#define GAME_SCREENS_TARGETS_H
#include "game/state/state.h"

#include <stdlib.h>

typedef struct {
    int widget, box; // In the list. The second is its parent, or -1.
    const GdlWidget *syntax;
    int values; // Where its tree's arguments start, among those of all targets.
    // Of a slot.
    GdlDatum holder, accepts;
    int slot;
    bool is_whole;
} GameWidgetTarget;

// Starts as {0}. Its values last until the next collection of garbage.
typedef struct {
    GameWidgetTarget *at;
    int count, capacity;
    struct {
        GdlDatum *at;
        int count, capacity;
    } values;
} GameWidgetTargets;

static inline void game_free_targets(GameWidgetTargets *targets) {
    free(targets->at);
    free(targets->values.at);
    *targets = (GameWidgetTargets){0};
}
#endif
