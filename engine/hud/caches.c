#include "engine/hud/caches.h"

#include "game/state/facts.h"

#include <stdlib.h>

static void destroy(void *at) {
    EngineHudCaches *caches = at;
    engine_icons_free(&caches->icons);
    free(caches->chart);
    free(caches);
}

EngineHudCaches *engine_hud_caches(Game *game) {
    GameKeepsake *keepsake = game_keepsake(game);
    if (!keepsake->at) *keepsake = (GameKeepsake){calloc(1, sizeof(EngineHudCaches)), destroy};
    return keepsake->at;
}

bool engine_icon_draw(const UiBrush *brush, Game *game, const char *kind, UiArea area,
                      double opacity) {
    EngineHudCaches *caches = engine_hud_caches(game);
    return caches && engine_named_icon_draw(brush, &caches->icons, game, kind, area, opacity);
}
