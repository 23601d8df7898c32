#include "engine/renderer/hud.h"

// In the brush's units.
enum { MARGIN = 22, GAP = 7, CORNER = 7, PADDING = 12, TEXT_SIZE = 14, TEXT_HEIGHT = 32 };
enum { BAR_WIDTH = 250, BAR_HEIGHT = 28, BAR_RIM = 3, BAR_TEXT_SIZE = 11 };
enum { MESSAGE_SIZE = 21, NOTICE_SIZE = 12 };
enum { DESCRIPTION_SIZE = 11 };
enum { RUNNING_COLOR = 0x8fd0ff, SUCCESS_COLOR = 0x7be382, FAILURE_COLOR = 0xff8d82 };
enum { HURT_COLOR = 0xc80f0f, HIT_COLOR = 0xff5040 };
#define NEAREST_MARK 1e-3 // Any nearer the camera, a point could be anywhere in the picture.
#define PLATE_OPACITY 0.6
#define LINE_PITCH 1.85 // In capitals.

bool engine_is_third_person(const GdlGame *game) {
    const GdlDefinition *player = gdl_game_find(game, GDL_KIND_PLAYER, "Player");
    return player && player->object->camera.is_third_person;
}

EngineCrosshair engine_crosshair_on(const CoreCamera *camera, CoreVec3 point) {
    CoreVec3 offset = core_vec3_subtract(point, camera->position);
    double height = core_vec3_dot(offset, camera->forward) * core_camera_pixel_size(camera, 1);
    if (!(height > NEAREST_MARK)) return (EngineCrosshair){0};
    return (EngineCrosshair){true, core_vec3_dot(offset, camera->right) / height,
                             core_vec3_dot(offset, camera->up) / height};
}

UiPoint engine_crosshair_place(const UiBrush *brush, EngineCrosshair crosshair) {
    return (UiPoint){brush->width / 2.0 + crosshair.right * brush->height,
                     brush->height / 2.0 - crosshair.up * brush->height};
}

static void draw_bar(const UiBrush *brush, const GameHudItem *bar, double top) {
    double unit = ui_brush_unit(brush), rim = round(BAR_RIM * unit);
    UiArea plate = {round(MARGIN * unit), round(top),
                    round(fmin(BAR_WIDTH * unit, brush->width * 0.45)), round(BAR_HEIGHT * unit)};
    ui_brush_box(brush, plate, CORNER * unit, (UiInk){UI_GROUND_COLOR, 0.7});
    UiArea fill = {plate.left + rim, plate.top + rim, plate.width - 2 * rim,
                   plate.height - 2 * rim};
    double corner = CORNER * unit - rim;
    ui_brush_box(brush, fill, corner, (UiInk){bar->color, 0.18});
    if (bar->fraction > 0) {
        fill.width = fmax(fill.width * fmin(bar->fraction, 1), 1);
        ui_brush_box(brush, fill, corner, (UiInk){bar->color, 1});
        fill.height /= 2;
        ui_brush_box(brush, fill, corner, (UiInk){UI_TEXT_COLOR, 0.13});
    }
    UiLettering style = {
        BAR_TEXT_SIZE * unit, {UI_TEXT_COLOR, 1}, 0, plate.width - 2 * PADDING * unit, true};
    ui_text_draw(brush, (UiPoint){plate.left + PADDING * unit, plate.top + plate.height / 2}, style,
                 bar->text);
}

// On a dark plate, so that any colour can be read against any sky.
static void draw_text(const UiBrush *brush, const GameHudItem *text, double top) {
    double unit = ui_brush_unit(brush), right = brush->width - MARGIN * unit;
    UiLettering style = {TEXT_SIZE * unit, {text->color, 1}, 1, brush->width * 0.6, false};
    double width =
        fmin(ui_text_width(brush, style.size, text->text, strlen(text->text)), style.room);
    UiArea plate = {right - width - 2 * PADDING * unit, round(top), width + 2 * PADDING * unit,
                    round(TEXT_HEIGHT * unit)};
    ui_brush_box(brush, plate, CORNER * unit, (UiInk){UI_GROUND_COLOR, PLATE_OPACITY});
    ui_text_draw(brush, (UiPoint){right - PADDING * unit, plate.top + plate.height / 2}, style,
                 text->text);
}

