#include "engine/hud/overhead.h"

#include "engine/hud/markers.h"

#include <stdlib.h>

// In the pen's units.
enum { BAR_WIDTH = 56, BAR_HEIGHT = 9, TEXT_SIZE = 11, LABEL_HEIGHT = 22, PADDING = 8, GAP = 3 };
enum { MOST_LABEL_WIDTH = 400, ICON = 18 };
enum { USUAL_RANGE = 64 }; // In cells.

#define USUAL_LIFT 0.15   // In cells.
#define FADING_SHARE 0.15 // Of its range.
#define FULL_SIZE_DISTANCE 12.0
#define LEAST_SIZE 0.72

typedef struct {
    GameHudItem item;
    GameTarget target;
    double distance; // From the camera.
    int order;
} Pin;

static int rank_of(GameHudKind kind) {
    return (kind == GAME_HUD_LABEL) + 2 * (kind == GAME_HUD_MARKER);
}

static int compare_pins(const void *first, const void *second) {
    const Pin *a = first, *b = second;
    if (a->distance != b->distance) return a->distance < b->distance ? 1 : -1;
    if (a->item.object != b->item.object) return a->item.object < b->item.object ? -1 : 1;
    const int ranks = rank_of(a->item.kind) - rank_of(b->item.kind);
    return ranks ? ranks : a->order - b->order;
}

// Each is drawn above `spot`, and gives its height.
static double draw_bar(const EnginePen *pen, UiPoint spot) {
    const double width = round(game_style_or(pen->style, GAME_STYLE_WIDTH, BAR_WIDTH) * pen->unit),
                 height = round(fmax(BAR_HEIGHT * pen->unit, 4));
    engine_pen_gauge(pen, (UiArea){spot.x - width / 2, spot.y - height, width, height},
                     height / 2.4, fmax(1.5 * pen->unit, 1));
    return height;
}

static double draw_label(const EnginePen *pen, UiPoint spot) {
    const GameHudItem *item = pen->item;
    const double room = game_style_or(pen->style, GAME_STYLE_WIDTH, MOST_LABEL_WIDTH) * pen->unit,
                 words = fmin(engine_pen_text_width(pen, TEXT_SIZE, item->text), room),
                 icon = item->icon ? (ICON + (words > 0 ? GAP : 0)) * pen->unit : 0,
                 padding = PADDING * pen->unit, height = round(LABEL_HEIGHT * pen->unit);
    if (words + icon == 0) return 0;
    const UiArea plate = {round(spot.x - (words + icon) / 2 - padding), round(spot.y - height),
                          words + icon + 2 * padding, height};
    const UiInk ground = engine_pen_ground(pen, 0.55);
    ui_brush_box(pen->brush, plate, 6 * pen->unit, ground);
    engine_pen_icon(pen, item->icon,
                    (UiArea){plate.left + padding, plate.top, ICON * pen->unit, height});
    const UiLettering style = {TEXT_SIZE * pen->unit, engine_pen_ink(pen, item->color, 1), 0, room,
                               ground.opacity < 0.4 * pen->opacity};
    ui_text_draw(pen->brush, (UiPoint){plate.left + padding + icon, plate.top + height / 2}, style,
                 item->text);
    return height;
}

static bool is_in_sight(const EngineCanvas *canvas, const GameTarget *target) {
    Game *game = canvas->view->game;
    return game_shows_point(game, engine_canvas_eye(canvas, target->top), target->top) ||
           game_shows_point(game, engine_canvas_eye(canvas, target->centre), target->centre);
}

static bool is_near_picture(const UiBrush *brush, UiPoint spot) {
    return fabs(spot.x / brush->width - 0.5) < 0.75 && fabs(spot.y / brush->height - 0.5) < 0.75;
}

// It fades out towards its range, and shrinks a little with distance.
static EnginePen pen_for(const EngineCanvas *canvas, const Pin *pin) {
    EnginePen pen = engine_pen(canvas, &pin->item);
    const bool is_fixed =
        pin->item.kind == GAME_HUD_MARKER || canvas->view->camera.ortho_height > 0;
    const double from_home =
        core_vec3_length(core_vec3_subtract(pin->target.centre, engine_canvas_home(canvas)));
    const double range =
        game_style_or(pen.style, GAME_STYLE_RANGE, is_fixed ? INFINITY : USUAL_RANGE);
    pen.opacity *=
        core_clamp_real((1 - fmin(from_home, pin->distance) / range) / FADING_SHARE, 0, 1);
    if (!is_fixed)
        pen.unit *= core_clamp_real(sqrt(FULL_SIZE_DISTANCE / pin->distance), LEAST_SIZE, 1);
    return pen;
}

