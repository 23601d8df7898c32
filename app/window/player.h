// The frame loop: takes input from the window, steps the game, the explorer and the editor, has
// the scene saved and reloaded, and draws what has changed.
#ifndef APP_WINDOW_PLAYER_H
#define APP_WINDOW_PLAYER_H
#include "app/window/player_game.h"

// Runs until the user quits, and saves, however it ends. The keeper's scene may be replaced.
bool app_player_run(AppPlayer *player, AppWindow *window, CoreError *error);
#endif
