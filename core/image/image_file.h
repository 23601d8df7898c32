// Pictures on disk. Writing goes through core/os/file.h, so a failure leaves the old file whole.
#ifndef CORE_IMAGE_IMAGE_FILE_H
#define CORE_IMAGE_IMAGE_FILE_H
#include "core/image/image.h"
#include "core/os/file.h"

// A PNG for CORE_IMAGE_RGBA, with an alpha channel only if some pixel needs one; or a JPEG or a
// GIF, by the name. A PFM for CORE_IMAGE_DEPTH: "Pf", scale -1.0, little-endian, bottom row first.
// For CORE_IMAGE_LINEAR, an OpenEXR file of floats if the name ends in .exr, or else a PFM, "PF",
// which has no alpha.
bool core_image_write(const CoreImage *image, const char *path, CoreError *error);

// NULL if the name has no extension, is a device's, or has one for these pixels. Otherwise the
// extensions that it could have. Any other name is refused above.
const char *core_image_wanted_extensions(CoreImageFormat format, const char *path);

enum { CORE_IMAGE_MAX_NOTE_BYTES = 80 };
// The same, with a line of ASCII as a PNG's comment. Other formats go without.
bool core_image_write_noted(const CoreImage *image, const char *note, const char *path,
                            CoreError *error);
// Likewise, with a JPEG's quality from 1 to 100, or 0 for the usual.
bool core_image_write_graded(const CoreImage *image, const char *note, int quality,
                             const char *path, CoreError *error);
bool core_image_names_jpeg(const char *path);
bool core_image_is_written_as_png(CoreImageFormat format, const char *path);
// Is this a whole, undamaged PNG that was written with that note?
bool core_png_has_note(const char *path, const char *note);

// Any PNG up to CORE_IMAGE_MAX_SIDE a side, as CORE_IMAGE_RGBA. The caller frees the image.
bool core_image_read_png(CoreImage *image, const char *path, CoreError *error);
#endif
