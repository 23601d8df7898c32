// Compresses a picture into a PNG file's bytes, which depend on nothing but its pixels.
#ifndef CORE_PNG_ENCODER_H
#define CORE_PNG_ENCODER_H
#include "core/file.h"
#include "core/image.h"

// With an alpha channel only if some pixel needs one. {0} when out of memory. Any number of
// threads may call it at once.
CoreBytes core_png_encode(const CoreImage *image);
#endif
