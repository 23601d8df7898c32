#include "engine/hud/minimap.h"

#include "engine/hud/caches.h"

#include <limits.h>
#include <stdlib.h>

enum { SIDE = 172, RIM = 4, NORTH_RADIUS = 9 };                    // In the pen's units.
enum { MOST_TEXELS = 80 };                                         // From its middle to its side.
enum { ABOVE = 128, BELOW = 192, UNDER_CEILING = 64, SLACK = 32 }; // In texels.
enum { TILES_A_FRAME = 2 };

typedef struct {
    UiPoint middle;
    double half, corner; // In pixels, inside the rim.
    CoreVec3 centre;
    double cells;  // To a pixel.
    double yaw;    // That is up.
    UiPoint right; // The world's x and z that are to the right. Down is a quarter turn on.
} Frame;

UiPoint engine_minimap_size(const EnginePen *pen) {
    const double side = round(game_style_or(pen->style, GAME_STYLE_WIDTH, SIDE) * pen->unit);
    return (UiPoint){side, side};
}

// The slice moves only in steps, as each has all the land surveyed again.
static EngineChartSlice choose_slice(const EnginePen *pen, const EngineChart *chart,
                                     double height) {
    EngineChartSlice slice = {0};
    while (pen->item->size > MOST_TEXELS << slice.detail) slice.detail++;
    const double ceiling = game_style_or(pen->style, GAME_STYLE_CEILING, -1);
    slice.is_cut = ceiling >= 0;
    slice.depth = (slice.is_cut ? UNDER_CEILING : ABOVE + BELOW) << slice.detail;
    slice.top = (int32_t)core_clamp_real(
        floor(height + (slice.is_cut ? ceiling + 1 : ABOVE << slice.detail)), CORE_WORLD_MIN,
        CORE_WORLD_MAX + 1.0);
    const double jump = pen->canvas->viewer.is_grounded ? 0 : 2;
    if (pen->canvas->view->is_live && slice.depth == chart->slice.depth &&
        fabs((double)slice.top - chart->slice.top) <= (slice.is_cut ? jump : SLACK << slice.detail))
        slice.top = chart->slice.top;
    return slice;
}

// NULL if there is no land, or no memory.
static const EngineChart *update_chart(const EnginePen *pen, const Frame *frame) {
    const EngineHudView *view = pen->canvas->view;
    const CoreSource source = view->game ? game_level_cells(view->game) : (CoreSource){0};
    EngineHudCaches *caches = source.type ? engine_hud_caches(view->game) : NULL;
    if (caches && !caches->chart) caches->chart = calloc(1, sizeof *caches->chart);
    if (!caches || !caches->chart) return NULL;
    if (caches->charted_level != game_level(view->game)) engine_chart_forget(caches->chart);
    caches->charted_level = game_level(view->game);
    const EngineChartSlice slice = choose_slice(pen, caches->chart, frame->centre.y);
    const double reach =
        pen->item->size / (1 << slice.detail) * (frame->corner < frame->half ? 1.42 : 1);
    engine_chart_update(caches->chart, &source, slice, frame->centre, reach + 2,
                        view->is_live ? TILES_A_FRAME : INT_MAX);
    return caches->chart;
}

// How far a point, from the middle, is inside the map's edge.
static double depth_in(const Frame *frame, double x, double y) {
    const double past_x = fabs(x) - frame->half + frame->corner,
                 past_y = fabs(y) - frame->half + frame->corner;
    return frame->corner - (past_x > 0 && past_y > 0 ? sqrt(past_x * past_x + past_y * past_y)
                                                     : core_max_real(past_x, past_y));
}

