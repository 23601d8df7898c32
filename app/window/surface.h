// The pixels of a window, which may outnumber its size in the desktop's points.
#ifndef APP_WINDOW_SURFACE_H
#define APP_WINDOW_SURFACE_H
#include "core/image.h"

#include <stddef.h>

typedef struct {
    uint32_t *pixels; // 0xAARRGGBB with premultiplied alpha, top row first.
    int width, height;
    size_t stride;  // Pixels from one row to the next.
    double density; // Pixels to a point: 1.5 at a scale of 150%.
} AppSurface;

typedef struct {
    int left, top, width, height;
} AppRectangle;

// The whole pixels nearest to so many points, and at least one.
int app_surface_pixels(const AppSurface *surface, int points);

// The rows from `top` up to `bottom`, or the whole surface if there are none.
AppSurface app_surface_band(const AppSurface *surface, int top, int bottom);

// Fills the surface with a picture of any size, repeating or skipping its pixels.
void app_surface_show(const AppSurface *surface, const CoreImage *picture, int threads);

// Likewise, blending between its pixels.
void app_surface_stretch(const AppSurface *surface, const CoreImage *picture, int threads);

void app_surface_clear(const AppSurface *surface); // To transparency.

enum { APP_FULL_OPACITY = 256 };
#define APP_SOLID_ALPHA 0xff000000U

// Two channels at a time.
static inline uint32_t app_blend_pixels(uint32_t under, uint32_t over, uint32_t opacity) {
    const uint32_t pair = 0xff00ff, rest = APP_FULL_OPACITY - opacity;
    return (((under & pair) * rest + (over & pair) * opacity) >> 8 & pair) |
           (((under >> 8 & pair) * rest + (over >> 8 & pair) * opacity) & ~pair);
}

static inline void app_tint_row(uint32_t *row, int width, uint32_t color, uint32_t opacity) {
#pragma omp simd
    for (int x = 0; x < width; x++)
        row[x] = app_blend_pixels(row[x], color | APP_SOLID_ALPHA, opacity);
}

// Lays 0xRRGGBB over whatever part of the area is on the surface.
void app_surface_tint(const AppSurface *surface, AppRectangle area, uint32_t color,
                      uint32_t opacity);
#endif
