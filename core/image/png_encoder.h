// Compresses a picture into a PNG file's bytes, which depend on nothing but its pixels.
#ifndef CORE_IMAGE_PNG_ENCODER_H
#define CORE_IMAGE_PNG_ENCODER_H
#include "core/image/image.h"
#include "core/os/file.h"

// With an alpha channel only if some pixel needs one. {0} when out of memory. Any number of
// threads may call it at once.
CoreBytes core_png_encode(const CoreImage *image);
#endif
