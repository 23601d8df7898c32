// A game's own widgets in a picture.
#ifndef ENGINE_HUD_SCREENS_H
#define ENGINE_HUD_SCREENS_H
#include "engine/hud/view.h"
#include "game/state/options.h"
#include "ui/widgets/icons.h"

UiIcons engine_game_icons(Game *game); // Its pictures, and the icons of what it defines.

// The player's HUD, layouts, open screen and pointer, as they look with nobody at them.
void engine_hud_draw_with_screens(const UiBrush *brush, EngineHudView view);
#endif
