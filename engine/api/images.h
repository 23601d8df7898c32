// The caller's pixels as a CoreImage, which has no gaps between its rows.
#ifndef ENGINE_API_IMAGES_H
#define ENGINE_API_IMAGES_H
#include "core/image/image.h"

// Checks the image. Gives the same pixels, or a copy if they have gaps.
bool engine_borrow_image(const VxkImage *image, CoreImage *borrowed, CoreError *error);
void engine_return_image(const VxkImage *image, CoreImage *borrowed, bool has_changed);
#endif
