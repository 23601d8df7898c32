#include "engine/hud/canvas.h"

#include "engine/hud/screens.h"
#include "ui/polygon.h"

#include <assert.h>

enum { MOST_CORNERS = 8 };

EnginePen engine_pen(const EngineCanvas *canvas, const GameHudItem *item) {
    const GameHudStyle *style = &canvas->hud->styles[item->style];
    return (EnginePen){canvas,
                       canvas->brush,
                       item,
                       style,
                       ui_brush_unit(canvas->brush) * game_style_or(style, GAME_STYLE_SCALE, 1),
                       game_style_or(style, GAME_STYLE_OPACITY, 1) * (1 - item->fade)};
}

UiInk engine_pen_ground(const EnginePen *pen, double usual_opacity) {
    const double given = game_style_or(pen->style, GAME_STYLE_BACKGROUND, -1);
    if (given < 0)
        return engine_pen_ink(pen, UI_GROUND_COLOR,
                              pen->canvas->is_over_screen ? 1 : usual_opacity);
    return engine_pen_ink(pen, (uint32_t)given & 0xffffff, ((uint32_t)given >> 24) / 255.0);
}

double engine_pen_text_width(const EnginePen *pen, double size, const char *text) {
    return ui_text_width(pen->brush, size * pen->unit, text, strlen(text));
}

UiIcons engine_pen_icons(const EnginePen *pen) {
    Game *game = pen->canvas->view->game;
    return game ? engine_game_icons(game) : (UiIcons){0};
}

void engine_pen_icon(const EnginePen *pen, const char *kind, UiArea area) {
    if (kind) ui_icon_draw(pen->brush, engine_pen_icons(pen), kind, area, pen->opacity);
}

void engine_pen_shape(const EnginePen *pen, const UiPoint *corners, int count, UiPoint at,
                      UiPoint way) {
    assert(count <= MOST_CORNERS);
    UiPoint placed[MOST_CORNERS];
    for (int i = 0; i < count; i++)
        placed[i] = (UiPoint){at.x - (corners[i].x * way.y + corners[i].y * way.x) * pen->unit,
                              at.y + (corners[i].x * way.x - corners[i].y * way.y) * pen->unit};
    ui_polygon_draw(pen->brush, placed, count, 2.1 * pen->unit,
                    engine_pen_ink(pen, UI_GROUND_COLOR, 0.8));
    ui_polygon_draw(pen->brush, placed, count, 0.6 * pen->unit,
                    engine_pen_ink(pen, pen->item->color, 1));
}

void engine_pen_gauge(const EnginePen *pen, UiArea plate, double corner, double rim) {
    const GameHudItem *bar = pen->item;
    ui_brush_box(pen->brush, plate, corner, engine_pen_ground(pen, 0.7));
    UiArea fill = {plate.left + rim, plate.top + rim, plate.width - 2 * rim,
                   plate.height - 2 * rim};
    if (fill.width <= 0 || fill.height <= 0) return;
    ui_brush_box(pen->brush, fill, corner - rim, engine_pen_ink(pen, bar->color, 0.18));
    if (bar->fraction <= 0) return;
    fill.width = fmax(fill.width * fmin(bar->fraction, 1), 1);
    ui_brush_box(pen->brush, fill, corner - rim, engine_pen_ink(pen, bar->color, 1));
    fill.height /= 2;
    ui_brush_box(pen->brush, fill, corner - rim, engine_pen_ink(pen, UI_TEXT_COLOR, 0.13));
}

CoreVec3 engine_canvas_eye(const EngineCanvas *canvas, CoreVec3 point) {
    const CoreCamera *camera = &canvas->view->camera;
    if (camera->ortho_height <= 0) return camera->position;
    const double depth =
        core_vec3_dot(core_vec3_subtract(point, camera->position), camera->forward);
    return core_vec3_subtract(point, core_vec3_scale(camera->forward, depth));
}

CoreVec3 engine_canvas_home(const EngineCanvas *canvas) {
    return canvas->viewer.has_body ? canvas->viewer.position : canvas->view->camera.position;
}
