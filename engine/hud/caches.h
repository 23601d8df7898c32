// What the HUD keeps from frame to frame. It lives and dies with its game.
#ifndef ENGINE_HUD_CACHES_H
#define ENGINE_HUD_CACHES_H
#include "engine/hud/icons.h"

typedef struct {
    EngineIcons icons;
} EngineHudCaches;

EngineHudCaches *engine_hud_caches(Game *game); // NULL when out of memory.

// engine_named_icon_draw, with the game's own icons.
bool engine_icon_draw(const UiBrush *brush, Game *game, const char *kind, UiArea area,
                      double opacity);
#endif
