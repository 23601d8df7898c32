// What a player's screens show, and whether they would take some input. None of these changes the
// game. They are for between ticks. `number` is the player's.
#ifndef GAME_SCREENS_SCREENS_H
#define GAME_SCREENS_SCREENS_H
#include "core/base/widgets.h"
#include "game/state/input_event.h"
#include "game/state/options.h"

// Each is worked out at most once for a tick or an input, and lasts until the next.
const CoreWidgets *game_screen(Game *game, int number);  // NULL if none is open.
const CoreWidgets *game_layouts(Game *game, int number); // All that are always shown. Never NULL.

// Then game_tick only reads the button that closes the screen, and game_ticks stands still.
bool game_is_paused(Game *game);

// For a replica: from now on, the first two give what these last read. A list with no name is no
// open screen. False if the bytes are malformed, or there is no such player.
bool game_read_screen(Game *game, int number, CoreByteReader *reader);
bool game_read_layouts(Game *game, int number, CoreByteReader *reader);

// False, with the reason, if the event names nothing on the screen that could take it.
bool game_check_screen_input(Game *game, const GameInputEvent *event, CoreError *error);
#endif
