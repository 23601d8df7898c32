#include "engine/hud/whole.h"

#include "core/base/widget_keys.h"
#include "engine/hud/hud.h"
#include "engine/hud/screens.h"
#include "game/screens/screens.h"
#include "ui/widgets/look.h"

// A list as it is shown. Starts as {0}.
typedef struct {
    CoreWidgets with_keys;
    UiLayout layout;
    UiCover cover; // Of nothing, when out of memory.
} Sheet;

static void arrange(Sheet *sheet, const UiBrush *brush, const CoreWidgets *list) {
    if (!list) return;
    list = core_widgets_with_keys(list, (CoreKeyNamer){0}, &sheet->with_keys);
    if (ui_layout_arrange(&sheet->layout, brush, list))
        sheet->cover = (UiCover){list, &sheet->layout};
}

static void draw_sheet(const Sheet *sheet, const UiBrush *brush, Game *game) {
    if (sheet->cover.list)
        ui_look_draw(brush, &(UiScene){sheet->cover.list, &sheet->layout, engine_game_icons(game),
                                       UI_UNHANDLED});
}

static void free_sheet(Sheet *sheet) {
    core_widgets_free(&sheet->with_keys);
    ui_layout_free(&sheet->layout);
}

void engine_hud_draw_with_screens(const UiBrush *brush, EngineHudView view) {
    Sheet layouts = {0}, screen = {0};
    arrange(&layouts, brush, game_layouts(view.game, view.viewer));
    arrange(&screen, brush, game_screen(view.game, view.viewer));
    view.screen = screen.cover;
    if (layouts.cover.list) ui_cover_displace(screen.cover, layouts.cover.list, &layouts.layout);
    engine_hud_draw(brush, &view);
    draw_sheet(&layouts, brush, view.game);
    draw_sheet(&screen, brush, view.game);
    engine_hud_draw_news(brush, &view);
    engine_hud_draw_pointer(brush, &view);
    free_sheet(&layouts);
    free_sheet(&screen);
}
