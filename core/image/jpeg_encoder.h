// Compresses a picture into a JPEG file's bytes.
#ifndef CORE_IMAGE_JPEG_ENCODER_H
#define CORE_IMAGE_JPEG_ENCODER_H
#include "core/image/byte_sink.h"
#include "core/image/image.h"

enum { CORE_USUAL_JPEG_QUALITY = 90 };

// `quality` is from 1 to 100. What is transparent is laid over white. False when out of memory,
// perhaps after some bytes. Any number of threads may call it at once.
bool core_jpeg_encode(const CoreImage *rgba, int quality, CoreByteSink *send, void *context);
#endif