// Centred on a plate, whose middle is at `level` unless it would pass `bottom`.
static void draw_paragraph(const UiBrush *brush, const UiParagraph *paragraph, double level,
                           double bottom) {
    UiLettering style = paragraph->style;
    double unit = ui_brush_unit(brush), pitch = LINE_PITCH * style.size;
    double width = paragraph->width + 2 * style.size;
    double middle = brush->width / 2.0, height = paragraph->count * pitch + 2 * GAP * unit;
    double top = fmax(fmin(level - height / 2, bottom - height), 0);
    ui_brush_box(brush, (UiArea){middle - width / 2, top, width, height}, style.size * 0.6,
                 (UiInk){UI_GROUND_COLOR, PLATE_OPACITY * style.ink.opacity});
    ui_text_draw_paragraph(brush, (UiPoint){middle, top + GAP * unit}, pitch, paragraph);
}

static void draw_message(const UiBrush *brush, const GameHudItem *message) {
    UiLettering style = {MESSAGE_SIZE * ui_brush_unit(brush),
                         {message->color, message->fraction},
                         0.5,
                         brush->width * 0.48, // It keeps clear of the texts on its right.
                         true};
    UiParagraph paragraph = ui_text_wrap(brush, message->text, style);
    draw_paragraph(brush, &paragraph, brush->height * 0.3,
                   brush->height - MARGIN * ui_brush_unit(brush));
}

static double top_of_bars(const UiBrush *brush, const GameHud *hud) {
    double unit = ui_brush_unit(brush), top = brush->height - (MARGIN - GAP) * unit;
    for (int i = 0; i < hud->count; i++)
        if (hud->items[i].kind == GAME_HUD_BAR) top -= (BAR_HEIGHT + GAP) * unit;
    return top;
}

void engine_game_notice_draw(const UiBrush *brush, const GameHud *hud, const char *text) {
    double unit = ui_brush_unit(brush);
    double between_bars = brush->width - 2 * (BAR_WIDTH + 2 * MARGIN) * unit;
    UiLettering style = {
        NOTICE_SIZE * unit, {UI_TEXT_COLOR, 1}, 0.5, fmax(between_bars, brush->width * 0.6), false};
    UiParagraph paragraph = ui_text_wrap(brush, text, style);
    bool is_wide = paragraph.width > between_bars;
    double bottom = is_wide ? top_of_bars(brush, hud) - GAP * unit : brush->height - MARGIN * unit;
    if (text[0]) draw_paragraph(brush, &paragraph, brush->height, bottom);
}

static uint32_t color_of_line(const char *line) {
    if (line[0] != ' ') return UI_LABEL_COLOR;
    if (strstr(line, ": Running (")) return RUNNING_COLOR;
    if (strstr(line, ": Success (")) return SUCCESS_COLOR;
    return strstr(line, ": Failure (") ? FAILURE_COLOR : UI_TEXT_COLOR;
}

void engine_game_description_draw(const UiBrush *brush, const UiPanel *lines, int top) {
    double unit = ui_brush_unit(brush), padding = PADDING * unit, width = 0;
    double room = brush->width * 0.46 - 2 * padding, left = GAP * unit;
    double pitch = (brush->height - top - 2 * (left + padding)) / core_max(lines->count, 1);
    double size = floor(core_clamp_real(pitch / LINE_PITCH, 6, DESCRIPTION_SIZE * unit));
    pitch = round(size * LINE_PITCH);
    for (int i = 0; i < lines->count; i++)
        width = fmax(width,
                     ui_text_width(brush, size, lines->rows[i].text, strlen(lines->rows[i].text)));
    UiArea plate = {left, top + left, fmin(width, room) + 2 * padding,
                    lines->count * pitch + padding};
    ui_brush_box(brush, plate, CORNER * unit, (UiInk){UI_GROUND_COLOR, 0.85});
    for (int i = 0; i < lines->count; i++) {
        const char *line = lines->rows[i].text;
        UiPoint at = {left + padding, plate.top + padding / 2 + (i + 0.5) * pitch};
        ui_text_draw(brush, at, (UiLettering){size, {color_of_line(line), 1}, 0, room, false},
                     line);
    }
}

