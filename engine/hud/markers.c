#include "engine/hud/markers.h"

#include "game/screens/screens.h"

#include <stdio.h>

// In the pen's units.
enum { TEXT_SIZE = 11, HEIGHT = 24, ICON = 20, PADDING = 9, GAP = 6, ARROW = 18, EDGE = 12 };
enum { STEP = 2, MOST_STEPS = 150, MOST_TEXT_WIDTH = 300, DISTANCE_BYTES = 32 };

typedef struct {
    char distance[DISTANCE_BYTES];
    double text_width, distance_width;
    UiPoint size; // Of its plate. 0 if it has none.
    UiPoint tip, way;
} Marker;

static void write_distance(double cells, char text[DISTANCE_BYTES]) {
    const long long metres = llround(cells), tenths = (metres + 50) / 100;
    if (metres < 1000)
        (void)snprintf(text, DISTANCE_BYTES, "%lld m", metres);
    else
        (void)snprintf(text, DISTANCE_BYTES, "%lld.%lld km", tenths / 10, tenths % 10);
}

static Marker measure(const EnginePen *pen, double distance) {
    Marker marker = {.text_width = fmin(engine_pen_text_width(pen, TEXT_SIZE, pen->item->text),
                                        MOST_TEXT_WIDTH * pen->unit)};
    if (game_style_flag(pen->style, GAME_STYLE_DISTANCE, true))
        write_distance(distance, marker.distance);
    marker.distance_width = engine_pen_text_width(pen, TEXT_SIZE, marker.distance);
    const double parts[] = {pen->item->icon ? ICON * pen->unit : 0, marker.text_width,
                            marker.distance_width};
    double width = 0;
    for (size_t i = 0; i < CORE_COUNT(parts); i++)
        if (parts[i] > 0) width += parts[i] + (width > 0 ? GAP : 2 * PADDING) * pen->unit;
    if (width > 0) marker.size = (UiPoint){round(width), round(HEIGHT * pen->unit)};
    return marker;
}

// Behind the arrow, and sliding round it as that turns.
static UiArea plate_of(const EnginePen *pen, const Marker *marker) {
    const UiPoint way = marker->way, size = marker->size;
    const double longer = fmax(fabs(way.x), fabs(way.y));
    return (UiArea){
        round(marker->tip.x - way.x * ARROW * pen->unit - (way.x / longer + 1) * size.x / 2),
        round(marker->tip.y - way.y * ARROW * pen->unit - (way.y / longer + 1) * size.y / 2),
        size.x, size.y};
}

static bool is_in_picture(const UiBrush *brush, UiArea area, double margin) {
    return area.left >= margin && area.top >= margin &&
           area.left + area.width <= brush->width - margin &&
           area.top + area.height <= brush->height - margin;
}

static UiArea with_arrow(const EnginePen *pen, const Marker *marker) {
    const UiArea plate = plate_of(pen, marker);
    const double margin = 3 * pen->unit, left = fmin(plate.left, marker->tip.x) - margin,
                 top = fmin(plate.top, marker->tip.y) - margin;
    return (UiArea){left, top, fmax(plate.left + plate.width, marker->tip.x) + margin - left,
                    fmax(plate.top + plate.height, marker->tip.y) + margin - top};
}

static bool meets_others(const EngineMarkerRoom *room, UiArea area) {
    for (int i = 0; i < room->count; i++)
        if (engine_areas_overlap(room->taken[i], area)) return true;
    return false;
}

static void take(EngineMarkerRoom *room, UiArea area) {
    if (room->count < GAME_MAX_HUD_MARKS) room->taken[room->count++] = area;
}

static void take_game_layouts(const EnginePen *pen, EngineMarkerRoom *room) {
    const EngineHudView *view = pen->canvas->view;
    const CoreWidgets *list = game_layouts(view->game, view->viewer);
    UiLayout layout = {0};
    const bool is_arranged = list->count > 0 && ui_layout_arrange(&layout, pen->brush, list);
    for (int i = ui_next_shown(list, 0); is_arranged && i < list->count;
         i = ui_next_shown(list, i + list->at[i].size))
        take(room, layout.at[i].area);
    ui_layout_free(&layout);
    room->has_game_layouts = true;
}

