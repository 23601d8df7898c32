// A game that was written for one player tells its news from the level's rules, to `Player`. In
// company, all who are in the level should have it.
#ifndef GAME_CALLS_AUDIENCE_H
#define GAME_CALLS_AUDIENCE_H
#include "game/calls/calls.h"

// Does an action whose receiver is a player. If the level calls it on a bare `Player`, and no
// player set that off, it is done for each one there.
GdlResults game_tell_audience(GdlMachine *machine, const GdlDatum *arguments, GdlAction *action);

// Defines such an action, named NAME_for_audience.
#define GAME_FOR_AUDIENCE(name)                                                                    \
    static GdlResults name##_for_audience(GdlMachine *machine, const GdlDatum *arguments) {        \
        return game_tell_audience(machine, arguments, name);                                       \
    }
#endif
