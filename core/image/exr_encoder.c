#include "core/image/exr_encoder.h"

#include <assert.h>
#include <stdlib.h>
#include <tinyexr.h>

enum { CHANNELS = 4 };

CoreBytes core_exr_encode(const CoreImage *image) {
    assert(image->format == CORE_IMAGE_LINEAR);
    const size_t count = (size_t)image->width * (size_t)image->height;
    float *floats = malloc(CHANNELS * count * sizeof *floats);
    if (!floats) return (CoreBytes){0};
    // The format wants them in the order of their names, which is ours backwards.
    EXRChannelInfo channels[CHANNELS] = {
        {.name = "A"}, {.name = "B"}, {.name = "G"}, {.name = "R"}};
    unsigned char *planes[CHANNELS];
    int types[CHANNELS];
    for (size_t channel = 0; channel < CHANNELS; channel++) {
        float *plane = floats + channel * count;
        for (size_t i = 0; i < count; i++)
            plane[i] = image->linear[CHANNELS * i + (CHANNELS - 1 - channel)];
        planes[channel] = (unsigned char *)plane;
        types[channel] = TINYEXR_PIXELTYPE_FLOAT;
    }
    // ZIP would save a quarter to a half of the bytes, and take ten times as long as the drawing.
    const EXRHeader header = {.channels = channels,
                              .pixel_types = types,
                              .num_channels = CHANNELS,
                              .compression_type = TINYEXR_COMPRESSIONTYPE_RLE,
                              .requested_pixel_types = types};
    const EXRImage planar = {
        .images = planes, .width = image->width, .height = image->height, .num_channels = CHANNELS};
    unsigned char *bytes = NULL;
    const size_t size = SaveEXRImageToMemory(&planar, &header, &bytes, NULL);
    free(floats);
    return size ? (CoreBytes){bytes, size} : (CoreBytes){0};
}
