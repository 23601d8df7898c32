// Plays a click, or other input for a screen, between ticks.
#ifndef GAME_SCREENS_INPUT_H
#define GAME_SCREENS_INPUT_H
#include "game/state/input_event.h"
#include "game/state/state.h"

// What does not fit the screen as it is now changes nothing. Events are left to be delivered.
void game_play_screen_input(Game *game, GamePlayer *player, const GameInputEvent *event);
#endif
