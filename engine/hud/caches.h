// What the HUD keeps from frame to frame. It lives and dies with its game.
#ifndef ENGINE_HUD_CACHES_H
#define ENGINE_HUD_CACHES_H
#include "core/cells/shape_edges.h"
#include "engine/hud/chart.h"
#include "engine/hud/icons.h"

typedef struct {
    EngineIcons icons;
    EngineChart *chart; // NULL until there is a minimap.
    const GdlLevel *charted_level;
    CoreEdges edges; // Of the shape that was last outlined.
    const CoreGeometry *outlined;
} EngineHudCaches;

EngineHudCaches *engine_hud_caches(Game *game); // NULL when out of memory.

// engine_named_icon_draw, with the game's own icons.
bool engine_icon_draw(const UiBrush *brush, Game *game, const char *kind, UiArea area,
                      double opacity);
#endif
