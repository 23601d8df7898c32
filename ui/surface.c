#include "ui/surface.h"

#include "core/math/maths.h"

enum { BAND = 48 }; // Rows that one thread takes at a time.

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

// Of a band's columns, as many as let two widened rows of the picture stay in the cache.
enum { STRIP = 2048 };
typedef uint32_t FourWords __attribute__((vector_size(sizeof(UiFourPixels))));
typedef uint64_t TwoPairs __attribute__((vector_size(sizeof(UiFourPixels))));

// Each lies between two pixels of the picture. They go on to the next multiple of four.
typedef struct {
    int count;
    uint32_t firsts[STRIP];
    uint32_t shares[STRIP]; // Of the second, in both halves.
} Columns;

static void place_columns(const UiSurface *surface, const CoreImage *picture, int left,
                          Columns *columns) {
    columns->count = core_min(surface->width - left, STRIP);
    for (int x = 0; x < columns->count || x % 4; x++) {
        const uint32_t place = place_among(left + x, surface->width, picture->width);
        columns->firsts[x] = (uint32_t)core_min((int)(place >> 8), picture->width - 2);
        columns->shares[x] = (place - 256 * columns->firsts[x]) * 0x10001;
    }
}

static FourWords load_pairs(const uint8_t *row, const uint32_t firsts[2]) {
    uint64_t one, other;
    memcpy(&one, row + 4 * (size_t)firsts[0], sizeof one);
    memcpy(&other, row + 4 * (size_t)firsts[1], sizeof other);
    return (FourWords)(TwoPairs){one, other};
}

static void widen_row(const CoreImage *picture, int y, const Columns *columns, uint32_t *to) {
    const uint8_t *row =
        picture->rgba + 4 * (size_t)core_min(y, picture->height - 1) * (size_t)picture->width;
    const int count = columns->count;
    for (int x = 0; x < count; x += 4) {
        const FourWords a = load_pairs(row, &columns->firsts[x]),
                        b = load_pairs(row, &columns->firsts[x + 2]);
        ui_store_four(to + x, ui_blend_four((UiFourPixels)(FourWords){a[0], a[2], b[0], b[2]},
                                            (UiFourPixels)(FourWords){a[1], a[3], b[1], b[3]},
                                            ui_load_four(&columns->shares[x])));
    }
#pragma omp simd
    for (int x = 0; x < count; x++) to[x] = pack((const uint8_t *)&to[x]);
}

static void blend_rows(uint32_t *to, const uint32_t *upper, const uint32_t *lower, int count,
                       uint32_t share) {
    const UiFourPixels shares = (UiFourPixels){0} + (uint16_t)share;
    int x = 0;
    for (; x + 4 <= count; x += 4)
        ui_store_four(to + x,
                      ui_blend_four(ui_load_four(upper + x), ui_load_four(lower + x), shares));
    for (; x < count; x++) to[x] = ui_blend_pixels(upper[x], lower[x], share);
}

static void stretch_band(const UiSurface *surface, const CoreImage *picture, const Columns *columns,
                         int left, int top) {
    uint32_t rows[2][STRIP];
    int widened = -1;
    for (int y = top; y < core_min(top + BAND, surface->height); y++) {
        const uint32_t place = place_among(y, surface->height, picture->height);
        const int above = (int)(place >> 8);
        for (int row = core_max(widened + 1, above); row <= above + 1; widened = row++)
            widen_row(picture, row, columns, rows[row & 1]);
        blend_rows(surface->pixels + (size_t)y * surface->stride + left, rows[above & 1],
                   rows[~above & 1], columns->count, place & 255);
    }
}

void ui_surface_stretch(const UiSurface *surface, const CoreImage *picture, int threads) {
    if (picture->width == 1) { // It has no pairs of pixels.
        ui_surface_show(surface, picture, threads);
        return;
    }
    for (int left = 0; left < surface->width; left += STRIP) {
        Columns columns;
        place_columns(surface, picture, left, &columns);
#pragma omp parallel for schedule(dynamic) num_threads(threads)
        for (int top = 0; top < surface->height; top += BAND)
            stretch_band(surface, picture, &columns, left, top);
    }
}

void ui_surface_tint(const UiSurface *surface, UiRectangle area, uint32_t color, uint32_t opacity) {
    int left = core_max(area.left, 0), right = core_min(area.left + area.width, surface->width);
    int bottom = core_min(area.top + area.height, surface->height);
    for (int y = core_max(area.top, 0); left < right && y < bottom; y++)
        ui_tint_row(surface->pixels + (size_t)y * surface->stride + left, right - left, color,
                    opacity);
}
