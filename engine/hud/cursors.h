// The crosshair, with its mark of a hit, and the pointer.
#ifndef ENGINE_HUD_CURSORS_H
#define ENGINE_HUD_CURSORS_H
#include "engine/hud/canvas.h"

void engine_crosshair_draw(const EngineCanvas *canvas);
void engine_pointer_draw(const EngineCanvas *canvas);
#endif
