#include "ui/surface.h"

#include "core/math/maths.h"

int ui_surface_pixels(const UiSurface *surface, int points) {
    return core_max((int)lround(points * surface->density), 1);
}

UiSurface ui_surface_band(const UiSurface *surface, int top, int bottom) {
    UiSurface band = *surface;
    if (top < 0 || top >= bottom || bottom > surface->height) return band;
    band.pixels += (size_t)top * band.stride;
    band.height = bottom - top;
    return band;
}

// As one little-endian word, because bytes would keep the compiler from using whole vectors.
static uint32_t pack(const uint8_t *rgba) {
    uint32_t word;
    memcpy(&word, rgba, sizeof word);
    return UI_SOLID_ALPHA | (word & 0xff) << 16 | (word & 0xff00) | (word >> 16 & 0xff);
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

static void show_rows(const UiSurface *surface, const CoreImage *picture, int top, int bottom) {
    int64_t shown = -1;
    for (int y = top; y < bottom; y++) {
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

void ui_surface_show(const UiSurface *surface, const CoreImage *picture, int threads) {
    enum { BAND = 48 };
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (int top = 0; top < surface->height; top += BAND)
        show_rows(surface, picture, top, core_min(top + BAND, surface->height));
}

void ui_surface_clear(const UiSurface *surface) {
    for (int y = 0; y < surface->height; y++)
        memset(surface->pixels + (size_t)y * surface->stride, 0,
               (size_t)surface->width * sizeof *surface->pixels);
}

// Where the middle of one of `count` pixels lies among the picture's, in 256ths of those.
static uint32_t place_among(int index, int count, int picture_count) {
    int64_t place = (2 * (int64_t)index + 1) * picture_count * 128 / count - 128;
    return (uint32_t)core_clamp((int)place, 0, (picture_count - 1) * 256);
}

// A strip at a time, so that two widened rows of the picture stay in the cache.
enum { STRIP = 256 };

static void widen_row(const CoreImage *picture, int y, const uint32_t *places, int count,
                      uint32_t *to) {
    const uint8_t *row =
        picture->rgba + 4 * (size_t)core_min(y, picture->height - 1) * (size_t)picture->width;
    uint32_t right[STRIP];
    for (int x = 0; x < count; x++) {
        memcpy(&to[x], row + 4 * (size_t)(places[x] >> 8), 4);
        memcpy(&right[x], row + 4 * (size_t)((places[x] + 255) >> 8), 4);
    }
#pragma omp simd
    for (int x = 0; x < count; x++) {
        uint32_t rgba = ui_blend_pixels(to[x], right[x], places[x] & 255);
        to[x] = pack((const uint8_t *)&rgba);
    }
}

static void stretch_strip(const UiSurface *surface, const CoreImage *picture, int left) {
    int count = core_min(surface->width - left, STRIP), widened = -1;
    uint32_t places[STRIP], rows[2][STRIP];
    for (int x = 0; x < count; x++)
        places[x] = place_among(left + x, surface->width, picture->width);
    for (int y = 0; y < surface->height; y++) {
        uint32_t place = place_among(y, surface->height, picture->height);
        int above = (int)(place >> 8);
        for (int row = core_max(widened + 1, above); row <= above + 1; widened = row++)
            widen_row(picture, row, places, count, rows[row & 1]);
        const uint32_t *upper = rows[above & 1], *lower = rows[~above & 1];
        uint32_t *to = surface->pixels + (size_t)y * surface->stride + left;
#pragma omp simd
        for (int x = 0; x < count; x++) to[x] = ui_blend_pixels(upper[x], lower[x], place & 255);
    }
}

void ui_surface_stretch(const UiSurface *surface, const CoreImage *picture, int threads) {
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (int left = 0; left < surface->width; left += STRIP) stretch_strip(surface, picture, left);
}

void ui_surface_tint(const UiSurface *surface, UiRectangle area, uint32_t color, uint32_t opacity) {
    int left = core_max(area.left, 0), right = core_min(area.left + area.width, surface->width);
    int bottom = core_min(area.top + area.height, surface->height);
    for (int y = core_max(area.top, 0); left < right && y < bottom; y++)
        ui_tint_row(surface->pixels + (size_t)y * surface->stride + left, right - left, color,
                    opacity);
}
