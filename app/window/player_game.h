// The frame loop's dealings with a game.
#ifndef APP_WINDOW_PLAYER_GAME_H
#define APP_WINDOW_PLAYER_GAME_H
#include "app/window/player_state.h"

void app_player_leave_level(void *context); // For EngineGameOptions. The context is the player.
bool app_player_follow_scene(AppPlayer *player, CoreError *error); // After a reload or a new level.
bool app_player_follow_level(AppPlayer *player, CoreError *error); // That, if it has left one.

// Steps the game. What its menu asks of the window is added to the events' input.
bool app_player_step_game(AppPlayer *player, AppWindowEvents *events, double seconds,
                          CoreError *error);
// Tells the devices who has the mouse and the letters now.
void app_player_choose_mode(AppPlayer *player, const AppInput *input);
#endif
