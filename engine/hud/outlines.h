// Lines along the edges of cells and objects. They are laid over the picture, so they are the same
// with any renderer, and rays of their own find which parts are hidden.
#ifndef ENGINE_HUD_OUTLINES_H
#define ENGINE_HUD_OUTLINES_H
#include "engine/hud/canvas.h"

void engine_outlines_draw(const EngineCanvas *canvas);
#endif
