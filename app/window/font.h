// A small ASCII font whose strokes are whole pixels at every scale. Any other character shows as ?.
#ifndef APP_WINDOW_FONT_H
#define APP_WINDOW_FONT_H
#include "app/window/surface.h"

// In dots. A dot is `scale` pixels wide.
enum { APP_FONT_LINE_HEIGHT = 12, APP_FONT_CAPITAL_HEIGHT = 7 };

typedef struct {
    int x, y; // In pixels: the top left of the next character.
    int scale;
    uint32_t color;
} AppPen;

int app_font_width(const char *text, size_t length); // In dots.
int app_font_line_width(const char *text);           // Of all of it.
void app_font_draw(const AppSurface *surface, AppPen pen, const char *text, size_t length);
#endif
