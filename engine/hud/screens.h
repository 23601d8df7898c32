// A game's own widgets in a picture.
#ifndef ENGINE_HUD_SCREENS_H
#define ENGINE_HUD_SCREENS_H
#include "game/state/options.h"
#include "ui/widgets/icons.h"

UiIcons engine_game_icons(Game *game); // Its pictures, and the icons of what it defines.

// The player's layouts, and over them any screen that is open, as they look with nobody at them.
void engine_screens_draw(const UiBrush *brush, Game *game, int player);
#endif
