// The pixels of a window, which may outnumber its size in the desktop's points.
#ifndef UI_SURFACE_H
#define UI_SURFACE_H
#include "core/image/image.h"

#include <stddef.h>
#include <string.h>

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

// Likewise, blending between its pixels if it is more than one wide.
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

// Four pixels, in halves of two channels. The oldest vector instructions multiply only halves.
typedef uint16_t UiFourPixels __attribute__((vector_size(16)));

// As ui_blend_pixels, with an opacity for each half.
static inline UiFourPixels ui_blend_four(UiFourPixels under, UiFourPixels over,
                                         UiFourPixels opacity) {
    const UiFourPixels rest = UI_FULL_OPACITY - opacity;
    return ((under & 0xff) * rest + (over & 0xff) * opacity) >> 8 |
           (((under >> 8) * rest + (over >> 8) * opacity) & 0xff00);
}

static inline UiFourPixels ui_load_four(const uint32_t *pixels) {
    UiFourPixels four;
    memcpy(&four, pixels, sizeof four);
    return four;
}
static inline void ui_store_four(uint32_t *pixels, UiFourPixels four) {
    memcpy(pixels, &four, sizeof four);
}

static inline void ui_tint_row(uint32_t *row, int width, uint32_t color, uint32_t opacity) {
    color |= UI_SOLID_ALPHA;
    const UiFourPixels over = ui_load_four((const uint32_t[]){color, color, color, color}),
                       opacities = (UiFourPixels){0} + (uint16_t)opacity;
    int x = 0;
    for (; x + 4 <= width; x += 4)
        ui_store_four(row + x, ui_blend_four(ui_load_four(row + x), over, opacities));
    for (; x < width; x++) row[x] = ui_blend_pixels(row[x], color, opacity);
}

// Lays 0xRRGGBB over whatever part of the area is on the surface.
void ui_surface_tint(const UiSurface *surface, UiRectangle area, uint32_t color, uint32_t opacity);
#endif
