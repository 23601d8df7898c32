#ifndef GAME_VIEW_HOTBAR_H
#define GAME_VIEW_HOTBAR_H
#include "game/hud/display.h"

// Gives the HUD the holder's first stacks, and the hotbar the title of the one in hand. The holder
// may be NULL.
void game_fill_hotbar(Game *game, const GameObject *holder, GameHudItem *hotbar, GameHud *hud);
#endif
