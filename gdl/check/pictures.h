// Reads the pictures that a game names.
#ifndef GDL_CHECK_PICTURES_H
#define GDL_CHECK_PICTURES_H
#include "gdl/load/messages.h"
#include "gdl/syntax/pictures.h"

// Warns if it cannot be read. The library's files name the library's pictures.
void gdl_load_picture(GdlLoader *loader, const GdlValue *path);
// For any literal, since a picture's name may reach a screen through attributes and parameters.
void gdl_note_picture(GdlLoader *loader, const GdlValue *value);
const CoreImage *gdl_find_picture(const GdlLoader *loader, const char *name); // Or NULL.
#endif
