// The frame loop's side of the deputy, which it has for as long as it hosts.
#ifndef APP_WINDOW_PLAYER_HOSTING_H
#define APP_WINDOW_PLAYER_HOSTING_H
#include "app/window/player_state.h"

bool app_player_follow_hosting(AppPlayer *player, CoreError *error); // Starts or stops it.
void app_player_stop_deputy(AppPlayer *player);

// Both do nothing without it.

// Makes what the game gave for a picture outlast its next ticks.
bool app_player_steady_scene(AppPlayer *player, RenderScene *scene, CoreError *error);
void app_player_date_hud(const AppPlayer *player, EngineHudView *view); // To go over that picture.
#endif
