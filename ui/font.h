// A small ASCII font whose strokes are whole pixels at every scale. Any other character shows as ?.
#ifndef UI_FONT_H
#define UI_FONT_H
#include "ui/surface.h"

// In dots. A dot is `scale` pixels wide.
enum { UI_FONT_LINE_HEIGHT = 12, UI_FONT_CAPITAL_HEIGHT = 7 };

typedef struct {
    int x, y; // In pixels: the top left of the next character.
    int scale;
    uint32_t color;
} UiPen;

int ui_font_width(const char *text, size_t length); // In dots.
int ui_font_line_width(const char *text);           // Of all of it.
void ui_font_draw(const UiSurface *surface, UiPen pen, const char *text, size_t length);
#endif
