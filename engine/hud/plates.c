#include "engine/hud/plates.h"

// In the pen's units.
enum { TEXT_SIZE = 14, TEXT_HEIGHT = 32, ICON_HEIGHT = 40, ICON_INSET = 5, MESSAGE_SIZE = 21 };
enum { BAR_WIDTH = 250, BAR_HEIGHT = 28, BAR_RIM = 3, BAR_TEXT_SIZE = 11 };

UiPoint engine_text_size(const EnginePen *pen) {
    const GameHudItem *item = pen->item;
    const double height = round((item->icon ? ICON_HEIGHT : TEXT_HEIGHT) * pen->unit),
                 padding = ENGINE_HUD_PADDING * pen->unit;
    if (!item->text[0]) return item->icon ? (UiPoint){height, height} : (UiPoint){0};
    const double words =
        fmin(engine_pen_text_width(pen, TEXT_SIZE, item->text), pen->brush->width * 0.6);
    const double given = game_style_or(pen->style, GAME_STYLE_WIDTH, 0) * pen->unit;
    return (UiPoint){given > 0 ? given
                               : (item->icon ? height + padding / 4 : padding) + words + padding,
                     height};
}

// On a dark plate, so that any colour can be read against any sky.
void engine_text_draw(const EnginePen *pen, UiArea area) {
    const GameHudItem *item = pen->item;
    const double padding = ENGINE_HUD_PADDING * pen->unit, inset = ICON_INSET * pen->unit,
                 before = item->icon ? area.height + padding / 4 : padding;
    const UiInk ground = engine_pen_ground(pen, ENGINE_PLATE_OPACITY);
    ui_brush_box(pen->brush, area, ENGINE_HUD_CORNER * pen->unit, ground);
    engine_pen_icon(pen, item->icon,
                    (UiArea){area.left + inset, area.top + inset, area.height - 2 * inset,
                             area.height - 2 * inset});
    const UiLettering style = {TEXT_SIZE * pen->unit, engine_pen_ink(pen, item->color, 1), 1,
                               fmax(area.width - before - padding, 1) + 0.01,
                               ground.opacity < 0.4 * pen->opacity};
    ui_text_draw(pen->brush,
                 (UiPoint){area.left + area.width - padding, area.top + area.height / 2}, style,
                 item->text);
}

UiPoint engine_bar_size(const EnginePen *pen) {
    const double usual = fmin(BAR_WIDTH, pen->brush->width * 0.45 / pen->unit);
    return (UiPoint){round(game_style_or(pen->style, GAME_STYLE_WIDTH, usual) * pen->unit),
                     round(BAR_HEIGHT * pen->unit)};
}

void engine_bar_draw(const EnginePen *pen, UiArea area) {
    const double padding = ENGINE_HUD_PADDING * pen->unit;
    if (pen->item->icon) {
        const double taken = round(area.height + 4 * pen->unit);
        const double inset = round(2 * pen->unit), side = area.height - 2 * inset;
        ui_brush_box(pen->brush, (UiArea){area.left, area.top, area.height, area.height},
                     ENGINE_HUD_CORNER * pen->unit, engine_pen_ground(pen, 0.7));
        engine_pen_icon(pen, pen->item->icon,
                        (UiArea){area.left + inset, area.top + inset, side, side});
        area = (UiArea){area.left + taken, area.top, fmax(area.width - taken, 0), area.height};
    }
    engine_pen_gauge(pen, area, ENGINE_HUD_CORNER * pen->unit, round(BAR_RIM * pen->unit));
    const UiLettering style = {BAR_TEXT_SIZE * pen->unit, engine_pen_ink(pen, UI_TEXT_COLOR, 1), 0,
                               fmax(area.width - 2 * padding, 1), true};
    ui_text_draw(pen->brush, (UiPoint){area.left + padding, area.top + area.height / 2}, style,
                 pen->item->text);
}

UiPoint engine_paragraph_size(const UiBrush *brush, const UiParagraph *paragraph) {
    const double size = paragraph->style.size;
    return (UiPoint){paragraph->width + 2 * size, paragraph->count * ENGINE_LINE_PITCH * size +
                                                      2 * ENGINE_HUD_GAP * ui_brush_unit(brush)};
}

void engine_paragraph_draw(const UiBrush *brush, const UiParagraph *paragraph, UiArea area,
                           UiInk ground) {
    const double size = paragraph->style.size;
    const UiPoint top = {area.left + area.width / 2,
                         area.top + ENGINE_HUD_GAP * ui_brush_unit(brush)};
    ui_brush_box(brush, area, size * 0.6, ground);
    ui_text_draw_paragraph(brush, top, ENGINE_LINE_PITCH * size, paragraph);
}

static UiParagraph wrap_message(const EnginePen *pen) {
    const double usual = pen->brush->width * 0.48; // It keeps clear of the texts on its right.
    const double given = game_style_or(pen->style, GAME_STYLE_WIDTH, 0) * pen->unit;
    const UiLettering style = {MESSAGE_SIZE * pen->unit,
                               engine_pen_ink(pen, pen->item->color, pen->item->fraction), 0.5,
                               given > 0 ? given : usual, true};
    return ui_text_wrap(pen->brush, pen->item->text, style);
}

UiPoint engine_message_size(const EnginePen *pen) {
    const UiParagraph paragraph = wrap_message(pen);
    return pen->item->text[0] ? engine_paragraph_size(pen->brush, &paragraph) : (UiPoint){0};
}

void engine_message_draw(const EnginePen *pen, UiArea area) {
    const UiParagraph paragraph = wrap_message(pen);
    UiInk ground = engine_pen_ground(pen, ENGINE_PLATE_OPACITY);
    ground.opacity *= pen->item->fraction;
    engine_paragraph_draw(pen->brush, &paragraph, area, ground);
}
