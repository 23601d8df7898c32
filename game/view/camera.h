// A player's camera, and what it points at, for the game's own parts.
#ifndef GAME_VIEW_CAMERA_H
#define GAME_VIEW_CAMERA_H
#include "game/view/director.h"

GameVantage game_vantage(Game *game, const GamePlayer *player); // As scripts see it: not shaken.
GameRay game_pointer_ray(Game *game, const GamePlayer *player, double range);

// Between these, searches cost the scripts nothing, and leave nothing that the next tick could
// notice.
void game_start_looking(Game *game);
void game_stop_looking(Game *game);
#endif
