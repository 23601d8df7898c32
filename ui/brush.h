// Shapes and text with smooth edges, laid over a surface.
#ifndef UI_BRUSH_H
#define UI_BRUSH_H
#include "ui/surface.h"
#include "ui/typeface.h"

// Everything is placed in the pixels of a whole picture, of which the surface may hold a part.
typedef struct {
    UiSurface surface;
    UiTypeface *typeface; // NULL for the built-in ASCII font.
    int width, height;    // Of the picture.
    int left, top;        // Of the surface in it.
} UiBrush;

UiBrush ui_brush(const UiSurface *surface, UiTypeface *typeface); // For a whole picture.

// The pixels in one unit of a layout that was made for 1280x720.
double ui_brush_unit(const UiBrush *brush);

typedef struct {
    uint32_t color; // 0xRRGGBB
    double opacity; // From 0 to 1.
} UiInk;

typedef struct {
    double left, top, width, height;
} UiArea;

typedef struct {
    double x, y;
} UiPoint;

void ui_brush_box(const UiBrush *brush, UiArea area, double corner_radius, UiInk ink);
void ui_brush_line(const UiBrush *brush, UiPoint from, UiPoint to, double radius, UiInk ink);
// Full in the picture's corners, and fading to nothing well before its middle.
void ui_brush_vignette(const UiBrush *brush, UiInk ink);

typedef struct {
    double size; // The height of a capital.
    UiInk ink;
    double anchor; // What lies at the point: 0 for the left end, 0.5 the middle, 1 the right end.
    double room;   // A wider text shrinks, and then loses its end. 0 for any width.
    bool has_shadow;
} UiLettering;

// One line of UTF-8. The point is halfway up its capitals.
void ui_brush_text(const UiBrush *brush, UiPoint at, UiLettering style, const char *text);
double ui_brush_text_width(const UiBrush *brush, double size, const char *text);
double ui_brush_width_between(const UiBrush *brush, double size, const char *text, const char *end);
// The next size down that the font can draw, or the same if any less could not be read.
int ui_brush_smaller_size(const UiBrush *brush, int size);
#endif
