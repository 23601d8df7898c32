// Shapes and text with smooth edges, laid over a surface.
#ifndef APP_WINDOW_HUD_BRUSH_H
#define APP_WINDOW_HUD_BRUSH_H
#include "app/window/hud/typeface.h"
#include "app/window/surface.h"

// Everything is placed in the pixels of a whole picture, of which the surface may hold a part.
typedef struct {
    AppSurface surface;
    AppTypeface *typeface; // NULL for the built-in ASCII font.
    int width, height;     // Of the picture.
    int left, top;         // Of the surface in it.
} AppBrush;

AppBrush app_brush(const AppSurface *surface, AppTypeface *typeface); // For a whole picture.

// The pixels in one unit of a layout that was made for 1280x720.
double app_brush_unit(const AppBrush *brush);

typedef struct {
    uint32_t color; // 0xRRGGBB
    double opacity; // From 0 to 1.
} AppInk;

typedef struct {
    double left, top, width, height;
} AppArea;

typedef struct {
    double x, y;
} AppPoint;

void app_brush_box(const AppBrush *brush, AppArea area, double corner_radius, AppInk ink);
void app_brush_line(const AppBrush *brush, AppPoint from, AppPoint to, double radius, AppInk ink);
// Full in the picture's corners, and fading to nothing well before its middle.
void app_brush_vignette(const AppBrush *brush, AppInk ink);

typedef struct {
    double size; // The height of a capital.
    AppInk ink;
    double anchor; // What lies at the point: 0 for the left end, 0.5 the middle, 1 the right end.
    double room;   // A wider text shrinks, and then loses its end. 0 for any width.
    bool has_shadow;
} AppLettering;

// One line of UTF-8. The point is halfway up its capitals.
void app_brush_text(const AppBrush *brush, AppPoint at, AppLettering style, const char *text);
double app_brush_text_width(const AppBrush *brush, double size, const char *text);
double app_brush_width_between(const AppBrush *brush, double size, const char *text,
                               const char *end);
// The next size down that the font can draw, or the same if any less could not be read.
int app_brush_smaller_size(const AppBrush *brush, int size);
#endif