// Texels are blended across one pixel only, so they are sharp, and yet slide and turn smoothly.
// Places are in 256ths of a texel.
static uint32_t sample(const EngineChart *chart, int x, int z, int sharpness) {
    const int across = core_clamp(128 + ((x & 255) - 128) * sharpness / 16, 0, 256),
              along = core_clamp(128 + ((z & 255) - 128) * sharpness / 16, 0, 256);
    uint32_t rows[2];
    for (int i = 0; i < 2; i++)
        rows[i] = ui_blend_pixels(chart->shaded[engine_chart_index(x >> 8, (z >> 8) + i)],
                                  chart->shaded[engine_chart_index((x >> 8) + 1, (z >> 8) + i)],
                                  (uint32_t)across);
    return ui_blend_pixels(rows[0], rows[1], (uint32_t)along);
}

static void draw_land(const EnginePen *pen, const Frame *frame, const EngineChart *chart) {
    const UiBrush *brush = pen->brush;
    const UiSurface *surface = &brush->surface;
    const double texel = 1 << chart->slice.detail, step = 256 * frame->cells / texel;
    // Wrapped as the chart is, and kept above 0.
    const double x0 = 256 * (fmod(frame->centre.x / texel, ENGINE_CHART_SIDE) +
                             2 * ENGINE_CHART_SIDE - 0.5),
                 z0 = 256 * (fmod(frame->centre.z / texel, ENGINE_CHART_SIDE) +
                             2 * ENGINE_CHART_SIDE - 0.5);
    const int sharpness = (int)core_clamp_real(16 * 256 / step, 16, 4096);
    const UiPoint middle = {frame->middle.x - brush->left, frame->middle.y - brush->top};
    const int left = core_max((int)(middle.x - frame->half), 0),
              right = core_min((int)(middle.x + frame->half) + 1, surface->width),
              bottom = core_min((int)(middle.y + frame->half) + 1, surface->height);
    for (int row = core_max((int)(middle.y - frame->half), 0); row < bottom; row++) {
        uint32_t *pixels = surface->pixels + (size_t)row * surface->stride;
        const double y = row + 0.5 - middle.y;
        for (int column = left; column < right; column++) {
            const double x = column + 0.5 - middle.x, depth = depth_in(frame, x, y) + 0.5;
            if (depth <= 0) continue;
            const uint32_t land =
                sample(chart, (int)(x0 + (x * frame->right.x - y * frame->right.y) * step),
                       (int)(z0 + (x * frame->right.y + y * frame->right.x) * step), sharpness);
            const double opacity = core_min_real(depth, 1) * pen->opacity * UI_FULL_OPACITY;
            pixels[column] =
                ui_pixel_over(pixels[column], ui_blend_pixels(0, land, (uint32_t)opacity));
        }
    }
}

// On the map, of a yaw in the world.
static UiPoint way_of(const Frame *frame, double yaw) {
    return (UiPoint){core_sin_degrees(yaw - frame->yaw), -core_cos_degrees(yaw - frame->yaw)};
}

// From the middle, in pixels.
static double distance_to_edge(const Frame *frame, UiPoint way) {
    return frame->corner < frame->half ? frame->half / fmax(fabs(way.x), fabs(way.y)) : frame->half;
}

static UiPoint along(const Frame *frame, UiPoint way, double distance) {
    return (UiPoint){frame->middle.x + way.x * distance, frame->middle.y + way.y * distance};
}

static void draw_disc(const UiBrush *brush, UiPoint at, double radius, UiInk ink) {
    ui_brush_box(brush, (UiArea){at.x - radius, at.y - radius, 2 * radius, 2 * radius}, radius,
                 ink);
}

