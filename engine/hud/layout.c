#include "engine/hud/layout.h"

#include "core/base/widgets.h"
#include "engine/hud/hotbar.h"
#include "engine/hud/minimap.h"
#include "engine/hud/plates.h"

#define MESSAGE_LEVEL 0.3 // Of the picture's height, for one with no anchor.

static const struct {
    CoreAnchor anchor;
    UiPoint (*size)(const EnginePen *pen);
    void (*draw)(const EnginePen *pen, UiArea area);
    bool hugs_edge;
} kinds[GAME_HUD_AIM + 1] = {
    [GAME_HUD_TEXT] = {CORE_ANCHOR_TOP_RIGHT, engine_text_size, engine_text_draw, false},
    [GAME_HUD_BAR] = {CORE_ANCHOR_BOTTOM_LEFT, engine_bar_size, engine_bar_draw, false},
    [GAME_HUD_MESSAGE] = {CORE_ANCHOR_NONE, engine_message_size, engine_message_draw, false},
    [GAME_HUD_ICON] = {CORE_ANCHOR_TOP_RIGHT, engine_text_size, engine_text_draw, false},
    [GAME_HUD_HOTBAR] = {CORE_ANCHOR_BOTTOM, engine_hotbar_size, engine_hotbar_draw, true},
    [GAME_HUD_MINIMAP] = {CORE_ANCHOR_TOP_LEFT, engine_minimap_size, engine_minimap_draw, true},
};

static int anchor_of(const GameHud *hud, const GameHudItem *item) {
    return (int)game_style_or(&hud->styles[item->style], GAME_STYLE_ANCHOR,
                              kinds[item->kind].anchor);
}

// Of all that has the anchor.
static UiPoint stack_size(const EngineCanvas *canvas, const EngineHudLayout *layout, int anchor) {
    const double gap = ENGINE_HUD_GAP * ui_brush_unit(canvas->brush);
    UiPoint size = {0, 0};
    for (int i = 0; i < canvas->hud->count; i++) {
        const UiArea area = layout->areas[i];
        if (area.width > 0 && anchor_of(canvas->hud, &canvas->hud->items[i]) == anchor)
            size =
                (UiPoint){fmax(size.x, area.width), size.y + area.height + (size.y > 0 ? gap : 0)};
    }
    return size;
}

static void stack(const EngineCanvas *canvas, EngineHudLayout *layout, int anchor) {
    const UiBrush *brush = canvas->brush;
    const int column = (anchor - CORE_ANCHOR_TOP_LEFT) % 3,
              row = (anchor - CORE_ANCHOR_TOP_LEFT) / 3;
    const double unit = ui_brush_unit(brush), margin = ENGINE_HUD_MARGIN * unit,
                 gap = ENGINE_HUD_GAP * unit;
    const UiPoint size = stack_size(canvas, layout, anchor);
    if (size.x == 0) return;
    double top = margin + (brush->height - 2 * margin - size.y) * row / 2;
    // In a narrow picture, a corner makes way for the middle of its edge.
    const UiPoint middle = stack_size(canvas, layout, anchor - column + 1);
    if (column != 1 && middle.x > 0 && margin + size.x + gap > (brush->width - middle.x) / 2)
        top += (1 - row) * (middle.y + gap);
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < canvas->hud->count; i++) {
            const GameHudItem *item = &canvas->hud->items[i];
            UiArea *area = &layout->areas[i];
            const bool comes_first = kinds[item->kind].hugs_edge != (row == 2);
            if (area->width <= 0 || anchor_of(canvas->hud, item) != anchor || comes_first == pass)
                continue;
            area->left = round(margin + (brush->width - 2 * margin - area->width) * column / 2);
            area->top = round(top);
            top += area->height + gap;
        }
}

// What soon goes by itself, and so must be seen now.
static bool is_news(const GameHud *hud, const GameHudItem *item) {
    return item->kind == GAME_HUD_MESSAGE ||
           game_style_or(&hud->styles[item->style], GAME_STYLE_SECONDS, 0) > 0;
}

static bool meets_news(const GameHud *hud, const EngineHudLayout *layout, int end, UiArea area) {
    for (int i = 0; i < end; i++)
        if (layout->areas[i].width > 0 && is_news(hud, &hud->items[i]) &&
            engine_areas_overlap(layout->areas[i], area))
            return true;
    return false;
}

