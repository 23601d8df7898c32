// Repaints a picture in the colours of its model.
#ifndef APP_SPRITES_OWN_COLORS_H
#define APP_SPRITES_OWN_COLORS_H
#include "core/base/error.h"

// Each pixel of `lit` that shows the model becomes opaque, and takes the colour of the material
// nearest to it, among those of about the hue that `unlit` has there. The rest become
// `background`, 0xRRGGBBAA. Both are VXK_RGBA, with transparent backgrounds and no gaps.
bool app_keep_own_colors(const VxkWorld *world, const VxkImage *lit, const VxkImage *unlit,
                         uint32_t background, CoreError *error);
#endif
