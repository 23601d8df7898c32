// Makes an OpenEXR file's bytes. Any number of threads may do so at once.
#ifndef CORE_IMAGE_EXR_ENCODER_H
#define CORE_IMAGE_EXR_ENCODER_H
#include "core/base/bytes.h"
#include "core/image/image.h"

// Of a CORE_IMAGE_LINEAR, with no loss. {0} when out of memory. The caller frees the bytes,
// which no zero follows.
CoreBytes core_exr_encode(const CoreImage *image);
#endif
