// Names come from users' files, and must stay plain text in whatever is written.
#ifndef FORMATS_COMMON_NAMES_H
#define FORMATS_COMMON_NAMES_H
#include "core/cells/material.h"

// OBJ readers differ on longer ones, and Blender keeps no more.
enum { FORMAT_NAME_BYTES = 63 };

typedef struct {
    char text[FORMAT_NAME_BYTES + 1];
} FormatName;

// One word of valid UTF-8, never empty, with '_' for all but letters, digits and '-'.
FormatName format_plain_name(const char *name);
// Its Voxel's name if it has one, or else its colour; then a dot and its id, to make it unique.
FormatName format_material_name(const CorePalette *palette, CoreMaterialId material);
// Copies whole characters while they fit in `room` bytes, with '_' for those that are neither plain
// nor also allowed. Returns the end, where it puts a NUL.
char *format_copy_plain(char *to, size_t room, const char *from, const char *also_allowed);
#endif
