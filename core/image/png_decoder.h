// Reads a PNG file's bytes. Any number of threads may do so at once.
#ifndef CORE_IMAGE_PNG_DECODER_H
#define CORE_IMAGE_PNG_DECODER_H
#include "core/base/bytes.h"
#include "core/image/image.h"

// Any PNG up to `max_side` a side, as CORE_IMAGE_RGBA, with no correction of gamma or colour.
// `path` is for messages. Whatever follows the last chunk is taken off file->size. The caller frees
// the image, which is {0} after a failure.
bool core_png_decode(CoreImage *image, CoreBytes *file, const char *path, int max_side,
                     CoreError *error);

bool core_is_png(CoreBytes start);
bool core_png_is_deep(CoreBytes file); // It has 16 bits a channel.
// As core_png_decode, for one that is deep. A pixel is its grey and then its alpha, each
// big-endian.
bool core_png_decode_deep(CoreImage *image, CoreBytes *file, const char *path, int max_side,
                          CoreError *error);

// Is this a whole, undamaged PNG with that comment? Its pixels are not decoded.
bool core_png_has_comment(CoreBytes file, const char *comment);
#endif
