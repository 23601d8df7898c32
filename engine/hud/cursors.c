#include "engine/hud/cursors.h"

enum { HIT_COLOR = 0xff5040, CARRIED_ICON = 30 };

// Four strokes round the middle, a quarter turn apart, each with a dark rim.
static void draw_strokes(const EnginePen *pen, UiPoint middle, UiPoint way, double near, double far,
                         UiInk ink) {
    double unit = pen->unit, radius = fmax(1.1 * unit, 0.8);
    for (int i = 0; i < 4; i++, way = (UiPoint){-way.y, way.x}) {
        UiPoint from = {middle.x + way.x * near * unit, middle.y + way.y * near * unit};
        UiPoint to = {middle.x + way.x * far * unit, middle.y + way.y * far * unit};
        ui_brush_line(pen->brush, from, to, radius + unit, (UiInk){0, 0.45 * ink.opacity});
        ui_brush_line(pen->brush, from, to, radius, ink);
    }
}

static GameHudItem cursor_item(const GameHud *hud, int style) {
    return (GameHudItem){
        .color = (uint32_t)game_style_or(&hud->styles[style], GAME_STYLE_COLOR, UI_TEXT_COLOR),
        .icon = hud->styles[style].image,
        .style = style};
}

static EngineCrosshair find_crosshair(const EngineCanvas *canvas) {
    const EngineHudView *view = canvas->view;
    if (canvas->viewer.is_camera_turned) return (EngineCrosshair){0};
    if (!canvas->viewer.is_camera_placed || !view->crosshair.is_shown) return view->crosshair;
    return engine_crosshair_on(&view->camera,
                               game_aim_point(view->game, view->viewer, view->blend));
}

void engine_crosshair_draw(const EngineCanvas *canvas) {
    const GameHudItem item = cursor_item(canvas->hud, canvas->hud->crosshair_style);
    const EnginePen pen = engine_pen(canvas, &item);
    const EngineCrosshair crosshair = find_crosshair(canvas);
    const UiPoint aim = engine_crosshair_place(canvas->brush, crosshair);
    if (crosshair.is_shown)
        draw_strokes(&pen, aim, (UiPoint){1, 0}, 5, 11, engine_pen_ink(&pen, item.color, 1));
    const double hit = canvas->hud->hit_marker, near = 13 - 5 * hit; // It springs out as it fades.
    if (hit > 0 && !canvas->viewer.is_camera_turned)
        draw_strokes(&pen, aim, (UiPoint){1, 1}, near, near + 7,
                     engine_pen_ink(&pen, HIT_COLOR, fmin(2 * hit, 1)));
}

void engine_pointer_draw(const EngineCanvas *canvas) {
    static const UiPoint arrow[] = {{0.5, 1}, {0.5, 18}, {5.2, 13.4}, {12.5, 13}};
    const EngineHudView *view = canvas->view;
    const GameHudItem item = cursor_item(canvas->hud, canvas->hud->pointer_style);
    const EnginePen pen = engine_pen(canvas, &item);
    const GamePointer pointer = game_pointer(view->game, view->viewer);
    const double scale = 2 * game_pointer_scale(view->game, view->viewer, &view->camera),
                 side = CARRIED_ICON * pen.unit;
    const UiPoint at = engine_crosshair_place(
        canvas->brush, (EngineCrosshair){true, pointer.right / scale, pointer.up / scale});
    engine_pen_icon(&pen, item.icon, (UiArea){at.x + side / 3, at.y + side / 2, side, side});
    if (!view->hides_pointer)
        engine_pen_shape(&pen, arrow, CORE_COUNT(arrow), at, (UiPoint){0, -1});
}
