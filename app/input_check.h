// Warns of the buttons and axes in an input file that its game does not read.
#ifndef APP_INPUT_CHECK_H
#define APP_INPUT_CHECK_H
#include "game/input.h"
#include "gdl/game.h"

// Every window sends these two axes to every game. They are in degrees a tick, right and up.
#define APP_LOOK_X "Mouse X"
#define APP_LOOK_Y "Mouse Y"

// Each name gets one warning at most.
void app_warn_of_unread_input(const GameReplay *replay, const char *path, const GdlGame *game);
#endif
