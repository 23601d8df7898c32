// Compresses pictures into a GIF. All share one palette, and a pixel's dither depends only on its
// colour and its place, so what stands still never flickers.
#ifndef CORE_IMAGE_GIF_ENCODER_H
#define CORE_IMAGE_GIF_ENCODER_H
#include "core/image/byte_sink.h"
#include "core/image/swatches.h"

typedef struct {
    int width, height;
    CoreSwatches swatches;
    bool loops; // For ever.
    CoreByteSink *send;
    void *context;
} CoreGifOptions;

typedef struct CoreGif CoreGif;

// Each fails only when out of memory.
CoreGif *core_gif_open(const CoreGifOptions *options);
bool core_gif_add(CoreGif *gif, const CoreImage *rgba, int hundredths_of_a_second);
void core_gif_close(CoreGif *gif); // Sends the end of the file. Accepts NULL.

bool core_gif_encode(const CoreImage *rgba, CoreByteSink *send, void *context); // One picture.
#endif
