// The frame loop's dealings with other players: the link, the chat and the card of players.
#ifndef APP_WINDOW_PLAYER_COMPANY_H
#define APP_WINDOW_PLAYER_COMPANY_H
#include "app/window/player_game.h"

// Round the loop. Ending tells a host's guests, so save afterwards.
void app_player_begin_company(AppPlayer *player);
void app_player_end_company(AppPlayer *player);

// First in each frame. False if a guest can play no more: its scene may be gone.
bool app_player_poll_company(AppPlayer *player);
// Before the game's step. It takes what it uses out of the input.
void app_player_step_company(AppPlayer *player, AppInput *input, double seconds);

void app_player_write_company_help(const AppPlayer *player, UiPanel *panel);
#endif
