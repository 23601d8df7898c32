#include "engine/hud/hud.h"

#include "engine/hud/cursors.h"
#include "engine/hud/outlines.h"
#include "engine/hud/overhead.h"
#include "engine/hud/plates.h"
#include "game/screens/screens.h"

enum { HURT_COLOR = 0xc80f0f, NOTICE_SIZE = 12, NOTICE_MARGIN = 294 }; // That leaves room for bars.

void engine_hud_draw_given(const UiBrush *brush, const GameHud *hud, const EngineHudView *view) {
    EngineCanvas canvas = {brush, hud, .view = view};
    if (view->game) canvas.viewer = game_viewer(view->game, view->viewer, view->blend);
    EngineHudLayout layout;
    engine_hud_lay_out(&canvas, &layout);
    if (view->game) engine_outlines_draw(&canvas);
    if (hud->hurt_flash > 0) ui_brush_vignette(brush, (UiInk){HURT_COLOR, 0.9 * hud->hurt_flash});
    if (view->game) engine_overhead_draw(&canvas, &layout);
    engine_hud_draw_laid_out(&canvas, &layout);
    if (!view->game || !game_shows_pointer(view->game, view->viewer))
        engine_crosshair_draw(&canvas);
}

void engine_hud_draw(const UiBrush *brush, const EngineHudView *view) {
    GameHud hud;
    game_hud(view->game, view->viewer, &hud);
    engine_hud_draw_given(brush, &hud, view);
}

void engine_hud_draw_news(const UiBrush *brush, const EngineHudView *view) {
    if (!view->screen.list) return;
    GameHud hud;
    game_hud(view->game, view->viewer, &hud);
    const EngineCanvas canvas = {brush, &hud, view,
                                 game_viewer(view->game, view->viewer, view->blend), true};
    EngineHudLayout layout;
    engine_hud_lay_out(&canvas, &layout);
    engine_hud_draw_laid_out(&canvas, &layout);
}

void engine_hud_draw_pointer(const UiBrush *brush, const EngineHudView *view) {
    if (!game_shows_pointer(view->game, view->viewer) || game_screen(view->game, view->viewer))
        return;
    GameHud hud;
    game_hud(view->game, view->viewer, &hud);
    engine_pointer_draw(&(EngineCanvas){brush, &hud, .view = view});
}

static UiParagraph wrap_notice(const UiBrush *brush, const char *text) {
    const double unit = ui_brush_unit(brush),
                 room = fmax(brush->width - 2 * NOTICE_MARGIN * unit, brush->width * 0.6);
    return ui_text_wrap(brush, text,
                        (UiLettering){NOTICE_SIZE * unit, {UI_TEXT_COLOR, 1}, 0.5, room, false});
}

UiArea engine_game_notice_area(const UiBrush *brush, const GameHud *hud, const char *text) {
    if (!text[0]) return (UiArea){0};
    const double unit = ui_brush_unit(brush);
    const UiParagraph paragraph = wrap_notice(brush, text);
    const UiPoint size = engine_paragraph_size(brush, &paragraph);
    EngineHudLayout layout;
    engine_hud_lay_out(&(EngineCanvas){brush, hud, .view = &(EngineHudView){0}}, &layout);
    UiArea area = {(brush->width - size.x) / 2, brush->height - ENGINE_HUD_MARGIN * unit - size.y,
                   size.x, size.y + ENGINE_HUD_GAP * unit};
    while (area.top > 0 && !engine_hud_is_clear(hud, &layout, area)) area.top -= unit;
    return (UiArea){area.left, fmax(area.top, 0), size.x, size.y};
}

void engine_game_notice_draw(const UiBrush *brush, const GameHud *hud, const char *text) {
    if (!text[0]) return;
    const UiParagraph paragraph = wrap_notice(brush, text);
    engine_paragraph_draw(brush, &paragraph, engine_game_notice_area(brush, hud, text),
                          (UiInk){UI_GROUND_COLOR, ENGINE_PLATE_OPACITY});
}
