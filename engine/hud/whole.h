// The player's HUD, layouts, open screen and pointer, as they look with nobody at them.
#ifndef ENGINE_HUD_WHOLE_H
#define ENGINE_HUD_WHOLE_H
#include "engine/hud/view.h"

void engine_hud_draw_with_screens(const UiBrush *brush, EngineHudView view);
#endif
