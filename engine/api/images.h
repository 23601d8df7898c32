// The caller's pixels as a CoreImage, which has no gaps between its rows.
#ifndef ENGINE_API_IMAGES_H
#define ENGINE_API_IMAGES_H
#include "core/image/image.h"

bool engine_check_sides(int width, int height, CoreError *error);
bool engine_check_image(const VxkImage *image, CoreError *error);

// Gives the same pixels of a checked image, or others if they have gaps or are not aligned.
typedef enum { ENGINE_TO_READ, ENGINE_TO_FILL } EngineImageUse;
bool engine_borrow_image(const VxkImage *image, EngineImageUse use, CoreImage *borrowed,
                         CoreError *error);
void engine_return_image(const VxkImage *image, CoreImage *borrowed, bool has_changed);
#endif
