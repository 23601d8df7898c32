// The land round the player from above, with the markers on it.
#ifndef ENGINE_HUD_MINIMAP_H
#define ENGINE_HUD_MINIMAP_H
#include "engine/hud/canvas.h"

UiPoint engine_minimap_size(const EnginePen *pen);
void engine_minimap_draw(const EnginePen *pen, UiArea area);
#endif
