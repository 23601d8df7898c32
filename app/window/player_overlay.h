// All that the window lays over the picture. It is drawn on the CPU, whatever drew the picture.
#ifndef APP_WINDOW_PLAYER_OVERLAY_H
#define APP_WINDOW_PLAYER_OVERLAY_H
#include "app/window/player_state.h"

void app_player_draw_overlay(AppPlayer *player, const UiSurface *surface);
#endif
