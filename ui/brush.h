// Shapes and glyphs with smooth edges, laid over a surface.
#ifndef UI_BRUSH_H
#define UI_BRUSH_H
#include "ui/surface.h"
#include "ui/typeface.h"

// Everything is placed in the pixels of a whole picture, of which the surface may hold a part.
typedef struct {
    UiSurface surface;
    UiTypeface *typeface; // May be NULL where no text is measured or drawn.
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
void ui_brush_glyph(const UiBrush *brush, UiPoint pen, UiGlyph glyph, UiInk ink);
#endif
