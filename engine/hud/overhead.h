// Bars, labels and markers. Those of one object stack up over it, and near ones cover far ones.
#ifndef ENGINE_HUD_OVERHEAD_H
#define ENGINE_HUD_OVERHEAD_H
#include "engine/hud/layout.h"

void engine_overhead_draw(const EngineCanvas *canvas, const EngineHudLayout *layout);
#endif
