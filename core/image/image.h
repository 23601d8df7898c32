// A picture in memory, top row first, with no padding between rows.
#ifndef CORE_IMAGE_IMAGE_H
#define CORE_IMAGE_IMAGE_H
#include "core/base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { CORE_IMAGE_MAX_SIDE = 16384 }; // Such a square is a gigabyte of colours.

typedef enum {
    CORE_IMAGE_RGBA,   // Four bytes a pixel: red, green and blue in sRGB, then straight alpha.
    CORE_IMAGE_DEPTH,  // One float a pixel.
    CORE_IMAGE_LINEAR, // Four floats a pixel: linear red, green and blue, times alpha; then alpha.
} CoreImageFormat;

typedef struct {
    int width, height;
    CoreImageFormat format;
    union {
        uint8_t *rgba;
        float *depth, *linear;
    };
} CoreImage;

static inline size_t core_pixel_bytes(CoreImageFormat format) {
    return format == CORE_IMAGE_LINEAR ? 4 * sizeof(float) : 4;
}

// Every byte starts at zero.
bool core_image_create(CoreImage *image, int width, int height, CoreImageFormat format,
                       CoreError *error);
void core_image_free(CoreImage *image); // Accepts {0}.

// Of one channel, from 0 to 1.
double core_linear_from_srgb(double value);
double core_srgb_from_linear(double value);
void core_linear_from_color(uint32_t color, float linear[3]); // Of 0xRRGGBB in sRGB.
#endif
