#include "engine/hud/screens.h"

#include "engine/hud/caches.h"
#include "game/state/state.h"

static void draw_icon(void *context, const UiBrush *brush, const char *name, UiArea area,
                      double opacity) {
    Game *game = context;
    const CoreImage *picture = gdl_game_picture(game->options.definition, name);
    if (picture)
        ui_picture_draw(brush, picture, area, opacity);
    else
        (void)engine_icon_draw(brush, game, name, area, opacity);
}

UiIcons engine_game_icons(Game *game) { return (UiIcons){draw_icon, game}; }
