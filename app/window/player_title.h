// The frame loop's dealings with a game's face.
#ifndef APP_WINDOW_PLAYER_TITLE_H
#define APP_WINDOW_PLAYER_TITLE_H
#include "app/window/player_state.h"

void app_player_show_icon(const AppPlayer *player); // The game's, as the window's.
// Takes from the input what is the title screen's, and adds the wish to quit once that is over.
void app_player_step_title(AppPlayer *player, AppInput *input, double seconds);
#endif