// It backs away from what it would cover. Where it finds no room, it stays.
static void make_way(const EnginePen *pen, const EngineMarkerRoom *room, int most_steps,
                     Marker *marker) {
    Marker tried = *marker;
    for (int i = 0; i < most_steps; i++) {
        const UiArea area = with_arrow(pen, &tried);
        if (is_in_picture(pen->brush, area, 0) && !meets_others(room, area) &&
            engine_hud_is_clear(pen->canvas->hud, room->layout, area)) {
            *marker = tried;
            return;
        }
        tried.tip.x -= tried.way.x * STEP * pen->unit;
        tried.tip.y -= tried.way.y * STEP * pen->unit;
    }
}

// What is behind sinks to the bottom, so it passes from one side to the other with no jump.
static void cling(const EnginePen *pen, CoreVec3 point, Marker *marker) {
    const CoreCamera *camera = &pen->canvas->view->camera;
    const CoreVec3 offset = core_vec3_subtract(point, camera->position);
    const double behind =
        camera->ortho_height > 0 ? 0 : fmax(-core_vec3_dot(offset, camera->forward), 0);
    const UiPoint way = {core_vec3_dot(offset, camera->right),
                         behind - core_vec3_dot(offset, camera->up)};
    const double length = hypot(way.x, way.y), edge = EDGE * ui_brush_unit(pen->brush);
    marker->way = length > 0 ? (UiPoint){way.x / length, way.y / length} : (UiPoint){0, 1};
    const UiPoint half = {pen->brush->width / 2.0, pen->brush->height / 2.0};
    const double reach = 1 / fmax(fabs(marker->way.x) / fmax(half.x - edge, 1),
                                  fabs(marker->way.y) / fmax(half.y - edge, 1));
    marker->tip = (UiPoint){half.x + marker->way.x * reach, half.y + marker->way.y * reach};
}

static void draw_plate(const EnginePen *pen, const Marker *marker) {
    const UiArea plate = plate_of(pen, marker);
    ui_brush_box(pen->brush, plate, plate.height / 2, engine_pen_ground(pen, 0.68));
    UiPoint at = {plate.left + PADDING * pen->unit, plate.top + plate.height / 2};
    if (pen->item->icon) {
        const double side = ICON * pen->unit;
        engine_pen_icon(pen, pen->item->icon, (UiArea){at.x, at.y - side / 2, side, side});
        at.x += side + GAP * pen->unit;
    }
    UiLettering style = {TEXT_SIZE * pen->unit, engine_pen_ink(pen, pen->item->color, 1), 0,
                         MOST_TEXT_WIDTH * pen->unit, false};
    ui_text_draw(pen->brush, at, style, pen->item->text);
    style.ink.color = UI_TEXT_COLOR;
    style.anchor = 1;
    at.x = plate.left + plate.width - PADDING * pen->unit;
    ui_text_draw(pen->brush, at, style, marker->distance);
}

void engine_marker_draw(const EnginePen *pen, const GameTarget *target, const UiPoint *spot,
                        EngineMarkerRoom *room) {
    static const UiPoint arrow[] = {{0, 0}, {5.5, 14}, {0, 10}, {-5.5, 14}};
    Marker marker = measure(
        pen, core_vec3_length(core_vec3_subtract(target->centre, engine_canvas_home(pen->canvas))));
    marker.way = (UiPoint){0, 1};
    if (spot) marker.tip = *spot;
    const bool is_over = spot && is_in_picture(pen->brush, with_arrow(pen, &marker), 0);
    if (!is_over) cling(pen, target->top, &marker);
    if (marker.size.x > 0) {
        if (!room->has_game_layouts) take_game_layouts(pen, room);
        make_way(pen, room, is_over ? MOST_STEPS / 3 : MOST_STEPS, &marker);
        take(room, plate_of(pen, &marker));
        draw_plate(pen, &marker);
    }
    engine_pen_shape(pen, arrow, CORE_COUNT(arrow), marker.tip, marker.way);
}
