#include "core/image/image.h"

#include "core/math/maths.h"

#include <stdlib.h>

bool core_image_create(CoreImage *image, int width, int height, CoreImageFormat format,
                       CoreError *error) {
    if (width < 1 || height < 1 || width > CORE_IMAGE_MAX_SIDE || height > CORE_IMAGE_MAX_SIDE)
        return core_fail(error, "a picture of %dx%d is outside the range 1x1 to %dx%d", width,
                         height, CORE_IMAGE_MAX_SIDE, CORE_IMAGE_MAX_SIDE);
    *image = (CoreImage){.width = width, .height = height, .format = format};
    image->rgba = calloc((size_t)width * (size_t)height, core_pixel_bytes(format));
    return image->rgba ||
           core_fail_as(error, VXK_NO_MEMORY, "a picture of %dx%d: out of memory", width, height);
}

void core_image_free(CoreImage *image) {
    free(image->rgba);
    *image = (CoreImage){0};
}

double core_linear_from_srgb(double value) {
    return value <= 0.04045 ? value / 12.92 : core_power((value + 0.055) / 1.055, 2.4);
}

double core_srgb_from_linear(double value) {
    return value <= 0.04045 / 12.92 ? value * 12.92 : 1.055 * core_power(value, 1 / 2.4) - 0.055;
}

void core_linear_from_color(uint32_t color, float linear[3]) {
    for (int channel = 0; channel < 3; channel++)
        linear[channel] =
            (float)core_linear_from_srgb((color >> (16 - 8 * channel) & 0xff) / 255.0);
}