// One that is off the map points out from its edge.
static void draw_marker(const EnginePen *map, const Frame *frame, const GameHudItem *item) {
    static const UiPoint arrow[] = {{0, -5}, {3.5, 4}, {0, 2}, {-3.5, 4}};
    EnginePen pen = engine_pen(map->canvas, item);
    pen.opacity *= map->opacity;
    const EngineHudView *view = map->canvas->view;
    const CoreVec3 offset =
        core_vec3_subtract(game_hud_target(view->game, item, view->blend).centre, frame->centre);
    if (!game_style_flag(pen.style, GAME_STYLE_ON_MAP, true) ||
        core_vec3_length(offset) > game_style_or(pen.style, GAME_STYLE_RANGE, INFINITY))
        return;
    const UiPoint way = way_of(frame, core_atan2_degrees(offset.x, 0 - offset.z));
    const double distance = hypot(offset.x, offset.z) / frame->cells,
                 edge = distance_to_edge(frame, way) - 6 * pen.unit;
    const UiPoint at = along(frame, way, fmin(distance, edge));
    if (distance > edge) {
        engine_pen_shape(&pen, arrow, CORE_COUNT(arrow), at, way);
    } else if (item->icon) {
        const double half = 9 * pen.unit;
        draw_disc(pen.brush, at, half + 2 * pen.unit, engine_pen_ink(&pen, item->color, 1));
        draw_disc(pen.brush, at, half + 0.5 * pen.unit,
                  engine_pen_ink(&pen, UI_GROUND_COLOR, 0.85));
        engine_pen_icon(&pen, item->icon,
                        (UiArea){at.x - 0.85 * half, at.y - 0.85 * half, 1.7 * half, 1.7 * half});
    } else {
        draw_disc(pen.brush, at, 4.6 * pen.unit, engine_pen_ink(&pen, UI_GROUND_COLOR, 0.8));
        draw_disc(pen.brush, at, 3.2 * pen.unit, engine_pen_ink(&pen, item->color, 1));
    }
}

static void draw_north(const EnginePen *pen, const Frame *frame) {
    const UiPoint way = way_of(frame, 0), at = along(frame, way, distance_to_edge(frame, way));
    draw_disc(pen->brush, at, NORTH_RADIUS * pen->unit, engine_pen_ink(pen, UI_GROUND_COLOR, 0.92));
    ui_text_draw(
        pen->brush, at,
        (UiLettering){8 * pen->unit, engine_pen_ink(pen, UI_LABEL_COLOR, 1), 0.5, 0, false}, "N");
}

static Frame frame_in(const EnginePen *pen, UiArea area, double yaw) {
    const double half = fmax(area.width / 2 - RIM * pen->unit, 1);
    if (!game_style_flag(pen->style, GAME_STYLE_TURNS, false)) yaw = 0;
    return (Frame){{area.left + area.width / 2, area.top + area.height / 2},
                   half,
                   game_style_flag(pen->style, GAME_STYLE_ROUND, true) ? half : half / 16,
                   core_inside_world(engine_canvas_home(pen->canvas)),
                   pen->item->size / half,
                   yaw,
                   {core_cos_degrees(yaw), core_sin_degrees(yaw)}};
}

void engine_minimap_draw(const EnginePen *pen, UiArea area) {
    static const UiPoint arrow[] = {{0, -7}, {5, 5.5}, {0, 2.5}, {-5, 5.5}};
    const EngineCanvas *canvas = pen->canvas;
    const CoreVec3 right = canvas->view->camera.right;
    const double yaw = core_atan2_degrees(right.z, right.x);
    const Frame frame = frame_in(pen, area, yaw);
    ui_brush_box(pen->brush, area, frame.corner + RIM * pen->unit, engine_pen_ground(pen, 0.75));
    const EngineChart *chart = update_chart(pen, &frame);
    if (!chart) return;
    draw_land(pen, &frame, chart);
    draw_north(pen, &frame);
    for (int i = 0; i < canvas->hud->count; i++)
        if (canvas->hud->items[i].kind == GAME_HUD_MARKER)
            draw_marker(pen, &frame, &canvas->hud->items[i]);
    const bool is_directed = canvas->viewer.is_camera_turned && canvas->viewer.has_body;
    engine_pen_shape(pen, arrow, CORE_COUNT(arrow), frame.middle,
                     way_of(&frame, is_directed ? canvas->viewer.yaw : yaw));
}