// To the nearest height at which it is clear, or else to the foot of the picture.
static void move_news(const EngineCanvas *canvas, EngineHudLayout *layout, int index) {
    const UiArea home = layout->areas[index];
    const int step = (int)ceil(2 * ui_brush_unit(canvas->brush));
    const double gap = ENGINE_HUD_GAP * ui_brush_unit(canvas->brush) / 2;
    double least = INFINITY;
    for (int top = (int)(canvas->brush->height - home.height); top >= 0; top -= step) {
        const UiArea area = {home.left, top, home.width, home.height},
                     with_gap = ui_area_inset(area, -gap);
        const double cost = ui_cover_meets(canvas->view->screen, with_gap) ? canvas->brush->height
                                                                           : fabs(top - home.top);
        if (cost >= least || meets_news(canvas->hud, layout, index, with_gap)) continue;
        least = cost;
        layout->areas[index] = area;
    }
}

static void make_way_for_screen(const EngineCanvas *canvas, EngineHudLayout *layout) {
    const GameHud *hud = canvas->hud;
    const UiCover screen = canvas->view->screen;
    for (int i = 0; i < hud->count; i++) {
        UiArea *area = &layout->areas[i];
        const bool is_covered = ui_cover_meets(screen, *area);
        if (hud->items[i].kind == GAME_HUD_HOTBAR && ui_cover_has_slots(screen))
            area->width = 0;
        else if (!is_news(hud, &hud->items[i]))
            area->width *= !is_covered;
        else if (area->width > 0 && (is_covered || meets_news(hud, layout, i, *area)))
            move_news(canvas, layout, i);
    }
}

void engine_hud_lay_out(const EngineCanvas *canvas, EngineHudLayout *layout) {
    const GameHud *hud = canvas->hud;
    const UiBrush *brush = canvas->brush;
    const double unit = ui_brush_unit(brush);
    for (int i = 0; i < hud->count; i++) {
        const EnginePen pen = engine_pen(canvas, &hud->items[i]);
        const bool takes_room =
            kinds[pen.item->kind].size && game_style_or(pen.style, GAME_STYLE_OPACITY, 1) > 0;
        const UiPoint size = takes_room ? kinds[pen.item->kind].size(&pen) : (UiPoint){0};
        const double lowest = brush->height - ENGINE_HUD_MARGIN * unit - size.y;
        layout->areas[i] = (UiArea){
            (brush->width - size.x) / 2,
            fmax(fmin(brush->height * MESSAGE_LEVEL - size.y / 2, lowest), 0), size.x, size.y};
    }
    for (int anchor = CORE_ANCHOR_TOP_LEFT; anchor < CORE_ANCHOR_COUNT; anchor++)
        stack(canvas, layout, anchor);
    for (int i = 0; i < hud->count; i++) {
        const GameHudStyle *style = &hud->styles[hud->items[i].style];
        layout->areas[i].left += round(game_style_or(style, GAME_STYLE_X, 0) * unit);
        layout->areas[i].top += round(game_style_or(style, GAME_STYLE_Y, 0) * unit);
    }
    if (canvas->view->screen.list) make_way_for_screen(canvas, layout);
}

void engine_hud_draw_laid_out(const EngineCanvas *canvas, const EngineHudLayout *layout) {
    for (int i = 0; i < canvas->hud->count; i++) {
        const EnginePen pen = engine_pen(canvas, &canvas->hud->items[i]);
        const bool is_over = canvas->view->screen.list && is_news(canvas->hud, pen.item);
        if (layout->areas[i].width > 0 && pen.opacity > 0 && is_over == canvas->is_over_screen)
            kinds[pen.item->kind].draw(&pen, layout->areas[i]);
    }
}

bool engine_hud_is_clear(const GameHud *hud, const EngineHudLayout *layout, UiArea area) {
    for (int i = 0; i < hud->count; i++)
        if (layout->areas[i].width > 0 && hud->items[i].kind != GAME_HUD_MESSAGE &&
            engine_areas_overlap(layout->areas[i], area))
            return false;
    return true;
}
