// Warns of the buttons and axes in an input file that its game does not read.
#ifndef ENGINE_SESSION_INPUT_CHECK_H
#define ENGINE_SESSION_INPUT_CHECK_H
#include "core/base/host.h"
#include "game/input.h"
#include "gdl/game.h"

// Every window sends these two axes to every game. They are in degrees a tick, right and up.
#define ENGINE_LOOK_X "Mouse X"
#define ENGINE_LOOK_Y "Mouse Y"

// Each name gets one warning at most.
void engine_warn_of_unread_input(const CoreHost *host, const GameReplay *replay, const char *path,
                                 const GdlGame *game);
#endif
