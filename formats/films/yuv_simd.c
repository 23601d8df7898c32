// The loops are plain, so that the compiler widens them for each path.
#include "formats/films/yuv_simd.h"

#include "core/simd/simd.h"

// Red is the lowest byte.
SIMD_INLINE uint32_t load_pixel(const uint8_t *rgba, size_t x) {
    uint32_t pixel;
    memcpy(&pixel, rgba + 4 * x, sizeof pixel);
    return pixel;
}

SIMD_INLINE uint32_t weigh(const int32_t weights[3], uint32_t red, uint32_t green, uint32_t blue) {
    return (uint32_t)weights[0] * red + (uint32_t)weights[1] * green + (uint32_t)weights[2] * blue;
}

static void convert_luma(FormatYuvMatrix matrix, const uint8_t *rgba, uint8_t *luma, size_t width) {
#pragma omp simd
    for (size_t x = 0; x < width; x++) {
        uint32_t pixel = load_pixel(rgba, x);
        uint32_t sum = weigh(matrix.luma, pixel & 0xff, pixel >> 8 & 0xff, pixel >> 16 & 0xff);
        luma[x] = (uint8_t)((sum + (16 << 16) + (1 << 15)) >> 16);
    }
}

// Of the mean of four pixels.
SIMD_INLINE void convert_chroma(const FormatYuvMatrix *matrix, uint32_t a, uint32_t b, uint32_t c,
                                uint32_t d, uint8_t *blue, uint8_t *red) {
    const uint32_t mask = 0xff00ff, middle = (128 << 18) + (1 << 17);
    uint32_t outer = (a & mask) + (b & mask) + (c & mask) + (d & mask);
    uint32_t greens = ((a & 0xff00) + (b & 0xff00) + (c & 0xff00) + (d & 0xff00)) >> 8;
    uint32_t reds = outer & 0xffff, blues = outer >> 16;
    *blue = (uint8_t)((middle + weigh(matrix->blue, reds, greens, blues)) >> 18);
    *red = (uint8_t)((middle + weigh(matrix->red, reds, greens, blues)) >> 18);
}

void SIMD_NAME(format_convert_rows)(const FormatYuvRows *rows) {
    const FormatYuvMatrix matrix = rows->matrix;
    const uint8_t *upper = rows->rgba[0], *lower = rows->rgba[1];
    uint8_t *blue = rows->blue, *red = rows->red;
    size_t width = rows->width, pairs = width / 2;
    convert_luma(matrix, upper, rows->luma[0], width);
    convert_luma(matrix, lower, rows->luma[1], width);
#pragma omp simd
    for (size_t x = 0; x < pairs; x++)
        convert_chroma(&matrix, load_pixel(upper, 2 * x), load_pixel(upper, 2 * x + 1),
                       load_pixel(lower, 2 * x), load_pixel(lower, 2 * x + 1), blue + x, red + x);
    if (width % 2 == 0) return;
    uint32_t above = load_pixel(upper, width - 1), below = load_pixel(lower, width - 1);
    convert_chroma(&matrix, above, above, below, below, blue + pairs, red + pairs);
}
