// A row of slots, under the title of what is in hand.
#ifndef ENGINE_HUD_HOTBAR_H
#define ENGINE_HUD_HOTBAR_H
#include "engine/hud/canvas.h"

UiPoint engine_hotbar_size(const EnginePen *pen);
void engine_hotbar_draw(const EnginePen *pen, UiArea area);
#endif
