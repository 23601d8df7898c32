// The pictures in a game's own widgets.
#ifndef ENGINE_HUD_SCREENS_H
#define ENGINE_HUD_SCREENS_H
#include "game/state/options.h"
#include "ui/widgets/icons.h"

UiIcons engine_game_icons(Game *game); // Its pictures, and the icons of what it defines.
#endif
