// Turns pixels into luma and chroma, for each code path.
#ifndef FORMATS_FILMS_YUV_SIMD_H
#define FORMATS_FILMS_YUV_SIMD_H

#include <stddef.h>
#include <stdint.h>

// Of red, green and blue, in 16-bit fixed point.
typedef struct {
    int32_t luma[3], blue[3], red[3];
} FormatYuvMatrix;

// Two rows of pixels, and where their samples go. The last row of an odd height is given twice.
typedef struct {
    const uint8_t *rgba[2];
    uint8_t *luma[2], *blue, *red;
    size_t width;
    FormatYuvMatrix matrix;
} FormatYuvRows;
void format_convert_rows_portable(const FormatYuvRows *rows),
    format_convert_rows_avx2(const FormatYuvRows *rows);
#endif