// Four strokes round the middle, a quarter turn apart, each with a dark rim.
static void draw_strokes(const UiBrush *brush, UiPoint middle, UiPoint way, double near, double far,
                         UiInk ink) {
    double unit = ui_brush_unit(brush), radius = fmax(1.1 * unit, 0.8);
    for (int i = 0; i < 4; i++, way = (UiPoint){-way.y, way.x}) {
        UiPoint from = {middle.x + way.x * near * unit, middle.y + way.y * near * unit};
        UiPoint to = {middle.x + way.x * far * unit, middle.y + way.y * far * unit};
        ui_brush_line(brush, from, to, radius + unit, (UiInk){0, 0.45 * ink.opacity});
        ui_brush_line(brush, from, to, radius, ink);
    }
}

void engine_game_hud_draw(const UiBrush *brush, const GameHud *hud, EngineCrosshair crosshair) {
    double unit = ui_brush_unit(brush), text_top = MARGIN * unit;
    double bar_top = top_of_bars(brush, hud);
    if (hud->hurt_flash > 0) ui_brush_vignette(brush, (UiInk){HURT_COLOR, 0.9 * hud->hurt_flash});
    for (const GameHudItem *item = hud->items; item < hud->items + hud->count; item++) {
        if (item->kind == GAME_HUD_BAR) {
            draw_bar(brush, item, bar_top);
            bar_top += (BAR_HEIGHT + GAP) * unit;
        } else if (item->kind == GAME_HUD_TEXT && item->text[0]) {
            draw_text(brush, item, text_top);
            text_top += (TEXT_HEIGHT + GAP) * unit;
        } else if (item->text[0]) {
            draw_message(brush, item);
        }
    }
    UiPoint aim = engine_crosshair_place(brush, crosshair);
    if (crosshair.is_shown)
        draw_strokes(brush, aim, (UiPoint){1, 0}, 5, 11, (UiInk){UI_TEXT_COLOR, 1});
    double near = 13 - 5 * hud->hit_marker; // It springs outwards as it fades.
    if (hud->hit_marker > 0)
        draw_strokes(brush, aim, (UiPoint){1, 1}, near, near + 7,
                     (UiInk){HIT_COLOR, fmin(2 * hud->hit_marker, 1)});
}

void engine_game_hud_draw_on_image(CoreImage *image, UiRectangle part, int width, int height,
                                   const GameHud *hud, EngineCrosshair crosshair) {
    // The image's own memory holds the surface, so that the largest picture needs no copy.
    UiSurface surface = {(void *)image->rgba, part.width, part.height, (size_t)part.width, 1};
    size_t count = surface.stride * (size_t)surface.height;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *at = image->rgba + 4 * i;
        surface.pixels[i] =
            (uint32_t)at[3] << 24 | (uint32_t)at[0] << 16 | (uint32_t)at[1] << 8 | at[2];
    }
    UiTypeface typeface;
    ui_typeface_init(&typeface);
    UiBrush brush = {surface, &typeface, width, height, part.left, part.top};
    engine_game_hud_draw(&brush, hud, crosshair);
    ui_typeface_free(&typeface);
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = surface.pixels[i];
        const uint8_t rgba[] = {(uint8_t)(pixel >> 16), (uint8_t)(pixel >> 8), (uint8_t)pixel,
                                (uint8_t)(pixel >> 24)};
        memcpy(image->rgba + 4 * i, rgba, sizeof rgba);
    }
}
