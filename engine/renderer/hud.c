#include "engine/renderer/hud.h"

#include "engine/hud/whole.h"

#include "engine/hud/canvas.h"

enum { DESCRIPTION_SIZE = 11 }; // In the brush's units.
enum { RUNNING_COLOR = 0x8fd0ff, SUCCESS_COLOR = 0x7be382, FAILURE_COLOR = 0xff8d82 };

bool engine_is_third_person(const GdlGame *game) {
    const GdlDefinition *player = gdl_game_find(game, GDL_KIND_PLAYER, "Player");
    return player && player->object->camera.is_third_person;
}

static uint32_t color_of_line(const char *line) {
    if (line[0] != ' ') return UI_LABEL_COLOR;
    if (strstr(line, ": Running (")) return RUNNING_COLOR;
    if (strstr(line, ": Success (")) return SUCCESS_COLOR;
    return strstr(line, ": Failure (") ? FAILURE_COLOR : UI_TEXT_COLOR;
}

void engine_game_description_draw(const UiBrush *brush, const UiPanel *lines, int top) {
    double unit = ui_brush_unit(brush), padding = ENGINE_HUD_PADDING * unit, width = 0;
    double room = brush->width * 0.46 - 2 * padding, left = ENGINE_HUD_GAP * unit;
    double pitch = (brush->height - top - 2 * (left + padding)) / core_max(lines->count, 1);
    double size = floor(core_clamp_real(pitch / ENGINE_LINE_PITCH, 6, DESCRIPTION_SIZE * unit));
    pitch = round(size * ENGINE_LINE_PITCH);
    for (int i = 0; i < lines->count; i++)
        width = fmax(width,
                     ui_text_width(brush, size, lines->rows[i].text, strlen(lines->rows[i].text)));
    UiArea plate = {left, top + left, fmin(width, room) + 2 * padding,
                    lines->count * pitch + padding};
    ui_brush_box(brush, plate, ENGINE_HUD_CORNER * unit, (UiInk){UI_GROUND_COLOR, 0.85});
    for (int i = 0; i < lines->count; i++) {
        const char *line = lines->rows[i].text;
        UiPoint at = {left + padding, plate.top + padding / 2 + (i + 0.5) * pitch};
        ui_text_draw(brush, at, (UiLettering){size, {color_of_line(line), 1}, 0, room, false},
                     line);
    }
}

void engine_game_hud_draw_on_image(CoreImage *image, UiRectangle part, int width, int height,
                                   const EngineHudView *view) {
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
    if (view->game)
        engine_hud_draw_with_screens(&brush, *view);
    else
        engine_hud_draw(&brush, view);
    ui_typeface_free(&typeface);
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = surface.pixels[i];
        const uint8_t rgba[] = {(uint8_t)(pixel >> 16), (uint8_t)(pixel >> 8), (uint8_t)pixel,
                                (uint8_t)(pixel >> 24)};
        memcpy(image->rgba + 4 * i, rgba, sizeof rgba);
    }
}
