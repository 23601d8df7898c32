// Turns screens into lists of widgets, as they are now for one player.
#ifndef GAME_SCREENS_RESOLVE_H
#define GAME_SCREENS_RESOLVE_H
#include "game/screens/targets.h"

// Replaces the list with the screen, or with the player's layouts if that is NULL. So are `targets`
// listed, unless they are NULL.
void game_resolve_screen(Game *game, const GamePlayer *viewer, const GameOpenScreen *screen,
                         CoreWidgets *list, GameWidgetTargets *targets);
#endif
