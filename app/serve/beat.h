// Keeps a loop's ticks to real time.
#ifndef APP_SERVE_BEAT_H
#define APP_SERVE_BEAT_H
#include "game/state/options.h"

// Time beyond this is let go, and not made up in a rush, which the other side could not follow.
#define APP_MOST_LATENESS 0.25

// Is a tick due? If so, `due` moves on to the next one's time. None is while the game is not going.
static inline bool app_take_beat(double *due, double now, bool is_going) {
    if (!is_going || now - *due > APP_MOST_LATENESS) *due = now;
    if (!is_going || now < *due) return false;
    *due += GAME_TICK_SECONDS;
    return true;
}
#endif
