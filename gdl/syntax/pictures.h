// The PNG files that a game shows on its screens.
#ifndef GDL_SYNTAX_PICTURES_H
#define GDL_SYNTAX_PICTURES_H
#include "core/base/text.h"
#include "core/image/image.h"

#include <string.h>

enum {
    GDL_MAX_PICTURE_SIDE = 4096,
    GDL_MAX_PICTURE_FILE_BYTES = 32 << 20,
    GDL_MAX_PICTURE_PIXELS = 32 << 20, // Of them all, which stay in memory at four bytes each.
};

typedef struct {
    CoreImage image;
    const char *failure; // If it could not be read. Otherwise NULL.
} GdlPicture;

static inline bool gdl_names_picture(const char *name) {
    const size_t length = strlen(name), ending = strlen(".png");
    return length > ending && core_text_equal_any_case(name + length - ending, ending, ".png");
}
#endif
