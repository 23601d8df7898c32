// Reads a Radiance .hdr file's bytes. Any number of threads may do so at once.
#ifndef CORE_IMAGE_HDR_DECODER_H
#define CORE_IMAGE_HDR_DECODER_H
#include "core/base/bytes.h"
#include "core/image/image.h"

#define CORE_HDR_BRIGHTEST 1e12f // Any more is cut to this, so that sums of light stay finite.

bool core_hdr_probe(CoreBytes start); // A CoreFileProbe.
// As an opaque CORE_IMAGE_LINEAR. The caller frees the image, which is {0} after a failure.
bool core_hdr_decode(CoreImage *image, CoreBytes file, CoreError *error);
#endif
