// Reads a PNG or a JPEG file's bytes. Any number of threads may do so at once.
#ifndef CORE_IMAGE_PICTURE_DECODER_H
#define CORE_IMAGE_PICTURE_DECODER_H
#include "core/base/bytes.h"
#include "core/image/image.h"

// As core_png_decode.
bool core_picture_decode(CoreImage *image, CoreBytes *file, const char *path, int max_side,
                         CoreError *error);
#endif
