#include "engine/hud/screens.h"

#include "core/base/widget_keys.h"
#include "engine/hud/caches.h"
#include "game/screens/screens.h"
#include "game/state/state.h"
#include "ui/widgets/look.h"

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

static void draw_list(const UiBrush *brush, Game *game, const CoreWidgets *list) {
    CoreWidgets copy = {0};
    (void)ui_widgets_draw(brush, core_widgets_with_keys(list, (CoreKeyNamer){0}, &copy),
                          engine_game_icons(game));
    core_widgets_free(&copy);
}

void engine_screens_draw(const UiBrush *brush, Game *game, int player) {
    draw_list(brush, game, game_layouts(game, player));
    const CoreWidgets *screen = game_screen(game, player);
    if (screen) draw_list(brush, game, screen);
}
