#include "app/window/surface.h"

#include "core/maths.h"

#define OPAQUE 0xff000000U

AppSurface app_surface_band(const AppSurface *surface, int top, int bottom) {
    AppSurface band = *surface;
    if (top < 0 || top >= bottom || bottom > surface->height) return band;
    band.pixels += (size_t)top * band.stride;
    band.height = bottom - top;
    return band;
}

static uint32_t pack(const uint8_t *rgba) {
    return OPAQUE | (uint32_t)rgba[0] << 16 | (uint32_t)rgba[1] << 8 | rgba[2];
}

static void show_row(uint32_t *restrict row, int width, const uint8_t *restrict rgba,
                     int picture_width) {
    if (width == picture_width) {
#pragma omp simd
        for (int x = 0; x < width; x++) row[x] = pack(rgba + 4 * (size_t)x);
        return;
    }
    uint64_t step = ((uint64_t)picture_width << 32) / (uint64_t)width; // In 32.32 fixed point.
    uint64_t place = step / 2;
    for (int x = 0; x < width; x++, place += step) row[x] = pack(rgba + 4 * (place >> 32));
}

void app_surface_show(const AppSurface *surface, const CoreImage *picture) {
    int64_t shown = -1;
    for (int y = 0; y < surface->height; y++) {
        uint32_t *row = surface->pixels + (size_t)y * surface->stride;
        int64_t wanted = (2 * (int64_t)y + 1) * picture->height / (2 * (int64_t)surface->height);
        if (wanted == shown)
            memcpy(row, row - surface->stride, (size_t)surface->width * sizeof *row);
        else
            show_row(row, surface->width, picture->rgba + 4 * wanted * picture->width,
                     picture->width);
        shown = wanted;
    }
}

void app_surface_clear(const AppSurface *surface) {
    for (int y = 0; y < surface->height; y++)
        memset(surface->pixels + (size_t)y * surface->stride, 0,
               (size_t)surface->width * sizeof *surface->pixels);
}

// Every other channel.
static uint32_t blend(uint32_t under, uint32_t over, uint32_t opacity) {
    const uint32_t pair = 0xff00ff;
    return ((under & pair) * (256 - opacity) + (over & pair) * opacity) >> 8 & pair;
}

void app_surface_tint(const AppSurface *surface, AppRectangle area, uint32_t color,
                      uint32_t opacity) {
    int right = core_min(area.left + area.width, surface->width);
    int bottom = core_min(area.top + area.height, surface->height);
    for (int y = core_max(area.top, 0); y < bottom; y++) {
        uint32_t *row = surface->pixels + (size_t)y * surface->stride;
        for (int x = core_max(area.left, 0); x < right; x++)
            row[x] = blend(row[x], color, opacity) |
                     blend(row[x] >> 8, (color | OPAQUE) >> 8, opacity) << 8;
    }
}
