// The pixels of a window, which may outnumber its size in the desktop's points.
#ifndef UI_SURFACE_H
#define UI_SURFACE_H
#include "core/image/image.h"

#include <stddef.h>

typedef struct {
    uint32_t *pixels; // 0xAARRGGBB with premultiplied alpha, top row first.
    int width, height;
    size_t stride;  // Pixels from one row to the next.
    double density; // Pixels to a point: 1.5 at a scale of 150%.
} UiSurface;

typedef struct {
    int left, top, width, height;
} UiRectangle;

// The whole pixels nearest to so many points, and at least one.
int ui_surface_pixels(const UiSurface *surface, int points);

// The rows from `top` up to `bottom`, or the whole surface if there are none.
UiSurface ui_surface_band(const UiSurface *surface, int top, int bottom);

// Fills the surface with a picture of any size, repeating or skipping its pixels.
void ui_surface_show(const UiSurface *surface, const CoreImage *picture, int threads);

// Likewise, blending between its pixels.
void ui_surface_stretch(const UiSurface *surface, const CoreImage *picture, int threads);

void ui_surface_clear(const UiSurface *surface); // To transparency.

enum { UI_FULL_OPACITY = 256 };
#define UI_SOLID_ALPHA 0xff000000U

// Two channels at a time.
static inline uint32_t ui_blend_pixels(uint32_t under, uint32_t over, uint32_t opacity) {
    const uint32_t pair = 0xff00ff, rest = UI_FULL_OPACITY - opacity;
    return (((under & pair) * rest + (over & pair) * opacity) >> 8 & pair) |
           (((under >> 8 & pair) * rest + (over >> 8 & pair) * opacity) & ~pair);
}

static inline void ui_tint_row(uint32_t *row, int width, uint32_t color, uint32_t opacity) {
#pragma omp simd
    for (int x = 0; x < width; x++)
        row[x] = ui_blend_pixels(row[x], color | UI_SOLID_ALPHA, opacity);
}

// Lays 0xRRGGBB over whatever part of the area is on the surface.
void ui_surface_tint(const UiSurface *surface, UiRectangle area, uint32_t color, uint32_t opacity);
#endif
