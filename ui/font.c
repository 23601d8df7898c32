#include "ui/font.h"

#include <string.h>

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_easy_font.h>
#pragma GCC diagnostic pop

enum { MAX_STROKES = 32 }; // Twice what the busiest character has.

typedef struct {
    struct {
        float x, y, z;
        uint8_t color[4];
    } corners[4]; // Clockwise from the top left.
} Stroke;

typedef struct {
    char text[2];
} Glyph;

// stb_easy_font reads outside its tables if it is given anything but printable ASCII.
static Glyph glyph_for(char byte) {
    Glyph glyph = {"?"};
    if (byte >= ' ' && byte <= '~') glyph.text[0] = byte;
    if (byte == '\t') glyph.text[0] = ' ';
    bool continues_character = ((unsigned char)byte & 0xc0) == 0x80; // In UTF-8.
    if (continues_character) glyph.text[0] = '\0';
    return glyph;
}

int ui_font_width(const char *text, size_t length) {
    int width = 0;
    for (size_t i = 0; i < length; i++) {
        Glyph glyph = glyph_for(text[i]);
        width += stb_easy_font_width(glyph.text);
    }
    return width;
}

int ui_font_line_width(const char *text) { return ui_font_width(text, strlen(text)); }

void ui_font_draw(const UiSurface *surface, UiPen pen, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        Glyph glyph = glyph_for(text[i]);
        Stroke strokes[MAX_STROKES];
        int count = stb_easy_font_print(0, 0, glyph.text, NULL, strokes, sizeof strokes);
        for (const Stroke *stroke = strokes; stroke < strokes + count; stroke++) {
            int left = (int)stroke->corners[0].x, right = (int)stroke->corners[2].x;
            int top = (int)stroke->corners[0].y, bottom = (int)stroke->corners[2].y;
            UiRectangle area = {pen.x + left * pen.scale, pen.y + top * pen.scale,
                                (right - left) * pen.scale, (bottom - top) * pen.scale};
            ui_surface_tint(surface, area, pen.color, UI_FULL_OPACITY);
        }
        pen.x += stb_easy_font_width(glyph.text) * pen.scale;
    }
}
