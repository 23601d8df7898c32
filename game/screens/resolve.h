// Turns screens into lists of widgets, as they are now for one player.
#ifndef GAME_SCREENS_RESOLVE_H
#define GAME_SCREENS_RESOLVE_H
#include "game/state/state.h"

// What lies behind a widget that takes input.
typedef struct {
    int widget, box; // In the list. The second is its parent, or -1.
    const GdlWidget *syntax;
    int values; // Where its tree's arguments start, among those of all targets.
    // Of a slot.
    GdlDatum holder, accepts;
    int slot;
    bool is_whole;
} GameTarget;

// Starts as {0}. Its values last until the next collection of garbage.
typedef struct {
    GameTarget *at;
    int count, capacity;
    struct {
        GdlDatum *at;
        int count, capacity;
    } values;
} GameTargets;

void game_free_targets(GameTargets *targets);

// Replaces the list with the screen, or with the player's layouts if that is NULL. So are `targets`
// listed, unless they are NULL.
void game_resolve_screen(Game *game, const GamePlayer *viewer, const GameOpenScreen *screen,
                         CoreWidgets *list, GameTargets *targets);
#endif