// `raised` is how many pixels the object's earlier pins have taken. Gives how many this one does.
static double draw_pin(const EngineCanvas *canvas, const Pin *pin, double raised,
                       EngineMarkerRoom *room) {
    const EnginePen pen = pen_for(canvas, pin);
    const bool is_marker = pin->item.kind == GAME_HUD_MARKER;
    if (pen.opacity <= 0 || (is_marker && !game_style_flag(pen.style, GAME_STYLE_IN_VIEW, true)))
        return 0;
    CoreVec3 point = pin->target.top;
    point.y += game_style_or(pen.style, GAME_STYLE_LIFT, USUAL_LIFT);
    const EngineCrosshair mark = engine_crosshair_on(&canvas->view->camera, point);
    const double unit = ui_brush_unit(canvas->brush);
    UiPoint spot = engine_crosshair_place(canvas->brush, mark);
    spot.x += game_style_or(pen.style, GAME_STYLE_X, 0) * unit;
    spot.y += game_style_or(pen.style, GAME_STYLE_Y, 0) * unit - raised;
    const bool is_near = mark.is_shown && is_near_picture(canvas->brush, spot);
    if ((!is_near && !is_marker) ||
        (!game_style_flag(pen.style, GAME_STYLE_THROUGH_WALLS, is_marker) &&
         !is_in_sight(canvas, &pin->target)))
        return 0;
    if (is_marker) {
        engine_marker_draw(&pen, &pin->target, is_near ? &spot : NULL, room);
        return 0;
    }
    return GAP * pen.unit +
           (pin->item.kind == GAME_HUD_LABEL ? draw_label(&pen, spot) : draw_bar(&pen, spot));
}

static bool is_overhead(GameHudKind kind) {
    return kind >= GAME_HUD_LABEL && kind <= GAME_HUD_MARKER;
}

// Nothing is shown over the body that the camera is in.
static int add_pin(const EngineCanvas *canvas, GameHudItem item, Pin *pins, int count) {
    const EngineHudView *view = canvas->view;
    // Going back along its last step keeps it over a body that moves steadily.
    const GameTarget target = game_hud_target(view->game, &item, view->blend - view->lag);
    const double distance =
        core_vec3_length(core_vec3_subtract(target.centre, view->camera.position));
    pins[count] = (Pin){item, target, distance, count};
    return count + (!item.object || item.object != canvas->viewer.seen_from_within);
}

void engine_overhead_draw(const EngineCanvas *canvas, const EngineHudLayout *layout) {
    const EngineHudView *view = canvas->view;
    const GameHud *hud = canvas->hud;
    int most = view->name_tag_count, count = 0;
    for (int i = 0; i < hud->count; i++) most += is_overhead(hud->items[i].kind);
    Pin *pins = most > 0 ? malloc((size_t)most * sizeof *pins) : NULL;
    if (!pins) return;
    for (int i = 0; i < view->name_tag_count; i++) {
        const EngineNameTag tag = view->name_tags[i];
        const GameHudItem label = {GAME_HUD_LABEL, tag.text, UI_TEXT_COLOR, .object = tag.object};
        if (game_has_drawn_object(view->game, tag.object))
            count = add_pin(canvas, label, pins, count);
    }
    for (int i = 0; i < hud->count; i++)
        if (is_overhead(hud->items[i].kind)) count = add_pin(canvas, hud->items[i], pins, count);
    qsort(pins, (size_t)count, sizeof *pins, compare_pins);
    EngineMarkerRoom room = {layout, {view->notice}, .count = view->notice.width > 0};
    double raised = 0;
    for (int i = 0; i < count; i++) {
        if (i > 0 && !core_vec3_equal(pins[i].target.top, pins[i - 1].target.top)) raised = 0;
        raised += draw_pin(canvas, &pins[i], raised, &room);
    }
    free(pins);
}
